import QF.Unheard.Worlds
import QF.Unheard.Parcels
import QF.Unheard.Lanes
/-! # Theorem 14. SAT reduces to the game with unheard questions -/
namespace QF.Unheard

/-- A formula with an empty clause is replaced by x ∧ ¬x. -/
def withoutEmpty (φ : Formula) : Formula := if [] ∈ φ.clauses then ⟨1, [[0], [1]]⟩ else φ

def reduce (r : Rules) (φ : Formula) : Game := (layout r.hand (withoutEmpty φ)).game r

theorem withoutEmpty_spec {φ : Formula} (valid : φ.Valid) : (withoutEmpty φ).Valid ∧
    (∀ c ∈ (withoutEmpty φ).clauses, c ≠ []) ∧ ((withoutEmpty φ).Satisfiable ↔ φ.Satisfiable) := by
  unfold withoutEmpty; split
  · exact ⟨by simp [Formula.Valid], by simp,
      iff_of_false (by simp [Formula.Satisfiable]) fun ⟨_, sat⟩ => by simpa using sat [] ‹_›⟩
  · exact ⟨valid, by grind, .rfl⟩

end Unheard

open Unheard in
theorem theorem14 : Theorem14 reduce := by
  intro r plain again two φ valid
  obtain ⟨fine, full, same⟩ := withoutEmpty_spec valid
  have V := layout_valid two fine full
  refine ⟨V.legal plain again rfl, ⟨fun world => ?_, fun sat => ?_⟩, rfl, ?_⟩
  · exact (V.routing world).elim fun _ R => same.1 (satisfiable_of_routing fine R)
  · exact (routing_of_satisfiable (same.2 sat)).elim fun _ R => V.world R plain rfl
  have size := layout_size two full r
  by_cases empty : [] ∈ φ.clauses
  · have := List.length_pos_of_mem empty
    simp only [reduce, withoutEmpty, empty, if_true] at size ⊢
    simp at size; omega
  · simp only [reduce, withoutEmpty, empty, if_false] at size ⊢; omega

end QF
