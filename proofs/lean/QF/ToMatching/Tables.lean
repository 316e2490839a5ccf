import QF.ToMatching.Network
/-! # The perfect matchings of the graph, and the tables that fit its places -/
namespace QF.ToMatching
variable {n : Nat} {a b : Nat → Nat} {c y : Hands}

/-- `y` has the line sums `a` and `b`, and no cell has more than its places. -/
structure Fits (n : Nat) (a b : Nat → Nat) (c y : Hands) : Prop where
  rows : ∀ p < n, sum n (y p) = a p
  columns : ∀ s < n, sum n (y · s) = b s
  within : ∀ p < n, ∀ s < n, y p s ≤ c p s

/-- Along a line, the first `y i` places of each cell take the next free fingers. This is 1 if
place `k` of cell `i` takes finger `j`. -/
def takes (y : Nat → Nat) (i k j : Nat) : Nat := if k < y i ∧ j = sum i y + k then 1 else 0

theorem finger_taken_once {c y : Nat → Nat} (within : ∀ i < n, y i ≤ c i) (j : Nat) :
    (sum n fun i => sum (c i) fun k => takes y i k j) = if j < sum n y then 1 else 0 := by
  have cell (i places : Nat) : (sum places fun k => takes y i k j) =
      if sum i y ≤ j ∧ j < sum i y + min (y i) places then 1 else 0 := by
    induction places with
    | zero => rw [if_neg (by omega)]; rfl
    | succ places ih => rw [sum, ih, takes]; grind
  induction n with
  | zero => rfl
  | succ n ih =>
    have := within n (by omega)
    rw [sum, ih fun i hi => within i (by omega), cell, sum]; grind

theorem place_takes_one {y : Nat → Nat} {i : Nat} (hi : i < n) (k : Nat) :
    sum (sum n y) (takes y i k) = if k < y i then 1 else 0 := by
  have : sum i y + y i ≤ sum n y := sum_mono y hi
  rw [sum_eq_single (sum i y + k) fun j _ ne => by simp [takes, ne], takes]; grind

/-- The first `y p s` places of a cell are matched to fingers, and each other place to itself. -/
def matchingOf (y : Hands) (v w : Vertex) : Nat :=
  if joined v w then
    match v, w with
    | .finger _ j, .place p s k => takes (y p) s k j
    | .place p s k, .finger _ j => takes (y · s) p k j
    | .place p s k, .place .. => if k < y p s then 0 else 1
    | .finger .., .finger .. => 0
  else 0

/-- **A deal gives a matching.** -/
theorem deal_gives_matching (fits : Fits n a b c y) : (network n a b c).HasPerfectMatching := by
  have edges : OnEdges joined (matchingOf y) := fun v w apart => by simp [matchingOf, apart]
  refine (hasPerfectMatching_graphOn side_distinct side_distinct).2 ⟨_, edges,
    forall_side.2 ⟨fun p hp j hj => ?_, fun p hp s hs k hk => ?_⟩,
    forall_side.2 ⟨fun s hs j hj => ?_, fun p hp s hs k hk => ?_⟩⟩
  · rw [at_player edges hp]
    simp [matchingOf, joined, finger_taken_once (fits.within p hp), fits.rows p hp, hj]
  · rw [at_left_place edges hp hs hk, ← fits.columns s hs]
    by_cases taken : k < y p s <;> simp [matchingOf, joined, place_takes_one hp, taken]
  · rw [at_suit edges hs]
    simp [matchingOf, joined, finger_taken_once fun p hp => fits.within p hp s hs,
      fits.columns s hs, hj]
  · rw [at_right_place edges hp hs hk, ← fits.rows p hp]
    by_cases taken : k < y p s <;> simp [matchingOf, joined, place_takes_one hs, taken]

/-- If each finger of a line is matched to one of its places, then that many places are taken. -/
theorem count_taken {fingers : Nat} {c : Nat → Nat} {empty : Hands} {m : Nat → Hands}
    (finger : ∀ j < fingers, (sum n fun i => sum (c i) fun k => m i k j) = 1)
    (place : ∀ i < n, ∀ k < c i, sum fingers (m i k) + empty i k = 1) :
    (sum n fun i => sum (c i) fun k => 1 - empty i k) = fingers :=
  calc (sum n fun i => sum (c i) fun k => 1 - empty i k)
    _ = sum n fun i => sum fingers fun j => sum (c i) fun k => m i k j := sum_congr fun i hi => by
      rw [← sum_comm]; exact sum_congr fun k hk => by have := place i hi k hk; omega
    _ = fingers := by rw [sum_comm, sum_congr finger]; simp

/-- **A matching gives a deal.** Count the places that are not matched to themselves. -/
theorem matching_gives_deal (perfect : (network n a b c).HasPerfectMatching) :
    ∃ y, Fits n a b c y := by
  obtain ⟨m, edges, left, right⟩ :=
    (hasPerfectMatching_graphOn side_distinct side_distinct).1 perfect
  obtain ⟨players, leftPlaces⟩ := forall_side.1 left
  obtain ⟨suits, rightPlaces⟩ := forall_side.1 right
  refine ⟨fun p s => sum (c p s) fun k => 1 - m (.place p s k) (.place p s k),
    fun p hp => ?_, fun s hs => ?_, fun p _ s _ => ?_⟩
  · exact count_taken (fun j hj => (at_player edges hp j).symm.trans (players p hp j hj))
      fun s hs k hk => (at_right_place edges hp hs hk).symm.trans (rightPlaces p hp s hs k hk)
  · exact count_taken (fun j hj => (at_suit edges hs j).symm.trans (suits s hs j hj))
      fun p hp k hk => (at_left_place edges hp hs hk).symm.trans (leftPlaces p hp s hs k hk)
  · simpa using sum_le_mul (c p s).le_refl fun _ _ => Nat.sub_le 1 _

end QF.ToMatching
