import QF.Sat.GadgetWorlds
/-! # Theorem 5. SAT reduces to the face-down game

The choosers sit in front. Each takes both her literals from her donor, and buries the false one. -/
namespace QF.SatFaceDown
open Gadget

/-- A chooser hosts one clause and a donor `H - 3`, in rounds. -/
@[reducible] def gadget (H : Nat) (φ : Formula) : Gadget where
  H := H
  φ := φ
  buries := true
  room := φ.variables * (H - 3) + φ.variables
  resident j := if j < φ.variables then j else φ.variables + (j - φ.variables) % φ.variables
  shower l := φ.variables + l / 2
  backDenials _ _ := 0

def reduce (H : Nat) (φ : Formula) : Image := (gadget H (φ.limit H)).plan.image

variable {H : Nat} {φ : Formula} {σ : Nat → Nat} {x : Hands}

theorem good (limited : φ.Limited H) : (gadget H φ).Good := by
  have := limited.three
  have pos : 0 < φ.variables := by have := limited.two_variables; omega
  have shows : ∀ i, (gadget H φ).shows i ≤ if i < φ.variables then 0 else 2 := fun i =>
    count_le _ (2 * (i - φ.variables) + ·) fun l _ _ => ⟨l % 2, by grind⟩
  exact { limited with
    roomy := Nat.le_add_left ..
    resident_lt := fun j _ => by
      have := Nat.mod_lt (j - φ.variables) pos; simp only [v]; split <;> omega
    shower_lt := by simp only [v]; omega
    shower_other := by simp only [chooser, if_true]; omega
    shows_le := fun i _ => by have := shows i; split at this <;> omega
    chooser_load := fun i (hi : i < φ.variables) => by
      have : (gadget H φ).hosts i ≤ 1 := count_le 1 (fun _ => i) fun j _ => by
        simp only; split <;> exact fun _ => ⟨0, by omega⟩
      have := if_pos hi ▸ shows i
      simp only [chooser, if_true]; omega
    donor_load := fun i _ => by
      have : (gadget H φ).hosts (φ.variables + i) ≤ H - 3 :=
        count_le _ (φ.variables + φ.variables * · + i) fun j hj hosts => by
          have := Nat.div_add_mod (j - φ.variables) φ.variables
          simp only at hosts hj; split at hosts
          · omega
          · refine ⟨(j - φ.variables) / φ.variables, Nat.div_lt_of_lt_mul ?_, by omega⟩
            omega
      have := Nat.le_trans (shows (φ.variables + i)) (Nat.le_of_eq (if_neg (by omega)))
      simp only [donor, if_true, Bool.toNat_true, v]; omega
    denials_le := by simp }

/-- **Lemma B.** In every world, each chooser lays down one of her two literals. -/
theorem lemmaB (fits : (gadget H φ).plan.Fits σ x) : (gadget H φ).Buries σ := by
  intro _ i hi
  have taken := fits.faceDown_taken (t := i) (by grind [plan_turns]) (by grind [plan_n])
    (by rw [plan_lays, if_neg (by omega)]; rfl)
  rw [plan_takes] at taken; grind [taker]

/-- **A world gives a satisfying assignment**: the buried literals are false. -/
theorem satisfiable_of_world (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x) :
    φ.Satisfiable := by
  have own := lemmaB fits
  refine limited.valid.satisfiable ((gadget H φ).Laid σ)
    (fun i hi => ⟨σ i, by have := own rfl i hi; grind⟩) fun j hj => ?_
  have honest := Nat.le_trans (le_sum ((gadget H φ).plan.liesOf _) (i := φ.variables + j)
    (by grind [plan_n])) fits.lies
  obtain ⟨l, hl, inPlay, -⟩ := (good limited).clause_holds own fits hj (Nat.le_zero.1 honest)
  exact ⟨l, hl, inPlay⟩

/-- **A satisfying assignment gives a world.** A donor has both her literals, so no full set. -/
theorem world_of_satisfiable (limited : φ.Limited H) (sat : φ.Satisfiable) :
    (gadget H φ).plan.Solved := by
  have good := good limited
  obtain ⟨bad, pick, picks⟩ := good.picks sat
  refine good.solved picks (fun i hi => ?_) (by simp) (by simp)
  have has : ∀ l, l / 2 = i →
      0 < (gadget H φ).deal bad pick ((gadget H φ).outer ((gadget H φ).donor i)) l := fun l own => by
    have := good.deal_giver picks (s := l) (by omega)
    rw [giver, if_pos (by omega)] at this
    exact own ▸ this
  exact .twoSuits (2 * i) (2 * i + 1) (by grind) (by grind) (by omega) (has _ (by omega))
    (has _ (by omega))

theorem faceDownSets {g : Game} (A : (gadget H φ).plan.Accepts g) : g.faceDownSets ≤ φ.variables :=
  A.faceDownSets ▸ count_le _ id fun t _ lays => ⟨t, by grind [plan_lays], rfl⟩

end SatFaceDown

open SatFaceDown in
theorem theorem5 : Theorem5 reduce := by
  intro H three φ valid
  obtain ⟨limited, same, -⟩ := Formula.lemmaA three valid
  refine (good limited).valid_plan.correct
    (fun _ _ fits => same.1 (satisfiable_of_world limited fits))
    (fun sat => world_of_satisfiable limited (same.2 sat)) fun g A => ?_
  obtain ⟨v, m, e⟩ := (good limited).parts_le valid rfl
  have players := Nat.add_le_add (Nat.add_le_add (Nat.mul_le_mul_left 2 v) m) e
  refine ⟨A.rules, Nat.le_trans (faceDownSets A) v, A.players ▸ players,
    Nat.le_trans A.short (Nat.le_trans (Gadget.longest_le 0 (by simp)) ?_)⟩
  rw [Nat.zero_mul]
  exact Nat.add_le_add (Nat.mul_le_mul m (Nat.add_le_add (Nat.mul_le_mul_left 2 v) e))
    (Nat.mul_le_mul_left 5 players)

end QF
