import QF.Plan.Basic
/-! # Playing the moves of a plan

What passes, turns and denials each do to the hands. `σ t` is the suit of a set that goes face-down
on turn `t`. -/
namespace QF.Plan

section
variable (P : Plan)

/-- The suit laid down on turn `t`, if `hidden` is that of a face-down set. -/
def laid (t hidden : Nat) : Option Nat :=
  match P.lays t with
  | .nothing => none
  | .named s => some s
  | .faceDown => some hidden

/-- The fingers of `s` that enter the hand of `p` on turn `t`, and those that leave it. -/
def enters (t p s : Nat) : Nat := if p = P.seat t then P.takes t s else 0
def leaves (t hidden p s : Nat) : Nat :=
  (if p = P.giver t s then P.takes t s else 0) +
  if p = P.seat t ∧ P.laid t hidden = some s then P.hand else 0

/-- The fingers that the first `T` turns show were dealt, and those that they leave with a taker. -/
def shownBy (T : Nat) (σ : Nat → Nat) : Hands :=
  fun p s => sum T fun t => P.leaves t (σ t) p s - P.enters t p s
def keptBy (T : Nat) (σ : Nat → Nat) : Hands :=
  fun p s => sum T fun t => P.enters t p s - P.leaves t (σ t) p s
end

/-- How many of these denials are false of the hands `h`. -/
def falseAmong (n : Nat) (denials h : Hands) : Nat :=
  sum n fun p => sum n fun s => if h p s = 0 then 0 else denials p s

variable {P : Plan} {h x : Hands} {k : Nat} {ms rest : List Move}

abbrev Played (P : Plan) := Plays P.n (P.rules {})

/-- All plain rules allow the same play. -/
theorem plays_iff_played {r : Rules} (plain : r.Plain) :
    Plays P.n (P.rules r) h k ms ↔ P.Played h k ms := by
  induction ms generalizing h k with
  | nil => rfl
  | cons m ms ih => cases m <;> simp only [Played, Plays, ih] <;> simp [rules, plain.1]

theorem played_yes {a b s : Nat} : P.Played h k (.yes a b s :: ms) ↔
    1 ≤ h b s ∧ P.Played (gain (lose h b s 1) a s 1) k ms := by
  simp [Played, Plays, rules]

theorem played_no {a b s : Nat} : P.Played h k (.no a b s :: ms) ↔
    h b s = 0 ∧ P.Played h k ms ∨ 0 < k ∧ P.Played h (k - 1) ms := by
  simp [Played, Plays, rules]

/-! ## Passes -/

/-- Passes only add statements. -/
theorem without_passes (plays : P.Played h k (ms ++ rest)) :
    P.Played h k (ms.filter (!·.isDenial) ++ rest) := by
  induction ms generalizing h k with
  | nil => exact plays
  | cons m ms ih =>
    cases m with
    | no =>
      rcases plays.2 with ⟨_, plays⟩ | ⟨_, plays⟩
      · exact ih plays
      · exact (ih plays).mono (by omega)
    | yes => exact ⟨plays.1, plays.2.1, ih plays.2.2⟩
    | ask | lay => exact ⟨plays.1, ih plays.2⟩
    | hide => exact plays.imp fun _ ⟨hs, set, plays⟩ => ⟨hs, set, ih plays⟩

/-- A safe pass is true if its suit is neither dealt to that player nor taken by her. -/
theorem with_passes (harmless : ms.all P.harmless) (undealt : ∀ p s, P.safe p s → h p s = 0)
    (untaken : ∀ a b s, .yes a b s ∈ ms → ¬ P.safe a s)
    (plays : P.Played h k (ms.filter (!·.isDenial) ++ rest)) : P.Played h k (ms ++ rest) := by
  induction ms generalizing h with
  | nil => exact plays
  | cons m ms ih =>
    rw [List.all_cons, Bool.and_eq_true] at harmless
    have ih := fun {h} undealt =>
      @ih h harmless.2 undealt fun a b s hm => untaken a b s (.tail _ hm)
    have laid : ∀ q t, ∀ p s, P.safe p s → lose h q t P.hand p s = 0 :=
      fun _ _ p s safe => by simp [lose, undealt p s safe]
    cases m with
    | no a b s => exact played_no.2 (.inl ⟨undealt b s harmless.1, ih undealt plays⟩)
    | yes a b s =>
      have := untaken a b s (.head _)
      exact ⟨plays.1, plays.2.1, ih (by grind [gain, lose]) plays.2.2⟩
    | ask => exact ⟨plays.1, ih undealt plays.2⟩
    | lay => exact ⟨plays.1, ih (laid _ _) plays.2⟩
    | hide => exact plays.imp fun _ ⟨hs, set, plays⟩ => ⟨hs, set, ih (laid _ _) plays⟩

/-! ## Denials -/

theorem played_denials (denials : ms.all Move.isDenial) (range : ∀ m ∈ ms, m.InRange P.n) :
    P.Played h k ms ↔ falseAmong P.n (fun p s => ms.countP (·.denies p s)) h ≤ k := by
  induction ms generalizing k with
  | nil => simp [Played, Plays, falseAmong]
  | cons m ms ih =>
    rw [List.all_cons, Bool.and_eq_true] at denials
    rw [List.forall_mem_cons] at range
    obtain ⟨a, b, s, rfl⟩ : ∃ a b s, m = .no a b s := by
      have := denials.1; cases m <;> simp_all [Move.isDenial]
    have one : falseAmong P.n (fun p t => (Move.no a b s :: ms).countP (·.denies p t)) h =
        sum P.n fun p => sum P.n fun t => (if h p t = 0 then 0 else ms.countP (·.denies p t)) +
          if t = s then if p = b then if h b s = 0 then 0 else 1 else 0 else 0 :=
      sum_congr fun p _ => sum_congr fun t _ => by
        have : (Move.no a b s).denies p t = decide (p = b ∧ t = s) := rfl
        simp only [List.countP_cons, this]; grind
    simp only [sum_add, sum_single, range.1.2.1, range.1.2.2, if_true] at one
    rw [played_no, ih denials.2 range.2, ih denials.2 range.2, one, falseAmong]
    split <;> omega

/-! ## Turns -/

theorem played_replicate {a b s : Nat} (c : Nat) (ab : 0 < c → b ≠ a) :
    P.Played h k (List.replicate c (.yes a b s) ++ rest) ↔
      c ≤ h b s ∧ P.Played (gain (lose h b s c) a s c) k rest := by
  induction c generalizing h with
  | zero => simp [show gain (lose h b s 0) a s 0 = h by funext p t; simp [gain, lose]]
  | succ c ih =>
    have ab := ab (by omega)
    have twice : gain (lose (gain (lose h b s 1) a s 1) b s c) a s c =
        gain (lose h b s (c + 1)) a s (c + 1) := by funext p t; grind [gain, lose]
    rw [List.replicate_succ, List.cons_append, played_yes, ih fun _ => ab, twice, ← and_assoc]
    exact and_congr_left' (by simp [gain, lose, ab]; omega)

theorem played_takeMoves (V : P.Valid) {t : Nat} (ht : t < P.turns) (c : Nat) :
    P.Played h k (P.takeMoves t c ++ rest) ↔ (∀ s < c, P.takes t s ≤ h (P.giver t s) s) ∧
      P.Played (fun p s =>
        if s < c then h p s - (if p = P.giver t s then P.takes t s else 0) + P.enters t p s
        else h p s) k rest := by
  induction c generalizing rest with
  | zero => simp [takeMoves]
  | succ c ih =>
    rw [takeMoves, List.range_succ, List.flatMap_append, List.append_assoc, ← takeMoves, ih,
      List.flatMap_singleton, played_replicate _ fun pos => V.no_regifting t ht t ht c pos pos,
      Nat.forall_lt_succ_right, and_assoc, if_neg (Nat.lt_irrefl c)]
    refine and_congr_right' (and_congr_right' (iff_of_eq ?_))
    congr 1; funext p s; simp only [gain, lose, enters]; grind

theorem played_layMoves (V : P.Valid) (t : Nat) : P.Played h k (P.layMoves t ++ rest) ↔
    ∃ hidden < P.n, ∃ h' : Hands, P.Played h' k rest ∧ ∀ p s,
      h' p s + (if p = P.seat t ∧ P.laid t hidden = some s then P.hand else 0) = h p s := by
  have set : ∀ u, P.hand ≤ h (P.seat t) u ∧ P.Played (lose h (P.seat t) u P.hand) k rest ↔
      ∃ h' : Hands, P.Played h' k rest ∧
        ∀ p s, h' p s + (if p = P.seat t ∧ u = s then P.hand else 0) = h p s := fun u =>
    ⟨fun ⟨_, plays⟩ => ⟨_, plays, by grind [lose]⟩, fun ⟨h', plays, same⟩ =>
      ⟨by have := same (P.seat t) u; grind,
        by rwa [show lose h _ u _ = h' by funext p s; have := same p s; grind [lose]]⟩⟩
  have any : ∀ Q : Prop, Q ↔ ∃ hidden < P.n, Q := fun _ =>
    ⟨fun q => ⟨_, V.seat_lt t, q⟩, fun ⟨_, _, q⟩ => q⟩
  cases lays : P.lays t <;> simp only [layMoves, laid, lays, Option.some.injEq, ← set, ← any]
  · simp only [reduceCtorEq, and_false, if_false, Nat.add_zero]
    exact ⟨fun plays => ⟨h, plays, fun _ _ => rfl⟩, fun ⟨h', plays, same⟩ =>
      (funext fun p => funext (same p) : h' = h) ▸ plays⟩
  · rfl
  · rfl

/-- A turn can be played exactly when it leaves no count negative. -/
theorem played_turn (V : P.Valid) {t : Nat} (ht : t < P.turns) :
    P.Played h k (P.turn t ++ rest) ↔ ∃ hidden < P.n, ∃ h' : Hands, P.Played h' k rest ∧
      ∀ p s, h' p s + P.leaves t hidden p s = h p s + P.enters t p s := by
  have exist := V.takes_exist t ht
  have other := V.no_regifting t ht t ht
  rw [turn, List.append_assoc, played_takeMoves V ht, played_layMoves V]
  constructor
  · refine fun ⟨there, u, hu, h', plays, same⟩ => ⟨u, hu, h', plays, fun p s => ?_⟩
    have := same p s; have := there s; have := exist s
    clear same there exist other; grind [leaves, enters]
  · intro ⟨u, hu, h', plays, same⟩
    have there : ∀ s, P.takes t s ≤ h (P.giver t s) s := fun s => by
      have := same (P.giver t s) s; have := other s
      clear same exist other; grind [leaves, enters]
    refine ⟨fun s _ => there s, u, hu, h', plays, fun p s => ?_⟩
    have := same p s; have := there s; have := exist s
    clear same there exist other; grind [leaves, enters]

theorem stated_succ (T : Nat) : P.stated (T + 1) ++ rest = P.stated T ++ (P.turn T ++ rest) := by
  simp [stated, List.range_succ]

theorem ledger_of_played (V : P.Valid) {T : Nat} (hT : T ≤ P.turns)
    (plays : P.Played x k (P.stated T ++ rest)) :
    ∃ (σ : Nat → Nat) (h : Hands), (∀ t < T, σ t < P.n) ∧ P.Played h k rest ∧
      ∀ p s, h p s + P.shownBy T σ p s = x p s + P.keptBy T σ p s := by
  induction T generalizing rest with
  | zero => exact ⟨id, x, by omega, plays, fun _ _ => rfl⟩
  | succ T ih =>
    obtain ⟨σ, h, exist, plays, before⟩ := ih (by omega) (stated_succ T ▸ plays)
    obtain ⟨u, hu, h', plays, during⟩ := (played_turn V hT).1 plays
    refine ⟨fun t => if t = T then u else σ t, h', by grind, plays, fun p s => ?_⟩
    have earlier (f : Nat → Nat → Nat) :
        sum T (fun t => f t (if t = T then u else σ t)) = sum T fun t => f t (σ t) :=
      sum_congr fun t _ => by rw [if_neg (by omega)]
    have := before p s; have := during p s
    have := earlier fun t u => P.leaves t u p s - P.enters t p s
    have := earlier fun t u => P.enters t p s - P.leaves t u p s
    simp only [shownBy, keptBy, sum, if_true] at *; omega

theorem played_of_shown (V : P.Valid) {T : Nat} {σ : Nat → Nat} (hT : T ≤ P.turns)
    (exist : ∀ t < T, σ t < P.n) (dealt : ∀ p s, P.shownBy T σ p s ≤ x p s)
    (plays : P.Played (fun p s => x p s - P.shownBy T σ p s + P.keptBy T σ p s) k rest) :
    P.Played x k (P.stated T ++ rest) := by
  induction T generalizing rest with
  | zero => exact plays
  | succ T ih =>
    rw [stated_succ]
    refine ih (by omega) (fun t _ => exist t (by omega))
      (fun p s => Nat.le_trans (Nat.le_add_right ..) (dealt p s)) <|
      (played_turn V hT).2 ⟨σ T, exist T (by omega), _, plays, fun p s => ?_⟩
    have := dealt p s
    simp only [shownBy, keptBy, sum] at this ⊢; omega

end QF.Plan
