import QF.Sat.Liars
/-! # Theorem 7. SAT reduces to the game with lies

The donors sit in front, and the choosers at the back. Each chooser denies her own literals once and
the other open suits twice, so her one lie hides all her fingers of the false literal. -/
namespace QF.SatLies
open Gadget

/-- The donors host `H - 1` clauses each, in rounds. The next chooser shows a positive literal, and
the next donor a negative one. -/
@[reducible] def gadget (H : Nat) (φ : Formula) : Gadget where
  H := H
  φ := φ
  buries := false
  room := φ.variables * (H - 1)
  resident j := j % φ.variables
  shower l := (if l % 2 = 0 then φ.variables else 0) + (l / 2 + 1) % φ.variables
  backDenials i s := if s / 2 = i then 1 else 2

def reduce (r : Rules) (φ : Formula) : Image := (gadget r.hand (φ.limit r.hand)).plan.image r

variable {H : Nat} {φ : Formula}

/-- Every chooser and every donor shows one literal, of the variable before her own. -/
theorem shows_one {i : Nat} (hi : i < 2 * φ.variables) : (gadget H φ).shows i = 1 := by
  obtain ⟨k, hk, shows⟩ : ∃ k < 2 * φ.variables, ∀ l < 2 * φ.variables,
      i = (gadget H φ).shower l ↔ l = k := by
    refine ⟨if i = 0 then 2 * φ.variables - 1 else if i < φ.variables then 2 * i - 1
      else if i = φ.variables then 2 * i - 2 else 2 * (i - φ.variables) - 2, by grind,
      fun l hl => ?_⟩
    simp only [succ_mod (show l / 2 < φ.variables by omega)]; grind
  exact (sum_congr fun l hl => by simp only [shows l hl]).trans ((sum_single k 1).trans (if_pos hk))

theorem chooser_hosts (pos : 0 < φ.variables) (i : Nat) :
    (gadget H φ).hosts (φ.variables + i) = 0 :=
  sum_zero fun j _ => if_neg (by have := Nat.mod_lt j pos; simp only; omega)

/-- A donor hosts at most one clause in each round. -/
theorem donor_hosts (i rounds : Nat)
    (enough : min (φ.variables * (H - 1)) φ.clauses.length ≤ φ.variables * rounds) :
    (gadget H φ).hosts i ≤ rounds :=
  count_le _ (φ.variables * · + i) fun j hj (hosts : i = j % φ.variables) =>
    ⟨j / φ.variables, Nat.div_lt_of_lt_mul (Nat.lt_of_lt_of_le hj enough),
      hosts ▸ (Nat.div_add_mod ..).symm⟩

theorem chooser_eq (i : Nat) : (gadget H φ).chooser i = φ.variables + i := rfl
theorem donor_eq (i : Nat) : (gadget H φ).donor i = i := rfl

theorem good (limited : φ.Limited H) : (gadget H φ).Good :=
  have := limited.three
  have := limited.two_variables
  { limited with
    roomy := Nat.le_mul_of_pos_right _ (by omega)
    resident_lt := fun j _ => by
      have := Nat.mod_lt j (show 0 < φ.variables by omega); simp only [v]; omega
    shower_lt := fun l (hl : l < 2 * φ.variables) => by
      simp only [succ_mod (show l / 2 < φ.variables by omega), v]; grind
    shower_other := fun l (hl : l < 2 * φ.variables) => by
      simp only [succ_mod (show l / 2 < φ.variables by omega), chooser_eq]; grind
    shows_le := fun i hi => by rw [shows_one hi]; omega
    chooser_load := fun i (hi : i < φ.variables) => by
      rw [chooser_eq, shows_one (by omega), chooser_hosts (by omega)]; omega
    donor_load := fun i (hi : i < φ.variables) => by
      have := @donor_hosts H φ i (H - 1) (Nat.min_le_left ..)
      rw [donor_eq, shows_one (by omega)]; simp only [Bool.toNat_false]; omega
    denials_le := fun i s => by simp only; split <;> omega }

theorem back_eq (i : Nat) : (gadget H φ).back i = (gadget H φ).outer (φ.variables + i) := by
  grind [outer]

/-- With this, `Liars.satisfiable_of_world` is one direction of the theorem. -/
theorem liars (limited : φ.Limited H) : (gadget H φ).Liars where
  good := good limited
  buries_none := rfl
  denials _ _ := rfl
  load i (hi : i < φ.variables) := by
    rw [back_eq, (good limited).load_outer, shows_one (by omega), chooser_hosts (by omega)]

/-- **A satisfying assignment gives a world.** -/
theorem world_of_satisfiable (limited : φ.Limited H) (sat : φ.Satisfiable) :
    (gadget H φ).plan.Solved := by
  have good := good limited
  have := limited.three; have := limited.two_variables
  obtain ⟨bad, pick, picks⟩ := good.picks sat
  refine good.solved picks (fun i (hi : i < φ.variables) => ?_) (fun i hi _ _ => ?_) ?_
  · by_cases hosts : i < φ.clauses.length
    · have := (good.mixes_host picks hosts).2
      rw [host, if_pos (Nat.lt_of_lt_of_le hi good.roomy)] at this
      simpa only [Nat.mod_eq_of_lt hi, donor_eq] using this
    -- She hosts nothing, so no donor hosts twice, and she can swap with the first.
    have room : ∀ k < φ.variables, row (gadget H φ).n ((gadget H φ).deal bad pick)
        ((gadget H φ).outer ((gadget H φ).donor k)) < H := fun k hk => by
      have := @donor_hosts H φ k 1 (by omega)
      rw [good.row_donor picks hk, donor_eq, shows_one (by omega)]; omega
    have := limited.two_clauses
    exact .swaps _ (by grind [outer, donor]) (by grind [outer, donor])
      (room i hi) (room 0 (by omega))
  · rw [back_eq, ← chooser_eq (H := H), good.row_chooser picks hi, chooser_eq,
      shows_one (by grind), chooser_hosts (by omega)]
    simp only; omega
  · rw [sum_congr (g := fun _ => 1) fun i hi => if_pos (picks.own i hi)]; simp [plan]

end SatLies

open SatLies in
theorem theorem7 : Theorem7 reduce := by
  intro r plain three φ valid
  obtain ⟨limited, same, variables, clauses⟩ := Formula.lemmaA three valid
  exact (good limited).valid_plan.correct plain
    (fun _ _ fits _ => same.1 ((liars limited).satisfiable_of_world fits))
    (fun sat => world_of_satisfiable limited (same.2 sat)) fun g A =>
    ⟨⟨_, variables, A.rules⟩, Gadget.size_le A 2 (good limited).denials_le variables
      (Nat.le_trans clauses (Nat.add_le_add_left variables _)) ((good limited).extra_le clauses)⟩

end QF
