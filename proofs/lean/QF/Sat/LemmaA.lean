import QF.Sat.Copies
/-! # Lemma A. No literal need be in more than `H - 1` clauses -/
namespace QF.Formula

/-- With fewer than two variables or two clauses, add a variable and a clause that holds only it. -/
def pad (φ : Formula) : Formula :=
  if min φ.variables φ.clauses.length < 2 then ⟨φ.variables + 1, φ.clauses ++ [[2 * φ.variables]]⟩
  else φ

def limit (φ : Formula) (H : Nat) : Formula := (φ.withCopies H).pad.pad

variable {φ : Formula} {H : Nat}

theorem pad_valid (valid : φ.Valid) : φ.pad.Valid := by
  unfold pad; split
  · refine List.forall_mem_append.2 ⟨fun c hc l hl => ?_, by simp⟩
    have := valid c hc l hl; simp only; omega
  · exact valid

theorem pad_uses (three : 3 ≤ H) (valid : φ.Valid) (rare : ∀ l, φ.uses l ≤ H - 1) (l : Nat) :
    φ.pad.uses l ≤ H - 1 := by
  have := rare l
  unfold pad; split
  · rw [uses_eq] at this ⊢
    by_cases new : l = 2 * φ.variables
    · have : φ.clauses.countP (l ∈ ·) = 0 :=
        List.countP_eq_zero.2 fun c hc hl => by have := valid c hc l (by simpa using hl); omega
      rw [List.countP_append, this]; simp [new]; omega
    · simpa [new] using this
  · exact this

theorem pad_satisfiable (valid : φ.Valid) : φ.pad.Satisfiable ↔ φ.Satisfiable := by
  unfold pad; split
  · refine ⟨.imp fun _ sat => (List.forall_mem_append.1 sat).1, fun ⟨a, sat⟩ =>
      ⟨fun i => i = φ.variables || a i, List.forall_mem_append.2 ⟨fun c hc => ?_, by simp⟩⟩⟩
    obtain ⟨l, hl, holds⟩ := sat c hc
    have : l / 2 ≠ φ.variables := by have := valid c hc l hl; omega
    exact ⟨l, hl, by simpa [this] using holds⟩
  · rfl

theorem pad_size (φ : Formula) : ∃ k, k = min 1 (2 - min φ.variables φ.clauses.length) ∧
    φ.pad.variables = φ.variables + k ∧ φ.pad.clauses.length = φ.clauses.length + k := by
  unfold pad; split <;> simp <;> omega

/-- What the constructions need of a formula. -/
structure Limited (H : Nat) (φ : Formula) : Prop where
  three : 3 ≤ H
  valid : φ.Valid
  rare : ∀ l, φ.uses l ≤ H - 1
  two_variables : 2 ≤ φ.variables
  two_clauses : 2 ≤ φ.clauses.length

/-- **Lemma A.** -/
theorem lemmaA (three : 3 ≤ H) (valid : φ.Valid) :
    (φ.limit H).Limited H ∧ ((φ.limit H).Satisfiable ↔ φ.Satisfiable) ∧
    (φ.limit H).variables ≤ (φ.parts H).1 ∧
    (φ.limit H).clauses.length ≤ φ.clauses.length + (φ.limit H).variables := by
  have copied := withCopies_valid three valid
  have padded := pad_valid copied
  obtain ⟨_, _⟩ := pad_size (φ.withCopies H)
  obtain ⟨_, _⟩ := pad_size (φ.withCopies H).pad
  have := withCopies_variables (φ := φ) three
  have := @withCopies_clauses φ H
  unfold limit
  refine ⟨⟨three, pad_valid padded,
    pad_uses three padded (pad_uses three copied (withCopies_uses three valid)), by omega,
    by omega⟩, ?_, by simp only [parts]; omega, by omega⟩
  rw [pad_satisfiable padded, pad_satisfiable copied]
  exact ⟨satisfiable_of_withCopies three valid, withCopies_satisfiable three valid⟩

end QF.Formula
