import QF.Matching.Construction
import QF.Library.Flows
import QF.Library.Fixed
/-! # Theorem 4, part 1. Bipartite perfect matching reduces to the named game -/
namespace QF.Matching

def reduce (G : Graph) : Image :=
  if G.left ≠ G.right then .exactly (fixedNo {})
  else if G.left = 0 then .exactly (fixedYes {})
  else match gaps G with
    | [] => .exactly ⟨2 * G.left, {}, []⟩
    | gap :: _ =>
      ⟨game G gap, fun g => (plan G gap).Accepts {} g ∧ g.moves.length ≤ 4 * G.left * G.right + 2⟩

variable {G : Graph} {gap : Nat × Nat} {σ : Nat → Nat} {x matched : Hands} {k : Nat}

theorem sides_equal : G.HasPerfectMatching → G.left = G.right := fun ⟨matched, _, rows, cols⟩ => by
  simpa [sum_congr rows, sum_congr cols] using sum_comm (n := G.left) G.right matched

/-- For each matched pair, both players get two fingers of both suits. -/
def doubled (matched : Hands) : Hands := fun p s => 2 * matched (p / 2) (s / 2)

theorem isDeal_doubled (rows : ∀ i < k, sum k (matched i) = 1)
    (cols : ∀ j < k, sum k (matched · j) = 1) : IsDeal (2 * k) {} (doubled matched) := by
  have half : ∀ i, (2 * i + 1) / 2 = i := by omega
  unfold doubled
  refine ⟨fun p _ => ?_, fun s _ => ?_, fun p _ s _ => ?_⟩
  · simp [sum_twins, half, sum_add, sum_mul, rows (p / 2) (by omega)]
  · simp [sum_twins, half, sum_add, sum_mul, cols (s / 2) (by omega)]
  · have := rows (p / 2) (by omega) ▸ le_sum (n := k) (matched (p / 2)) (i := s / 2) (by omega)
    show 2 * _ ≤ 3; omega

/-- **A matching gives a deal.** -/
theorem world_of_matching (square : G.right = G.left) :
    G.HasPerfectMatching → (plan G gap).Solved := by
  rw [Graph.HasPerfectMatching, square]
  intro ⟨matched, edges, rows, cols⟩
  obtain ⟨rows, cols, capped⟩ := isDeal_doubled rows cols
  have none : ∀ p < 2 * G.left, ∀ s < 2 * G.left, G.edge (p / 2) (s / 2) = false →
      doubled matched p s = 0 := fun p _ s _ gap => by
    have := edges (p / 2) (by omega) (s / 2) (by omega)
    simp [gap] at this; simp [doubled, this]
  refine ⟨id, doubled matched, ⟨nofun, ⟨fun _ _ => Nat.zero_le _, rows, cols⟩, ?_⟩,
    fun p hp s hs => Nat.lt_succ_of_le (capped p hp s hs), fun p s safe => ?_⟩
  · refine Nat.le_of_eq (sum_zero fun p hp => sum_zero fun s hs => ?_)
    cases edge : G.edge (p / 2) (s / 2)
    · exact if_pos (none p hp s hs edge)
    · simp [edge]
  · obtain ⟨hp, hs, edge⟩ := of_decide_eq_true safe
    exact ⟨hp, hs, none p hp s hs edge⟩

/-- **A deal gives a matching**: the weights at each vertex sum to 8. -/
theorem matching_of_world (square : G.right = G.left) (fits : (plan G gap).Fits σ x) :
    G.HasPerfectMatching := by
  obtain ⟨matched, b⟩ := exists_matching (n := G.left) (H := 8) (by omega)
    (x := fun i j => x (2 * i) (2 * j) + x (2 * i) (2 * j + 1) +
      (x (2 * i + 1) (2 * j) + x (2 * i + 1) (2 * j + 1)))
    (fun i _ => by
      have even := fits.deal.rows (2 * i) (by simp only; omega)
      have odd := fits.deal.rows (2 * i + 1) (by simp only; omega)
      simp only [row, sum_twins, sum_add] at even odd ⊢; omega)
    (fun j _ => by
      have even := fits.deal.cols (2 * j) (by simp only; omega)
      have odd := fits.deal.cols (2 * j + 1) (by simp only; omega)
      simp only [col, sum_twins, sum_add] at even odd ⊢; omega)
  rw [Graph.HasPerfectMatching, square]
  refine ⟨matched, fun i hi j hj used => Decidable.byContradiction fun missing => ?_,
    b.rows, b.cols⟩
  have none : ∀ p s, p / 2 = i → s / 2 = j → x p s = 0 := fun p s hp hs =>
    fits.honest rfl (p := p) (s := s) (by simp only; omega) (by simp only; omega)
      (by simp [hp, hs, missing])
  have := (b.within i hi j hj).2
  repeat rw [none _ _ (by omega) (by omega)] at this
  omega

end Matching

open Matching in
theorem theorem4 : Theorem4 reduce := by
  intro G
  unfold reduce
  split
  · exact Image.exactly_correct fixedNo_legal
      (iff_of_false (fixedNo_inconsistent rfl) (mt sides_equal ‹_›))
      ⟨rfl, Nat.le_add_left .., show 1 ≤ _ by omega⟩
  have square : G.right = G.left := by omega
  split
  · exact Image.exactly_correct fixedYes_legal
      (iff_of_true fixedYes_consistent ⟨fun _ _ => 0, by omega, by omega, by omega⟩)
      ⟨rfl, Nat.le_add_left .., Nat.zero_le _⟩
  split
  next complete =>
    let same : Hands := fun i j => if j = i then 1 else 0
    have rows : ∀ i < G.left, sum G.left (same i) = 1 :=
      fun i hi => (sum_single i 1).trans (if_pos hi)
    have cols : ∀ j < G.left, sum G.left (same · j) = 1 :=
      fun j hj => (sum_congr (by simp [same, eq_comm])).trans (rows j hj)
    refine Image.exactly_correct ⟨by simp only; omega, by simp, trivial⟩
      (iff_of_true ⟨_, isDeal_doubled rows cols, trivial⟩ ?_)
      ⟨rfl, Nat.le_add_right .., Nat.zero_le _⟩
    rw [Graph.HasPerfectMatching, square]
    exact ⟨same, fun i hi j hj _ => by simpa [complete, hi, hj] using @mem_gaps G (i, j),
      rows, cols⟩
  next gap _ first =>
    have missing : gap ∈ gaps G := by simp [first]
    have correct := (valid_plan missing).correct (r := {}) (shape := fun _ => True) ⟨rfl, nofun⟩
      (fun _ _ fits _ => matching_of_world square fits) (world_of_matching square)
      fun _ _ => trivial
    refine ⟨decide_eq_true ⟨accepts_game missing, ?_⟩, fun g accepted => ?_⟩
    · rw [square]; exact Nat.le_add_right_of_le (game_short missing)
    obtain ⟨A, short⟩ := of_decide_eq_true accepted
    exact ⟨A.legal, (correct.2 g (decide_eq_true A)).2.1, A.rules, A.players ▸ Nat.le_add_right ..,
      short⟩

end QF
