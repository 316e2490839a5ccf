import QF.Sat.Gadget
/-! # The worlds of the shared gadget

In any world a clause ends with one finger of an open suit. A satisfying assignment gives a partial
deal in which that finger is a true literal. -/
namespace QF.Gadget
variable {G : Gadget} {σ : Nat → Nat} {x : Hands}

/-- Each set that goes face-down is one of its chooser's literals. -/
def Buries (G : Gadget) (σ : Nat → Nat) : Prop := G.buries → ∀ i < G.v, σ i / 2 = i

/-- The suit is laid down: it is private, or a buried literal. -/
abbrev Laid (G : Gadget) (σ : Nat → Nat) (s : Nat) : Prop :=
  s < 2 * G.v + G.m ∧ (s < 2 * G.v → G.buries ∧ σ (s / 2) = s)

theorem taker_lt {s : Nat} (hs : s < 2 * G.v + G.m) : G.taker s < G.v + G.m := by grind [taker]

theorem laid_iff (own : G.Buries σ) {t : Nat} (ht : t < G.v + G.m) (s : Nat) :
    G.plan.laid t (σ t) = some s ↔ G.Laid σ s ∧ t = G.taker s := by
  have := fun h => own h t
  unfold Plan.laid; rw [plan_lays]
  by_cases late : G.v ≤ t <;> cases h : G.buries <;> simp only [late, if_true, if_false] <;>
    grind [taker]

/-- Everything that happens to a suit happens on its taker's turn. -/
theorem Good.cell (good : G.Good) (own : G.Buries σ) (p s : Nat) :
    G.plan.shown σ p s = (if s < 2 * G.v + G.m ∧ p = G.giver s then 1 else 0) +
      (if G.Laid σ s ∧ p = G.taker s then G.H - 1 else 0) ∧
    G.plan.kept σ p s = if s < 2 * G.v + G.m ∧ p = G.taker s ∧ ¬ G.Laid σ s then 1 else 0 := by
  have := good.three; have := good.giver_spec (s := s); have := @taker_lt G s
  have turn : ∀ t < G.v + G.m,
      G.plan.enters t p s = (if p = t ∧ s < 2 * G.v + G.m ∧ t = G.taker s then 1 else 0) ∧
      G.plan.leaves t (σ t) p s =
        (if p = G.giver s ∧ s < 2 * G.v + G.m ∧ t = G.taker s then 1 else 0) +
        if p = t ∧ G.Laid σ s ∧ t = G.taker s then G.H else 0 := fun t ht => by
    simp only [Plan.enters, Plan.leaves, laid_iff own ht, plan_seat ht, plan_takes, plan_giver,
      plan_hand]
    grind
  have idle : ∀ t < G.v + G.m, t ≠ G.taker s →
      G.plan.enters t p s = 0 ∧ G.plan.leaves t (σ t) p s = 0 := fun t ht ne => by
    simpa [ne] using turn t ht
  simp only [Plan.shown, Plan.kept, Plan.shownBy, Plan.keptBy, plan_turns]
  rw [sum_eq_single (G.taker s) fun t ht ne => by simp [idle t ht ne],
    sum_eq_single (G.taker s) fun t ht ne => by simp [idle t ht ne]]
  by_cases moves : G.taker s < G.v + G.m
  · simp only [moves, if_true, turn _ moves, and_true]
    clear turn idle
    by_cases takes : p = G.taker s <;> grind
  · clear turn idle; grind

theorem Good.col_shown (good : G.Good) (own : G.Buries σ) (s : Nat) :
    col G.n (G.plan.shown σ) s =
      if G.Laid σ s then G.H else if s < 2 * G.v + G.m then 1 else 0 := by
  have := good.three; have := good.giver_spec (s := s); have := @taker_lt G s
  simp only [col, (good.cell own _ s).1, sum_add]
  rw [sum_eq_single (G.giver s) (by simp +contextual),
    sum_eq_single (G.taker s) (by simp +contextual)]
  grind

theorem Good.row_shown (good : G.Good) (own : G.Buries σ) (p : Nat) : row G.n (G.plan.shown σ) p =
    G.load p + if p < G.v + G.m ∧ (G.buries ∨ G.v ≤ p) then G.H - 1 else 0 := by
  have := fun h => own h p
  rw [row, sum_congr fun s _ => (good.cell own p s).1, sum_add]; congr 1
  · rw [sum_window 0 (2 * G.v + G.m) (by grind) (by grind)]; exact sum_congr (by grind)
  · rw [sum_eq_single (if p < G.v then σ p else G.v + p) (by grind [taker])]; grind [taker]

/-! ## In any world -/

/-- A suit that is laid down was all dealt to its giver and its taker. -/
theorem Good.laid_gone (good : G.Good) (own : G.Buries σ) (fits : G.plan.Fits σ x) {p s : Nat}
    (hp : p < G.n) (laid : G.Laid σ s) : x p s = G.plan.shown σ p s :=
  fits.deal.same hp (by grind [plan_n]) (.inr ((good.col_shown own s).trans (if_pos laid)))

/-- Whoever has not shown her whole hand holds a suit that is still in play. -/
theorem Good.holds_open (good : G.Good) (own : G.Buries σ) (fits : G.plan.Fits σ x) {p : Nat}
    (hp : p < G.n) (unseen : row G.n (G.plan.shown σ) p < G.H) :
    ∃ s < G.n, ¬ G.Laid σ s ∧ G.plan.shown σ p s < x p s := by
  obtain ⟨s, hs, more⟩ := exists_lt (Nat.lt_of_lt_of_eq unseen (fits.deal.rows p hp).symm)
  exact ⟨s, hs, fun laid => Nat.ne_of_gt more (good.laid_gone own fits hp laid), more⟩

/-- A clause who tells no lie holds one of her own literals. -/
theorem Good.clause_holds (good : G.Good) (own : G.Buries σ) (fits : G.plan.Fits σ x) {j : Nat}
    (hj : j < G.m) (honest : G.plan.liesOf (G.plan.held σ x) (G.v + j) = 0) :
    ∃ l ∈ G.φ.clause j, ¬ G.Laid σ l ∧ G.plan.shown σ (G.v + j) l < x (G.v + j) l := by
  have clause : G.IsClause (G.v + j) := by omega
  obtain ⟨s, hs, inPlay, more⟩ := good.holds_open own fits (p := G.v + j) (by grind) <| by
    have := good.three; rw [good.row_shown own, good.load_clause clause]; grind
  have := Plan.le_liesOf (P := G.plan) (h := G.plan.held σ x) (p := G.v + j) hs
    (by unfold Plan.held; omega)
  have undenied : G.plan.denials (G.v + j) s = 0 := by omega
  refine ⟨s, ?_, inPlay, more⟩
  simp only [plan, Nat.add_sub_cancel_left] at undenied
  clear this more honest; grind

/-! ## From a satisfying assignment -/

/-- `bad i` is the false literal of variable `i`, and `pick j` a true literal of clause `j`. -/
structure Picks (G : Gadget) (bad pick : Nat → Nat) : Prop where
  own : ∀ i < G.v, bad i / 2 = i
  exist : ∀ t, bad t < G.n
  mem : ∀ j < G.m, pick j ∈ G.φ.clause j
  isTrue : ∀ j < G.m, bad (pick j / 2) ≠ pick j

theorem Good.picks (good : G.Good) (sat : G.φ.Satisfiable) : ∃ bad pick, G.Picks bad pick := by
  obtain ⟨a, sat⟩ := sat
  have := good.two_variables
  have each : ∀ j, ∃ l, j < G.m → l ∈ G.φ.clause j ∧ l < 2 * G.v ∧ Holds a l := fun j =>
    if hj : j < G.m then (G.φ.forall_clauses.1 sat j hj).imp fun _ ⟨hl, holds⟩ _ =>
      ⟨hl, good.valid.lt hj hl, holds⟩
    else ⟨0, by omega⟩
  obtain ⟨pick, spec⟩ := Classical.skolem.1 each
  clear sat each
  exact ⟨fun i => if i < G.v then 2 * i + (if a i then 1 else 0) else 0, pick,
    by grind, by grind, fun j hj => (spec j hj).1, fun j hj => by have := (spec j hj).2; grind⟩

variable {bad pick : Nat → Nat}

theorem Picks.buries (picks : G.Picks bad pick) : G.Buries bad := fun _ => picks.own

/-- The fingers that no turn shows: each clause's true literal, and a back chooser's false one. -/
def unseen (G : Gadget) (bad pick : Nat → Nat) : Hands := fun p s =>
  (if G.IsClause p ∧ s = pick (p - G.v) then 1 else 0) +
  if ¬ G.buries ∧ s < 2 * G.v ∧ bad (s / 2) = s ∧ p = G.back (s / 2) then G.H - 1 else 0

def deal (G : Gadget) (bad pick : Nat → Nat) : Hands :=
  fun p s => G.plan.shown bad p s + G.unseen bad pick p s

theorem Good.pick_lt (good : G.Good) (picks : G.Picks bad pick) {j : Nat} (hj : j < G.m) :
    pick j < 2 * G.v :=
  good.valid.lt hj (picks.mem j hj)

theorem Good.row_deal (good : G.Good) (picks : G.Picks bad pick) {p : Nat} (hp : p < G.n) :
    row G.n (G.deal bad pick) p = G.load p + if G.IsClause p then G.H
      else if (if G.buries then p < G.v else G.back 0 ≤ p) then G.H - 1 else 0 := by
  have := good.three; have := good.pick_lt picks (j := p - G.v); have := picks.own (p - G.back 0)
  have shown := good.row_shown picks.buries p
  unfold row deal unseen at *
  rw [sum_add, sum_add, shown, sum_eq_single (pick (p - G.v)) (by simp +contextual),
    sum_eq_single (bad (p - G.back 0)) (by clear shown; grind)]
  clear shown; grind (splits := 20)

theorem Good.col_deal (good : G.Good) (picks : G.Picks bad pick) (s : Nat) :
    col G.n (G.deal bad pick) s ≤ G.H := by
  have := good.three
  have picked : count G.n (fun p => G.IsClause p ∧ s = pick (p - G.v)) ≤
      if s < 2 * G.v ∧ bad (s / 2) ≠ s then G.H - 1 else 0 := by
    split
    · rw [count, sum_window G.v G.m (by grind) (by grind)]
      exact Nat.le_trans (sum_le fun j hj => by have := picks.mem j hj; grind) (good.rare s)
    · refine Nat.le_of_eq (sum_zero fun p _ => ?_)
      have := good.pick_lt picks (j := p - G.v); have := picks.isTrue (p - G.v); grind
  have shown := good.col_shown picks.buries s
  unfold col deal unseen count at *
  rw [sum_add, sum_add, shown]
  generalize sum G.n (fun p => if G.IsClause p ∧ s = pick (p - G.v) then 1 else 0) = k at *
  rw [sum_eq_single (G.back (s / 2)) (by simp +contextual)]
  clear shown; grind

theorem Good.deal_giver (good : G.Good) (picks : G.Picks bad pick) {s : Nat}
    (hs : s < 2 * G.v + G.m) : 0 < G.deal bad pick (G.giver s) s := by
  simp only [deal, (good.cell picks.buries _ _).1, hs, and_self, if_true]; omega

/-- A clause and her host share her private suit. -/
theorem Good.mixes_host (good : G.Good) (picks : G.Picks bad pick) {j : Nat} (hj : j < G.m) :
    Mixes G.n G.H (G.deal bad pick) (G.v + j) ∧ Mixes G.n G.H (G.deal bad pick) (G.host j) := by
  have := good.three
  have hs : 2 * G.v + j < 2 * G.v + G.m := by omega
  have host : G.giver (2 * G.v + j) = G.host j := by grind [giver]
  have clause : G.taker (2 * G.v + j) = G.v + j := by grind [taker]
  obtain ⟨seated, -, other⟩ := good.giver_spec hs
  have one := good.deal_giver picks hs
  have rest : 0 < G.deal bad pick (G.v + j) (2 * G.v + j) := by
    simp only [deal, (good.cell picks.buries _ _).1, clause]; grind
  rw [host] at seated other one; rw [clause] at other
  exact ⟨.shares _ _ (by grind) seated other.symm rest one,
    .shares _ _ (by grind) (by grind) other one rest⟩

theorem Good.row_chooser (good : G.Good) (picks : G.Picks bad pick) {i : Nat} (hi : i < G.v) :
    row G.n (G.deal bad pick) (G.outer (G.chooser i)) =
      G.shows (G.chooser i) + G.hosts (G.chooser i) + (G.H - 1) := by
  rw [good.row_deal picks (by grind [outer, chooser]), good.load_outer]; congr 1
  grind [outer, chooser]

theorem Good.row_donor (good : G.Good) (picks : G.Picks bad pick) {i : Nat} (hi : i < G.v) :
    row G.n (G.deal bad pick) (G.outer (G.donor i)) =
      G.shows (G.donor i) + G.hosts (G.donor i) := by
  rw [good.row_deal picks (by grind [outer, donor]), good.load_outer, Nat.add_eq_left]
  grind [outer, donor]

theorem Good.row_clause (good : G.Good) (picks : G.Picks bad pick) {p : Nat}
    (clause : G.IsClause p) : row G.n (G.deal bad pick) p = G.H := by
  rw [good.row_deal picks (by grind), good.load_clause clause, if_pos clause, Nat.zero_add]

theorem Good.partialDeal (good : G.Good) (picks : G.Picks bad pick)
    (donors : ∀ i < G.v, Mixes G.n G.H (G.deal bad pick) (G.outer (G.donor i))) :
    PartialDeal G.n G.H (G.deal bad pick) := by
  have := good.three
  refine ⟨fun p hp => ?_, fun s _ => good.col_deal picks s, fun p hp => ?_⟩ <;>
    rcases roles hp with ⟨i, hi, rfl⟩ | ⟨i, hi, rfl⟩ | clause | ⟨k, hk, rfl⟩
  · have := good.chooser_load i hi; rw [good.row_chooser picks hi]; omega
  · have := good.donor_load i hi; rw [good.row_donor picks hi]; omega
  · rw [good.row_clause picks clause]; omega
  · have := good.load_extra hk; rw [good.row_deal picks hp]; grind
  · -- A chooser shares her false literal with whoever shows it.
    have own := picks.own i hi
    have hs : bad i < 2 * G.v := by omega
    have other := (good.shower_other _ hs).2
    refine .shares (bad i) (G.giver (bad i)) (picks.exist i) (good.giver_spec (by omega)).1
      (by grind [giver, outer]) ?_ (good.deal_giver picks (by omega))
    simp only [deal, unseen, (good.cell picks.buries _ _).1]
    by_cases buries : G.buries
    · rw [if_pos (show G.Laid bad (bad i) ∧ _ by grind [taker, outer, chooser])]; omega
    · rw [if_pos (show ¬ G.buries ∧ _ by grind [outer, chooser])]; omega
  · exact donors i hi
  · have := (good.mixes_host picks (j := p - G.v) (by omega)).1
    rwa [Nat.add_sub_cancel' clause.1] at this
  · have := (good.mixes_host picks ((good.extra_iff k).1 hk)).2
    rwa [host, if_neg (by omega), Nat.add_sub_cancel_left, Nat.mul_div_cancel _ (by omega)] at this

/-- A clause holds only her own literal, so only back players can lie. -/
theorem Good.liesOf_deal (good : G.Good) (picks : G.Picks bad pick) (p : Nat) :
    G.plan.liesOf (G.plan.held bad (G.deal bad pick)) p ≤
      if G.back 0 ≤ p then G.backDenials (p - G.back 0) (bad (p - G.back 0)) else 0 := by
  have := picks.mem (p - G.v)
  refine Nat.le_trans (sum_le (g := fun s => if s = bad (p - G.back 0) then
    if G.back 0 ≤ p then G.backDenials (p - G.back 0) (bad (p - G.back 0)) else 0 else 0)
    fun s _ => ?_) (by rw [sum_single]; split <;> omega)
  simp only [Plan.held, deal, Nat.add_sub_cancel_left, (good.cell picks.buries _ _).2]
  simp only [unseen, plan]; grind (splits := 20) [taker]

/-- **A satisfying assignment gives a world**, once the donors and the back players are seen to. -/
theorem Good.solved (good : G.Good) (picks : G.Picks bad pick)
    (donors : ∀ i < G.v, Mixes G.n G.H (G.deal bad pick) (G.outer (G.donor i)))
    (full : ∀ i < G.v, ∀ s, 0 < G.backDenials i s → row G.n (G.deal bad pick) (G.back i) = G.H)
    (lies : sum G.v (fun i => G.backDenials i (bad i)) ≤ G.plan.lies) : G.plan.Solved := by
  refine good.valid_plan.solved (σ := bad) (fun t _ => picks.exist t)
    (good.partialDeal picks donors) (fun _ _ => Nat.le_add_right ..)
    (fun p (hp : p < G.n) s _ denies => .inl ?_) (fun p s safe => ?_) ?_
  · by_cases clause : G.IsClause p
    · exact good.row_clause picks clause
    have : G.back 0 ≤ p ∧ 0 < G.backDenials (p - G.back 0) s := by grind [plan]
    have full := full _ (by grind) s this.2
    rwa [show G.back (p - G.back 0) = p by grind] at full
  · rw [plan_safe] at safe
    refine ⟨by grind [plan_n], by grind [plan_n], ?_, good.row_clause picks safe.1⟩
    have := good.giver_spec (s := s); have := good.pick_lt picks (j := p - G.v)
    simp only [deal, unseen, (good.cell picks.buries _ _).1]; grind [taker]
  · refine Nat.le_trans (sum_le fun p _ => good.liesOf_deal picks p) (Nat.le_trans ?_ lies)
    rw [plan_n, sum_window (G.back 0) G.v (by grind) (by grind)]
    exact sum_le fun i _ => by simp only [Nat.add_sub_cancel_left, Nat.le_add_right, if_true]; omega

end QF.Gadget
