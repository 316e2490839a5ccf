import QF.Sat.Copies
/-! # Lemma A. No literal need be in more than `H - 1` clauses -/
namespace QF.Formula

/-- Add a variable, and `k` clauses that hold only it. -/
def withNew (φ : Formula) (k : Nat) : Formula :=
  ⟨φ.variables + 1, φ.clauses ++ List.replicate k [2 * φ.variables]⟩

def pad (φ : Formula) : Formula := if min φ.variables φ.clauses.length < 2 then φ.withNew 1 else φ

def limit (φ : Formula) (H : Nat) : Formula := (φ.withCopies H).pad.pad

/-- For the corollary of Theorem 5: at least as many clauses as variables. -/
def evenUp (φ : Formula) : Formula := Nat.repeat (·.withNew 2) (φ.variables - φ.clauses.length) φ

/-- `ψ` has the answer of `φ`, and no literal of it is in more than `H - 1` clauses. -/
structure StandsFor (H : Nat) (ψ φ : Formula) : Prop where
  valid : ψ.Valid
  rare : ∀ l, ψ.uses l ≤ H - 1
  same : ψ.Satisfiable ↔ φ.Satisfiable

variable {φ ψ : Formula} {H k : Nat}

theorem withNew_valid (valid : φ.Valid) : (φ.withNew k).Valid := by
  refine List.forall_mem_append.2 ⟨fun c hc l hl => ?_, by simp [withNew]⟩
  have := valid c hc l hl; simp only [withNew]; omega

theorem withNew_uses (valid : φ.Valid) (l : Nat) :
    (φ.withNew k).uses l = if l = 2 * φ.variables then k else φ.uses l := by
  rw [uses_eq, uses_eq, withNew, List.countP_append, List.countP_replicate]
  by_cases new : l = 2 * φ.variables
  · rw [List.countP_eq_zero.2 fun c hc hl => by have := valid c hc l (by simpa using hl); omega]
    simp [new]
  · simp [new]

theorem withNew_satisfiable (valid : φ.Valid) : (φ.withNew k).Satisfiable ↔ φ.Satisfiable := by
  refine ⟨.imp fun _ sat => (List.forall_mem_append.1 sat).1, fun ⟨a, sat⟩ =>
    ⟨fun i => i = φ.variables || a i, List.forall_mem_append.2 ⟨fun c hc => ?_, by simp⟩⟩⟩
  obtain ⟨l, hl, holds⟩ := sat c hc
  have : l / 2 ≠ φ.variables := by have := valid c hc l hl; omega
  exact ⟨l, hl, by simpa [this] using holds⟩

theorem StandsFor.withNew (h : ψ.StandsFor H φ) (few : k ≤ H - 1) : (ψ.withNew k).StandsFor H φ :=
  ⟨withNew_valid h.valid, fun l => by have := h.rare l; rw [withNew_uses h.valid]; split <;> omega,
    (withNew_satisfiable h.valid).trans h.same⟩

theorem StandsFor.pad (h : ψ.StandsFor H φ) (three : 3 ≤ H) : ψ.pad.StandsFor H φ := by
  unfold Formula.pad; split
  · exact h.withNew (by omega)
  · exact h

theorem pad_size (φ : Formula) : ∃ k, k = min 1 (2 - min φ.variables φ.clauses.length) ∧
    φ.pad.variables = φ.variables + k ∧ φ.pad.clauses.length = φ.clauses.length + k := by
  unfold pad; split <;> simp [withNew] <;> omega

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
  have copied : (φ.withCopies H).StandsFor H φ := ⟨withCopies_valid three valid,
    withCopies_uses three valid, satisfiable_of_withCopies three valid,
    withCopies_satisfiable three valid⟩
  have padded := (copied.pad three).pad three
  obtain ⟨_, _⟩ := pad_size (φ.withCopies H)
  obtain ⟨_, _⟩ := pad_size (φ.withCopies H).pad
  have := withCopies_variables (φ := φ) three
  have := @withCopies_clauses φ H
  unfold limit
  exact ⟨⟨three, padded.valid, padded.rare, by omega, by omega⟩, padded.same,
    by simp only [parts]; omega, by omega⟩

theorem Limited.evenUp (limited : φ.Limited H) :
    φ.evenUp.Limited H ∧ (φ.evenUp.Satisfiable ↔ φ.Satisfiable) ∧
    φ.evenUp.variables = φ.variables + (φ.variables - φ.clauses.length) ∧
    φ.evenUp.clauses.length = φ.clauses.length + 2 * (φ.variables - φ.clauses.length) := by
  have ⟨three, valid, rare, _, _⟩ := limited
  unfold Formula.evenUp
  induction φ.variables - φ.clauses.length with
  | zero => exact ⟨limited, .rfl, rfl, rfl⟩
  | succ k ih =>
    obtain ⟨before, same, _, _⟩ := ih
    have next := StandsFor.withNew (k := 2) ⟨before.valid, before.rare, same⟩ (by omega)
    rw [Nat.repeat]; generalize Nat.repeat _ k φ = ψ at *
    refine ⟨⟨three, next.valid, next.rare, ?_, ?_⟩, next.same, ?_, ?_⟩ <;>
      simp [withNew] <;> omega

end QF.Formula
