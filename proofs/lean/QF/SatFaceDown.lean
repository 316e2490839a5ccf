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

/-- Under `startWithSet` there must be a clause for every chooser to host. -/
def prepared (r : Rules) (φ : Formula) : Formula :=
  if r.startWithSet then (φ.limit r.hand).evenUp else φ.limit r.hand

def reduce (r : Rules) (φ : Formula) : Image := (gadget r.hand (prepared r φ)).plan.image r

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

/-- **Lemma B.** In every world, each chooser lays down one of her two literals. She started with no
full set: either none is dealt, or she hosts a clause and so gives a finger away. -/
theorem lemmaB (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x)
    (no_set : (gadget H φ).plan.NoSet x ∨ φ.variables ≤ φ.clauses.length) :
    (gadget H φ).Buries σ := by
  intro _ i (hi : i < φ.variables)
  have turn : i < (gadget H φ).plan.turns := by grind [plan_turns]
  have seated : i < (gadget H φ).plan.n := by grind [plan_n]
  have lays : (gadget H φ).plan.lays i = .faceDown := if_neg (Nat.not_le_of_lt hi)
  have taken : 0 < (gadget H φ).plan.takes i (σ i) := by
    rcases no_set with no_set | hosts
    · exact fits.faceDown_taken turn seated lays (no_set i seated _ (fits.suits i turn))
    · exact fits.faceDown_taken_of_gives (good limited).valid_plan turn seated lays
        (u := φ.variables + i) (s := 2 * φ.variables + i) (by grind [plan_turns]) (by omega)
        (by rw [plan_takes]; grind [taker]) (by rw [plan_giver]; grind [giver, host, outer])
  rw [plan_takes] at taken; grind [taker]

/-- **A world gives a satisfying assignment**: the buried literals are false. -/
theorem satisfiable_of_world (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x)
    (own : (gadget H φ).Buries σ) : φ.Satisfiable := by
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
      0 < (gadget H φ).deal bad pick ((gadget H φ).outer ((gadget H φ).donor i)) l := by
    intro l own
    have := good.deal_giver picks (s := l) (by omega)
    rw [giver, if_pos (by omega)] at this
    exact own ▸ this
  exact .twoSuits (2 * i) (2 * i + 1) (by grind) (by grind) (by omega) (has _ (by omega))
    (has _ (by omega))

theorem faceDownSets {r : Rules} {g : Game} (A : (gadget H φ).plan.Accepts r g) :
    g.faceDownSets ≤ φ.variables :=
  A.faceDownSets ▸ count_le _ id fun t _ lays => ⟨t, by grind [plan_lays], rfl⟩

theorem prepared_spec {r : Rules} (three : 3 ≤ r.hand) (valid : φ.Valid) :
    let ψ := prepared r φ
    let v := (φ.parts r.hand).1
    ψ.Limited r.hand ∧ (ψ.Satisfiable ↔ φ.Satisfiable) ∧
    ψ.clauses.length ≤ φ.clauses.length + ψ.variables ∧
    if r.startWithSet then ψ.variables ≤ 2 * v ∧ ψ.variables ≤ ψ.clauses.length
    else ψ.variables ≤ v := by
  obtain ⟨limited, same, _, _⟩ := Formula.lemmaA three valid
  obtain ⟨evened, kept, _, _⟩ := limited.evenUp
  simp only [prepared]; split
  · exact ⟨evened, kept.trans same, by omega⟩
  · exact ⟨limited, same, by omega⟩

end SatFaceDown

open SatFaceDown in
theorem theorem5 : Theorem5 reduce := by
  intro r plain three φ valid
  obtain ⟨limited, same, clauses, variables⟩ := prepared_spec three valid
  have bound : (φ.parts r.hand).2.1 = φ.clauses.length + (φ.parts r.hand).1 := rfl
  refine (good limited).valid_plan.correct plain (fun _ _ fits no_set => ?_)
    (fun sat => world_of_satisfiable limited (same.2 sat)) fun g A => ?_
  · refine same.1 (satisfiable_of_world limited fits (lemmaB limited fits ?_))
    split at variables
    · exact .inr variables.2
    · exact .inl (no_set (Bool.eq_false_iff.2 ‹_›))
  have extra : _ ≤ (φ.parts r.hand).2.2 := (good limited).extra_le clauses
  have sets := faceDownSets A
  have size := fun v m hv hm => Gadget.size_le A 0 (by simp) (v := v) (m := m) hv hm extra
  simp only [Nat.zero_mul, Nat.add_zero, Gadget.v, Gadget.m] at size
  generalize φ.parts r.hand = parts at *
  obtain ⟨v, m, e⟩ := parts
  simp only at variables bound size ⊢
  split at variables
  · rw [if_pos ‹_›]
    exact ⟨A.rules, by simp only; omega, size _ _ variables.1 (by simp only; omega)⟩
  · rw [if_neg ‹_›]
    exact ⟨A.rules, by simp only; omega, size _ _ variables (by simp only; omega)⟩

end QF
