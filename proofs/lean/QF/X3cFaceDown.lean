import QF.Cover.Construction
/-! # Theorem 6. Exact cover by 3-sets reduces to the face-down game -/
namespace QF.X3cFaceDown
variable {F : Family} {σ : Nat → Nat} {x : Hands}

/-- A set is used if its chooser lays down the decoy. -/
def used (σ : Nat → Nat) (j : Nat) : Bool := σ j ≠ j

/-- One finger of each used set for each of its elements. -/
def covering (F : Family) (σ : Nat → Nat) : Hands := fun p s =>
  if 2 * F.sets.length ≤ p ∧ s < F.sets.length ∧ used σ s ∧ p - 2 * F.sets.length ∈ F.set s
  then 1 else 0

theorem row_covering (p : Nat) : row (plan F).n (covering F σ) p =
    if 2 * F.sets.length ≤ p then F.covers (used σ) (p - 2 * F.sets.length) else 0 := by
  split
  · rw [row, sum_window 0 F.sets.length (by grind) (by grind [covering])]
    exact sum_congr (by grind [covering])
  · exact sum_zero (by grind [covering])

theorem Padded.col_covering (padded : Padded F) (s : Nat) :
    col (plan F).n (covering F σ) s = if s < F.sets.length ∧ used σ s then 3 else 0 := by
  split
  · rw [col, sum_window (2 * F.sets.length) F.elements (by grind) (by grind [covering]),
      ← padded.valid.members (j := s) (by omega)]
    exact sum_congr fun e _ => by simp only [covering, Nat.add_sub_cancel_left]; grind
  · exact sum_zero (by grind [covering])

/-! ## A world gives a cover -/

theorem Padded.chooses (padded : Padded F) (fits : (plan F).Fits σ x) (no_set : (plan F).NoSet x) :
    Chooses F σ := by
  intro j hj
  have := padded.two
  have := fits.faceDown_taken (t := j) (by grind) (by grind) (if_pos hj)
    (no_set j (by grind) _ (fits.suits j (by grind)))
  grind

/-- Those who are not elements deny or lack the sets, and an element has room for one finger. -/
theorem Padded.set_le (padded : Padded F) (fits : (plan F).Fits σ x) (own : Chooses F σ)
    {p j : Nat} (hp : p < (plan F).n) (hj : j < F.sets.length) : x p j ≤ (plan F).shown σ p j +
      if 2 * F.sets.length ≤ p ∧ p - 2 * F.sets.length ∈ F.set j then 1 else 0 := by
  have suit : j < (plan F).n := by grind
  by_cases chooser : p < F.sets.length
  · have := fits.deal.same hp suit (.inl ((padded.row_shown own hp).trans (if_pos chooser))); omega
  split
  · have : _ ≤ row (plan F).n x p := two_le_sum (x p) hp suit (by omega)
    have : row (plan F).n x p = 4 := fits.deal.rows p hp
    have : 3 ≤ (plan F).shown σ p p := by rw [padded.shown_eq own]; grind [gift]
    have := fits.deal.above p p; omega
  · have := fits.honest rfl hp suit (by grind)
    unfold Plan.held at this; omega

/-- The fingers of a set that no turn shows lie with all its elements, or there are none. -/
theorem Padded.set_eq (padded : Padded F) (fits : (plan F).Fits σ x) (own : Chooses F σ)
    {p j : Nat} (hp : p < (plan F).n) (hj : j < F.sets.length) :
    x p j = (plan F).shown σ p j + covering F σ p j := by
  have suit : j < (plan F).n := by grind
  have shown := padded.col_shown own suit
  rw [if_neg (by omega), if_pos hj] at shown
  by_cases unused : σ j = j
  · simpa [covering, used, unused] using fits.deal.same hp suit (.inr (shown.trans (if_pos unused)))
  refine (eq_of_sum_le (f := (x · j)) (g := fun p => (plan F).shown σ p j + covering F σ p j)
    (fun q hq => by simpa [covering, used, unused, hj] using padded.set_le fits own hq hj)
    ?_ hp).symm
  have whole : col (plan F).n x j = 4 := fits.deal.cols j suit
  rw [sum_add, ← col, ← col, ← col, whole, shown, padded.col_covering]
  simp [used, unused, hj]

theorem Padded.cover_of_world (padded : Padded F) (fits : (plan F).Fits σ x)
    (no_set : (plan F).NoSet x) : F.HasCover := by
  have own := padded.chooses fits no_set
  have := padded.two
  refine Family.hasCover_iff.2 ⟨used σ, fun e he => ?_⟩
  obtain ⟨p, seat⟩ : ∃ p, p = 2 * F.sets.length + e := ⟨_, rfl⟩
  have hp : p < (plan F).n := by grind
  have hand : ∀ s < (plan F).n, x p s = (plan F).shown σ p s + covering F σ p s := fun s hs => by
    by_cases isSet : s < F.sets.length
    · exact padded.set_eq fits own hp isSet
    rw [show covering F σ p s = 0 by simp [covering, isSet]]
    have := fits.deal.above p s
    by_cases own_suit : s = p
    · have : x p s < 4 := no_set p hp s hs
      have : 3 ≤ (plan F).shown σ p s := by rw [padded.shown_eq own]; grind [gift]
      omega
    · have := fits.honest rfl hp hs (by grind)
      unfold Plan.held at this; omega
  have whole : sum (plan F).n (x p) = 4 := fits.deal.rows p hp
  rw [sum_congr hand, sum_add, ← row, ← row, padded.row_shown own hp, row_covering, seat,
    Nat.add_sub_cancel_left, if_neg (by omega), if_neg (by omega), if_pos (by omega)] at whole
  omega

/-! ## A cover gives a world -/

theorem Padded.world_of_choice (padded : Padded F) (own : Chooses F σ)
    (exist : σ F.sets.length < (plan F).n) (once : ∀ e < F.elements, F.covers (used σ) e = 1) :
    (plan F).Solved := by
  have two := padded.two
  let y : Hands := fun p s => (plan F).shown σ p s + covering F σ p s
  have rows : ∀ p < (plan F).n,
      row (plan F).n y p = if F.sets.length ≤ p ∧ p < 2 * F.sets.length then 1 else 4 :=
    fun p hp => by
      have := once (p - 2 * F.sets.length)
      rw [row, sum_add, ← row, ← row, padded.row_shown own hp, row_covering]; grind
  have cols : ∀ s < (plan F).n,
      col (plan F).n y s ≤ 4 ∧ (s < F.sets.length → col (plan F).n y s = 4) :=
    fun s hs => by
      rw [col, sum_add, ← col, ← col, padded.col_shown own hs, padded.col_covering]; grind [used]
  have gives : ∀ p < (plan F).n, gift F.sets.length p < (plan F).n ∧
      y p (gift F.sets.length p) = if p < 2 * F.sets.length then 1 else 3 := fun p hp => by
    have := own p
    simp only [y, padded.shown_eq own, covering]; clear rows cols; grind (splits := 20) [gift]
  refine padded.valid_plan.solved (σ := σ) (y := y) (fun t _ => by have := own t; grind)
    ⟨fun p hp => by rw [rows p hp]; grind, fun s hs => (cols s hs).1, fun p hp => ?_⟩
    (fun _ _ => Nat.le_add_right ..) (fun p hp s hs _ => ?_) (fun p s safe => ?_) ?_
  · by_cases donor : F.sets.length ≤ p ∧ p < 2 * F.sets.length
    · obtain ⟨q, _⟩ : ∃ q, q ≠ p ∧ F.sets.length ≤ q ∧ q < 2 * F.sets.length :=
        ⟨if p = F.sets.length then p + 1 else F.sets.length, by split <;> omega⟩
      have hq : q < (plan F).n := by simp only; omega
      exact .swaps q hq (by omega) (by simp [rows p hp, donor]) (by rw [rows q hq]; grind)
    -- Her hand is full, and not only of her gift.
    obtain ⟨hg, some⟩ := gives p hp
    obtain ⟨s, hs, more⟩ := exists_lt (n := (plan F).n) (g := y p)
      (f := fun s => if s = gift F.sets.length p then 3 else 0)
      (by rw [sum_single, ← row, rows p hp, if_pos hg, if_neg donor]; omega)
    clear rows cols gives
    exact .twoSuits s _ hs hg (by grind) (by omega) (by grind)
  · have := rows p hp; have := (cols s hs).2; clear rows cols gives; grind
  · obtain ⟨element, hp, rfl⟩ := of_decide_eq_true safe
    refine ⟨hp, by simp only; omega, ?_, (rows p hp).trans (if_neg (by omega))⟩
    simp only [y, padded.shown_eq own, covering]; clear rows cols gives; grind [gift]
  · refine Nat.le_of_eq (sum_zero fun p _ => sum_zero fun s _ => ?_)
    have := padded.kept_eq (σ := σ) (p := p) (s := s)
    simp only [Plan.held, y, Nat.add_sub_cancel_left, covering]; clear rows cols gives; grind

theorem Padded.world_of_cover (padded : Padded F) (cover : F.HasCover) : (plan F).Solved := by
  have := padded.two
  obtain ⟨cover, once⟩ := Family.hasCover_iff.1 cover
  refine padded.world_of_choice
    (σ := fun j => if j < F.sets.length ∧ cover j then F.sets.length + j else j)
    (fun j _ => by grind) (by grind) fun e he => once e he ▸ sum_congr fun j hj => ?_
  grind [used]

end X3cFaceDown

open X3cFaceDown Family in
theorem theorem6 : Theorem6 reduce := by
  intro r plain banned F valid
  obtain ⟨_, _⟩ := F.pad_size
  obtain ⟨_, _⟩ := F.pad.pad_size
  have padded : Padded F.pad.pad := ⟨pad_valid (pad_valid valid), by omega⟩
  have same := (pad_hasCover (pad_valid valid)).trans (pad_hasCover valid)
  refine padded.valid_plan.correct plain
    (fun _ _ fits no_set => same.1 (padded.cover_of_world fits (no_set banned)))
    (fun cover => padded.world_of_cover (same.2 cover)) fun g A =>
    ⟨A.rules, ?_, A.namedSets (by grind), by rw [A.players]; simp only; omega, ?_⟩
  · exact A.faceDownSets ▸ count_le _ id fun t _ _ => ⟨t, by grind, rfl⟩
  · refine A.length_le (Nat.le_trans padded.longest_le ?_) (by rw [allTakes_eq]; omega)
      (by simp only; omega)
    exact Nat.add_le_add (Nat.pow_le_pow_left (by omega) 2) (by omega)

end QF
