import QF.Sat.GadgetWorlds
/-! # The lemma of Theorem 7: the budget leaves no spare lie -/
namespace QF.Gadget

/-- The choosers sit at the back. Each gives away one finger, and then denies her own literals once
and the other open suits twice. -/
structure Liars (G : Gadget) : Prop where
  good : G.Good
  buries_none : G.buries = false
  load : ∀ i < G.v, G.load (G.back i) = 1
  denials : ∀ i s, G.backDenials i s = if s / 2 = i then 1 else 2

variable {G : Gadget} {σ : Nat → Nat} {x : Hands} {i : Nat}

/-- The chooser of the literal `l` starts with `H - 1` of it, besides any finger that she shows. -/
def Hoarded (G : Gadget) (σ : Nat → Nat) (x : Hands) (l : Nat) : Prop :=
  G.plan.shown σ (G.back (l / 2)) l + (G.H - 1) ≤ x (G.back (l / 2)) l

namespace Liars

theorem buries (L : G.Liars) : G.Buries σ := by simp [Buries, L.buries_none]

theorem back_lt (hi : i < G.v) : G.back i < G.n := by simp only [back, n]; omega

theorem row_shown (L : G.Liars) (hi : i < G.v) : row G.n (G.plan.shown σ) (G.back i) = 1 := by
  rw [L.good.row_shown L.buries, if_neg (by simp only [back]; omega), L.load i hi]

theorem holds_open (L : G.Liars) (fits : G.plan.Fits σ x) (hi : i < G.v) :
    ∃ s < G.n, G.plan.shown σ (G.back i) s < x (G.back i) s :=
  have ⟨s, hs, _, more⟩ := L.good.holds_open L.buries fits (back_lt hi)
    (by have := L.good.three; rw [L.row_shown hi]; omega)
  ⟨s, hs, more⟩

/-- A chooser lies about each suit that she has not shown, and twice if it is not her own. -/
theorem lies_about (L : G.Liars) (fits : G.plan.Fits σ x) (hi : i < G.v) {s : Nat}
    (more : G.plan.shown σ (G.back i) s < x (G.back i) s) :
    (if G.plan.held σ x (G.back i) s = 0 then 0 else G.plan.denials (G.back i) s) =
      if s / 2 = i then 1 else 2 := by
  have inPlay : ¬ G.Laid σ s := fun laid =>
    Nat.ne_of_gt more (L.good.laid_gone L.buries fits (back_lt hi) laid)
  rw [if_neg (by unfold Plan.held; omega)]
  clear more; simp only [plan, L.denials]; grind

/-- Each chooser lies exactly once, and nobody else lies. -/
theorem one_lie_each (L : G.Liars) (fits : G.plan.Fits σ x) {p : Nat} (hp : p < G.n) :
    G.plan.liesOf (G.plan.held σ x) p = if G.back 0 ≤ p ∧ p < G.n then 1 else 0 := by
  refine eq_of_sum_le (f := fun p => if G.back 0 ≤ p ∧ p < G.n then 1 else 0)
    (fun p _ => ?_) (Nat.le_trans fits.lies ?_) hp
  · split
    case isFalse => omega
    obtain ⟨i, hi, rfl⟩ : ∃ i < G.v, p = G.back i := ⟨p - G.back 0, by grind⟩
    obtain ⟨s, hs, more⟩ := L.holds_open fits hi
    refine Nat.le_trans ?_ (le_sum _ hs)
    rw [L.lies_about fits hi more]; split <;> omega
  · rw [sum_between, show G.plan.lies = G.v by simp [plan, L.buries_none]]
    simp only [plan_n, n, back]; omega

/-- So all that she has not shown is one of her own literals. -/
theorem hoards (L : G.Liars) (fits : G.plan.Fits σ x) (hi : i < G.v) :
    ∃ l, l / 2 = i ∧ G.Hoarded σ x l := by
  have once := (L.one_lie_each fits (back_lt hi)).trans (if_pos (by grind))
  obtain ⟨l, hl, more⟩ := L.holds_open fits hi
  have cost := L.lies_about fits hi more
  have own : l / 2 = i := by
    have := Nat.le_trans (le_sum _ hl) (Nat.le_of_eq once)
    rw [cost] at this; split at this <;> omega
  have only : row G.n x (G.back i) ≤ row G.n (gain (G.plan.shown σ) (G.back i) l
      (x (G.back i) l - G.plan.shown σ (G.back i) l)) (G.back i) := sum_le fun s hs => by
    by_cases same : s = l
    · simp only [gain, same, and_self, if_true]; omega
    refine Nat.le_trans (Nat.le_of_not_lt fun also => ?_) (Nat.le_add_right ..)
    have := Nat.le_trans (two_le_sum _ hs hl same) (Nat.le_of_eq once)
    rw [cost, L.lies_about fits hi also] at this
    split at this <;> omega
  have whole : row G.n x _ = G.H := fits.deal.rows _ (back_lt hi)
  rw [row_gain hl, L.row_shown hi, whole, if_pos rfl] at only
  exact ⟨l, own, by rw [Hoarded, own]; omega⟩

/-- **A world gives a satisfying assignment**: the hoarded literals are false. -/
theorem satisfiable_of_world (L : G.Liars) (fits : G.plan.Fits σ x) : G.φ.Satisfiable := by
  have := L.good.three
  refine L.good.valid.satisfiable (G.Hoarded σ x) (fun _ => L.hoards fits) fun j hj => ?_
  have seated : G.v + j < G.n := by grind
  obtain ⟨l, hl, inPlay, more⟩ := L.good.clause_holds L.buries fits hj
    ((L.one_lie_each fits seated).trans (if_neg (by grind)))
  have literal : l < 2 * G.v := L.good.valid.lt hj hl
  refine ⟨l, hl, fun hoard => ?_⟩
  -- The chooser's fingers and the one shown are all there are.
  have over : col G.n (gain (G.plan.shown σ) (G.back (l / 2)) l (G.H - 1)) l < col G.n x l :=
    sum_lt (fun p _ => by have := fits.deal.above p l; grind [gain, Hoarded]) seated
      (by grind [gain])
  have whole : col G.n x l = G.H := fits.deal.cols l (by grind [plan_n])
  rw [col_gain (back_lt (by omega)), L.good.col_shown L.buries, if_neg inPlay, if_pos (by omega),
    if_pos rfl, whole] at over
  omega

end Liars
end QF.Gadget
