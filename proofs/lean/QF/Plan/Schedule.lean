import QF.Plan.Basic
import QF.Library.Circle
/-! # The scheduling lemma

The game of a valid plan is legal, is short, and passes the plan's own test. -/
namespace QF.Plan
variable {P : Plan} {z : Nat → Int} {rest : List Move}

/-! ## It is legal -/

/-- The moves are legal with `p` on turn and `z q` fingers in each hand. -/
abbrev LegalFrom (P : Plan) (p : Nat) (z : Nat → Int) (ms : List Move) : Prop :=
  Table.AllowsAll ⟨p, z, false⟩ P.n P.rules ms

theorem next_eq {p : Nat} (hp : p < P.n) : P.next p = (p + 1) % P.n := (succ_mod hp).symm

theorem Valid.next_lt (V : P.Valid) (p : Nat) : P.next p < P.n ∧ P.next p ≠ p := by
  have := V.two_players; unfold next; split <;> omega

theorem legal_denial {a b s : Nat} (alive : ∀ p < P.n, 0 < z p) (ha : a < P.n) (hb : b < P.n)
    (hs : s < P.n) (ab : a ≠ b) (legal : P.LegalFrom (P.next a) z rest) :
    P.LegalFrom a z (.no a b s :: rest) := by
  have moves : nextSeat P.n z a = P.next a := by
    have := alive ((a + 1) % P.n) (Nat.mod_lt _ (by omega))
    obtain ⟨k, hk⟩ : ∃ k, P.n = k + 1 := ⟨P.n - 1, by omega⟩
    rw [nextSeat, next_eq ha, show List.range P.n = _ from hk ▸ List.range_succ_eq_map]
    simp [this]
  exact ⟨by simp [Table.Allows, *], by simpa only [Table.after, moves] using legal⟩

theorem legal_pass (V : P.Valid) {a : Nat} (alive : ∀ p < P.n, 0 < z p) (ha : a < P.n)
    (legal : P.LegalFrom (P.next a) z rest) : P.LegalFrom a z (P.passBy a :: rest) :=
  have ⟨hb, hs, ab, _⟩ := V.pass_safe a ha
  legal_denial alive ha hb hs ab legal

theorem legal_askFor (V : P.Valid) (alive : ∀ p < P.n, 0 < z p) (cells : List (Nat × Nat))
    (exist : ∀ c ∈ cells, c.1 < P.n ∧ c.2 < P.n) : ∀ a < P.n, P.LegalFrom a z (P.askFor a cells) := by
  induction cells with
  | nil => exact fun _ _ => trivial
  | cons c cells ih =>
    intro a ha
    obtain ⟨⟨hp, hs⟩, exist⟩ := List.forall_mem_cons.1 exist
    rw [askFor]; split
    · subst a
      exact legal_pass V alive hp <| legal_denial alive (V.next_lt _).1 hp hs (V.next_lt _).2 <|
        ih exist _ (V.next_lt _).1
    · exact legal_denial alive ha hp hs (Ne.symm ‹_›) (ih exist _ (V.next_lt _).1)

def givenBy (p : Nat) : Move → Bool
  | .yes _ b _ => p = b
  | _ => false

/-- While one player takes, the other hands only shrink: so it is enough to look at the end. -/
theorem legal_takes {a : Nat} {z' : Nat → Int} (ha : a < P.n) (ms : List Move)
    (takes : ∀ m ∈ ms, ∃ b < P.n, ∃ s < P.n, a ≠ b ∧ m = .yes a b s) (mover : 0 < z a)
    (ends : ∀ p, z' p + ms.countP (givenBy p) = z p + if p = a then ms.length else 0)
    (alive : ∀ p < P.n, 0 < z' p) (legal : P.LegalFrom a z' rest) : P.LegalFrom a z (ms ++ rest) := by
  induction ms generalizing z with
  | nil => rwa [show z = z' from funext fun p => by simpa using (ends p).symm]
  | cons m ms ih =>
    obtain ⟨⟨b, hb, s, hs, ab, rfl⟩, later⟩ := List.forall_mem_cons.1 takes
    simp only [List.countP_cons, givenBy, List.length_cons, decide_eq_true_eq] at ends
    have spare : 1 < z b := by have := ends b; have := alive b hb; grind
    have := @ih (fun q => z q + (if q = a then 1 else 0) - if q = b then 1 else 0) later
      (by grind) fun p => by have := ends p; grind
    refine ⟨by simp [Table.Allows, *]; omega, ?_⟩
    simpa [LegalFrom, Table.after, rules, ab.symm, show z b - 1 ≠ 0 by omega] using this

/-- The size of each hand after `T` turns. -/
def fingers (P : Plan) (T p : Nat) : Int :=
  P.hand + sum T (P.received · p) - sum T (P.given · p) - sum T (P.laidDown · p)

theorem Valid.alive (V : P.Valid) {T : Nat} (hT : T ≤ P.turns) : ∀ p < P.n, 0 < P.fingers T p :=
  fun p hp => by have := V.nobody_runs_out T hT p hp; unfold fingers; omega

theorem length_takeMoves (t : Nat) : (P.takeMoves t P.n).length = row P.n P.takes t := by
  simp only [takeMoves, length_flatMap_range, List.length_replicate, row]

theorem legal_lay (V : P.Valid) {t : Nat} (ht : t < P.turns) (alive : 0 < z (P.seat t))
    (legal : P.LegalFrom (P.seat t) z rest) :
    P.LegalFrom (P.seat t) (fun p => z p + P.laidDown t p) (P.layMoves t ++ rest) := by
  have := V.seat_lt t
  have := V.named_exists t ht
  have := V.faceDown_allowed t ht
  have back : (fun q => z q + ((if q = P.seat t then P.hand else 0 : Nat) : Int) -
      if q = P.seat t then (P.hand : Int) else 0) = z := by funext q; split <;> omega
  have open_ : z (P.seat t) + P.hand ≠ P.hand := by omega
  have : 0 < z (P.seat t) + P.hand := by omega
  cases lays : P.lays t <;>
    simp_all [layMoves, laidDown, LegalFrom, Table.AllowsAll, Table.Allows, Table.after, rules]

theorem legal_turn (V : P.Valid) {t : Nat} (ht : t < P.turns)
    (legal : P.LegalFrom (P.seat t) (P.fingers (t + 1)) rest) :
    P.LegalFrom (P.seat t) (P.fingers t) (P.turn t ++ rest) := by
  have seated := V.seat_lt t
  have alive := V.alive (T := t + 1) ht
  rw [turn, List.append_assoc]
  refine legal_takes seated _ (fun m hm => ?_) (V.alive (by omega) _ seated) (fun p => ?_)
    (fun p hp => by have := alive p hp; omega) (legal_lay V ht (alive _ seated) legal)
  · obtain ⟨s, hs, taken, rfl⟩ := mem_takeMoves.1 hm
    exact ⟨_, (V.takes_exist t ht s taken).2, s, hs,
      (V.no_regifting t ht t ht s taken taken).symm, rfl⟩
  · have : (P.takeMoves t P.n).countP (givenBy p) = P.given t p := by
      simp [takeMoves, countP_flatMap_range, List.countP_replicate, givenBy, given]
    rw [this, length_takeMoves, ← received]; simp only [fingers, sum]; omega

theorem opening_succ (T : Nat) :
    P.opening (T + 1) = P.opening T ++ (P.turn T ++ [P.passBy (P.seat T)]) := by
  simp [opening, List.range_succ]

theorem legal_opening (V : P.Valid) {T : Nat} (hT : T ≤ P.turns)
    (legal : P.LegalFrom (P.seat T) (P.fingers T) rest) :
    P.LegalFrom 0 (fun _ => P.hand) (P.opening T ++ rest) := by
  induction T generalizing rest with
  | zero => rwa [show P.fingers 0 = fun _ => ↑P.hand from funext (by simp [fingers, sum])] at legal
  | succ T ih =>
    simp only [opening_succ, List.append_assoc]
    refine ih (by omega) (legal_turn V hT (legal_pass V (V.alive hT) (V.seat_lt T) ?_))
    rwa [next_eq (V.seat_lt T), seat, Nat.mod_add_mod]

theorem Valid.legal (V : P.Valid) : P.game.Legal :=
  ⟨V.two_players, V.two_fingers, legal_opening V (Nat.le_refl _) <|
    legal_askFor V (V.alive (Nat.le_refl _)) _ (by simp [denied, deniedBy]; grind) _ (V.seat_lt _)⟩

/-! ## It is short -/

/-- After each pass by `p`, the others ask for `n - 1` of her denials. -/
theorem length_askFor_own {p bound : Nat} {cells : List (Nat × Nat)} (V : P.Valid) (hp : p < P.n)
    (later : ∀ a < P.n, (P.askFor a cells).length ≤ bound) (suits : List Nat) :
    ∀ a < P.n, ∀ passes, suits.length ≤ (if a ≤ p then p - a else p + P.n - a) + passes * (P.n - 1) →
      (P.askFor a (suits.map (p, ·) ++ cells)).length ≤ suits.length + passes + bound := by
  have := V.two_players
  induction suits with
  | nil => intro a ha _ _; have := later a ha; simp; omega
  | cons s suits ih =>
    intro a ha passes few
    simp only [List.map_cons, List.cons_append, askFor, List.length_cons] at few ⊢
    split
    · obtain _ | passes := passes
      · simp_all
      · rw [Nat.succ_mul] at few
        have := ih _ (V.next_lt (P.next p)).1 passes (by unfold next; grind)
        simp only [List.length_cons]; omega
    · have := ih _ (V.next_lt a).1 passes (by unfold next; grind)
      simp only [List.length_cons]; omega

theorem length_askFor (V : P.Valid) {k : Nat} (hk : k ≤ P.n) : ∀ cells bound,
    (∀ a < P.n, (P.askFor a cells).length ≤ bound) → ∀ a < P.n,
    (P.askFor a (P.denied k ++ cells)).length ≤
      sum k (fun p => if row P.n P.denials p = 0 then 0 else row P.n P.denials p + 2) + bound := by
  induction k with
  | zero => simp [denied, sum]
  | succ k ih =>
    intro cells bound later
    rw [denied, List.range_succ, List.flatMap_append, List.append_assoc, sum, Nat.add_assoc]
    refine ih (by omega) _ _ fun a ha => ?_
    have size : (P.deniedBy k).length = row P.n P.denials k := by
      simp only [deniedBy, length_flatMap_range, List.length_replicate, row]
    have own := length_askFor_own V hk later (P.deniedBy k) a ha
    have := V.few_denials k hk
    have := own 0; have := own 2
    rw [List.flatMap_singleton]; split <;> omega

theorem Valid.short (V : P.Valid) : P.game.moves.length ≤ P.longest := by
  rw [game, List.length_append]
  refine Nat.add_le_add ?_ ?_
  · rw [opening, length_flatMap_range]
    exact sum_le fun t _ => by cases h : P.lays t <;> simp [turn, length_takeMoves, layMoves, h]
  · simpa using length_askFor V (Nat.le_refl _) [] 0 (by simp [askFor]) _ (V.seat_lt P.turns)

/-! ## It follows the plan -/

theorem askFor_denials (cells : List (Nat × Nat)) (a : Nat) :
    (P.askFor a cells).all Move.isDenial := by
  fun_induction askFor <;> simp_all [Move.isDenial, passBy]

theorem countP_askFor (V : P.Valid) (p s : Nat) (cells : List (Nat × Nat)) : ∀ a < P.n,
    cells.countP (· = (p, s)) ≤ (P.askFor a cells).countP (·.denies p s) ∧
    (P.safe p s ∨ (P.askFor a cells).countP (·.denies p s) = cells.countP (· = (p, s))) := by
  induction cells with
  | nil => simp [askFor]
  | cons c cells ih =>
    intro a ha
    obtain ⟨q, t⟩ := c
    have := ih _ (V.next_lt a).1
    have := ih _ (V.next_lt (P.next q)).1
    have := (V.pass_safe a ha).2.2.2
    have denies : ∀ a b u, (Move.no a b u).denies p s = decide (p = b ∧ s = u) := fun _ _ _ => rfl
    rw [askFor]; split <;> simp only [passBy, List.countP_cons, denies] <;> grind

theorem countP_denied {p s : Nat} (hp : p < P.n) (hs : s < P.n) :
    (P.denied P.n).countP (· = (p, s)) = P.denials p s := by
  simp only [denied, deniedBy, List.countP_map, countP_flatMap_range, List.countP_replicate]
  rw [sum_eq_single p (by simp +contextual), sum_eq_single s (by simp +contextual)]
  simp [hp, hs]

theorem filter_opening (T : Nat) : (P.opening T).filter (!·.isDenial) = P.stated T := by
  rw [opening, List.filter_flatMap, stated]; congr; funext t
  rw [List.filter_append, List.filter_eq_self.2 fun m hm => by simp [isDenial_turn hm]]
  simp [passBy, Move.isDenial]

theorem harmless_opening (V : P.Valid) (T : Nat) : (P.opening T).all P.harmless := by
  simp only [opening, List.all_flatMap, List.all_append, List.all_eq_true, Bool.and_eq_true]
  refine fun t _ => ⟨fun m hm => ?_, ?_⟩
  · have := isDenial_turn hm; cases m <;> simp_all [harmless, Move.isDenial]
  · simpa [passBy, harmless] using (V.pass_safe _ (V.seat_lt t)).2.2.2

/-- **Scheduling lemma.** -/
theorem Valid.accepts (V : P.Valid) : P.Accepts P.game := by
  refine ⟨rfl, rfl, V.legal, V.short, (P.opening P.turns).length, by simp [game], ?_⟩
  rw [game, List.take_left, List.drop_left]
  exact ⟨filter_opening _, harmless_opening V _, askFor_denials .., fun p hp s hs =>
    countP_denied hp hs ▸ countP_askFor V p s _ _ (V.seat_lt _)⟩

end QF.Plan
