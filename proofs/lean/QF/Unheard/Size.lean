import QF.Unheard.Layout
/-! How many players and moves the construction has. -/
namespace QF.Unheard.Layout
open List Seat
variable (L : Layout) (τ : Seat → Seat → Nat)

def spareDonors : Nat := QF.sum L.parcels fun k => (L.choices k).length - L.hand
def stretches : Nat := QF.sum L.parcels fun k => (L.choices k).length

theorem n_eq : L.n = 2 + 3 * L.parcels + L.spareDonors + QF.sum L.lanes L.last + L.lanes := by
  simp only [n, seats, spares, spareDonors, length_cons, length_append, length_map, length_range,
    length_flatMap_range, QF.sum_add, QF.sum_const]
  omega

/-- Each stretch is entered at one place. -/
theorem entries_le : QF.sum L.lanes (fun l => QF.sum (L.last l + 1) fun i =>
    QF.count L.parcels fun k => l ∈ L.choices k ∧ L.entry k l = i) ≤ L.stretches := by
  refine Nat.le_trans (sum_le (g := fun l => QF.count L.parcels (l ∈ L.choices ·)) fun l _ => ?_) ?_
  · rw [QF.sum_comm]
    refine sum_le fun k _ => count_le _ (fun _ => L.entry k l) fun i _ is => ⟨0, by simp [is]⟩
  · rw [QF.sum_comm]
    refine sum_le fun k _ => count_le _ ((L.choices k).getD · 0) fun l _ hl => ?_
    obtain ⟨i, hi, rfl⟩ := getElem_of_mem hl
    exact ⟨i, hi, by simp [hi]⟩

theorem length_lane (l : Nat) :
    QF.sum (L.last l + 1) (fun i => (L.turn τ (lane l i)).length) = 2 * L.last l + 1 +
      QF.sum (L.last l + 1) fun i => QF.count L.parcels fun k =>
        l ∈ L.choices k ∧ L.entry k l = i := by
  have each : ∀ i, (L.turn τ (lane l i)).length = (if i = 0 then 1 else 2) +
      QF.count L.parcels fun k => l ∈ L.choices k ∧ L.entry k l = i := fun i => by
    simp only [turn, givers, sets, length_append, length_map, ← countP_eq_length_filter,
      countP_range, decide_eq_true_eq]
    split <;> simp <;> omega
  simp only [each, QF.sum_add]
  congr 1
  induction L.last l <;> grind [QF.sum]

theorem length_round : (L.round τ).length ≤ 2 + 5 * L.parcels + 2 * L.spareDonors +
    2 * QF.sum L.lanes L.last + L.lanes + 2 * L.stretches := by
  have := L.entries_le
  have passes : ∀ p, L.givers p = [] → sets p = [] → (L.turn τ p).length = 1 := by
    simp +contextual [turn]
  have sources : ∀ k, (L.turn τ (source k)).length = (L.choices k).length - L.hand + 2 := by
    simp [turn, givers, sets, spares]
  have targets : ∀ k, (L.turn τ (target k)).length = (L.choices k).length + 2 := by
    simp [turn, givers, sets]
  simp only [round, seats, spares, flatMap_cons, flatMap_append, flatMap_assoc, flatMap_map,
    length_append, length_flatMap_range, passes first rfl rfl, passes second rfl rfl,
    passes (donor _) rfl rfl, passes (spare _ _) rfl rfl, sources, targets, length_lane,
    QF.sum_add, QF.sum_const, QF.sum_mul, Nat.mul_one, spareDonors, stretches] at this ⊢
  omega

end QF.Unheard.Layout
