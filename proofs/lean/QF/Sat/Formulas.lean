import QF.Library.Sums
import QF.Library.Circle
/-! Clauses by number, and how often a literal occurs. -/
namespace QF

/-- The literal `l` is true under the assignment `a`. -/
abbrev Holds (a : Nat → Bool) (l : Nat) : Prop := a (l / 2) ↔ l % 2 = 0

namespace Formula
variable (φ : Formula)

def clause (j : Nat) : List Nat := φ.clauses.getD j []

/-- How many of the first `j` clauses contain `l`. -/
def seen (j l : Nat) : Nat := count j (l ∈ φ.clause ·)
def uses (l : Nat) : Nat := φ.seen φ.clauses.length l

theorem forall_clauses {P : List Nat → Prop} :
    (∀ c ∈ φ.clauses, P c) ↔ ∀ j < φ.clauses.length, P (φ.clause j) := by
  rw [List.forall_mem_iff_forall_getElem]
  exact forall₂_congr fun j hj => by simp [clause, hj]

theorem uses_eq (l : Nat) : φ.uses l = φ.clauses.countP (l ∈ ·) := by
  have := sum_map φ.clauses [] fun c => if l ∈ c then 1 else 0
  refine this.symm.trans ?_
  clear this; induction φ.clauses <;> simp [List.countP_cons, Nat.add_comm, *]

/-- The uses of the literals add up to no more than the length of the formula. -/
theorem sum_uses (n : Nat) : sum n φ.uses ≤ φ.clauses.flatten.length := by
  rw [List.length_flatten, sum_map _ []]
  refine Nat.le_trans (Nat.le_of_eq (sum_comm _ _)) (sum_le fun j _ => ?_)
  refine count_le (P := (· ∈ φ.clause j)) _ ((φ.clause j).getD · 0) fun l _ hl => ?_
  obtain ⟨k, hk, rfl⟩ := List.getElem_of_mem hl
  exact ⟨k, hk, by simp [hk]⟩

variable {φ}

theorem Valid.lt (valid : φ.Valid) {j l : Nat} (hj : j < φ.clauses.length) (hl : l ∈ φ.clause j) :
    l < 2 * φ.variables :=
  φ.forall_clauses.1 valid j hj l hl

/-- A formula is satisfiable if one literal of each variable can be ruled out, while each clause
keeps a literal. -/
theorem Valid.satisfiable (valid : φ.Valid) (Out : Nat → Prop)
    (one : ∀ i < φ.variables, ∃ l, l / 2 = i ∧ Out l)
    (left : ∀ j < φ.clauses.length, ∃ l ∈ φ.clause j, ¬ Out l) : φ.Satisfiable := by
  classical
  refine ⟨fun i => Out (2 * i + 1), φ.forall_clauses.2 fun j hj => ?_⟩
  obtain ⟨l, hl, live⟩ := left j hj
  obtain ⟨k, _, out⟩ := one (l / 2) (by have := valid.lt hj hl; omega)
  have : k ≠ l := fun same => live (same ▸ out)
  refine ⟨l, hl, ?_⟩
  by_cases even : l % 2 = 0
  · simpa [even, show 2 * (l / 2) + 1 = k by omega]
  · simpa [even, show 2 * (l / 2) + 1 = l by omega]

end Formula
end QF
