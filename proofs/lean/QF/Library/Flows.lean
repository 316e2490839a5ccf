import QF.Library.Deals
/-! # Tables within bounds

A table with all lines summing to `H` lies between `l` and `u` exactly when no count rules it out.
This is the max-flow min-cut theorem for the network of Theorem 2. The proof uses no augmenting
paths: it narrows one interval at a time, and one of its two ends can always give way. -/
namespace QF
variable {n H : Nat} {l u x : Hands} {R C : Nat → Bool}

/-- `x` lies between `l` and `u`, and its lines sum to `H`. -/
structure Between (n H : Nat) (l u x : Hands) : Prop where
  rows : ∀ p < n, row n x p = H
  cols : ∀ s < n, col n x s = H
  within : ∀ p < n, ∀ s < n, l p s ≤ x p s ∧ x p s ≤ u p s

/-- **The count refutes the bounds.** -/
theorem Between.can_fill (b : Between n H l u x) : ¬ CannotFill n H l u R C := by
  have players : sum n (fun p => if R p then H else 0) = block n x R fun _ => true :=
    sum_congr fun p hp => by cases R p <;> simp [← b.rows p hp, row]
  have suits : sum n (fun s => if C s then H else 0) = block n x (fun _ => true) C := by
    rw [block, sum_comm]; exact sum_congr fun s hs => by cases C s <;> simp [← b.cols s hs, col]
  simp only [CannotFill, players, suits, block, ← sum_add, Nat.not_lt]
  refine sum_le fun p hp => sum_le fun s hs => ?_
  have := b.within p hp s hs
  by_cases player : R p <;> by_cases suit : C s <;> simp [player, suit] <;> omega

theorem block_gain {p s : Nat} (hp : p < n) (hs : s < n) :
    block n (gain x p s 1) R C = block n x R C + if R p && C s then 1 else 0 := by
  have : block n (gain x p s 1) R C = sum n fun q => sum n fun t =>
      (if R q && C t then x q t else 0) +
      if t = s then if q = p then if R p && C s then 1 else 0 else 0 else 0 :=
    sum_congr fun q _ => sum_congr fun t _ => by grind [gain]
  simpa only [sum_add, sum_single, hp, hs, if_true, block] using this

/-- One cell's share when two counts are replaced by their union and their intersection. -/
private theorem cell_le {l u : Nat} (ordered : l ≤ u) (r r' c c' : Bool) :
    (if (r || r') && !(c || c') then u else 0) + (if (r && r') && !(c && c') then u else 0) +
      (if !r && c then l else 0) + (if !r' && c' then l else 0) ≤
    (if !(r || r') && (c || c') then l else 0) + (if !(r && r') && (c && c') then l else 0) +
      (if r && !c then u else 0) + if r' && !c' then u else 0 := by
  cases r <;> cases r' <;> cases c <;> cases c' <;> simp [ordered, Nat.add_comm]

/-- If the upper bound of a cell is needed by one count and its lower bound by another, then the
union or the intersection of the two cannot be filled. -/
theorem one_end_gives_way {p s : Nat} {R' C' : Nat → Bool} (hp : p < n) (hs : s < n)
    (ordered : ∀ p < n, ∀ s < n, l p s ≤ u p s) (wide : l p s < u p s)
    (fine : ∀ R C, ¬ CannotFill n H l u R C) (top : CannotFill n H l (lose u p s 1) R C)
    (bottom : CannotFill n H (gain l p s 1) u R' C') : False := by
  have lowered := @block_gain n (lose u p s 1) R (!C ·) p s hp hs
  rw [gain_lose (by omega)] at lowered
  have first := fine R C; have second := fine R' C'
  have union := fine (fun q => R q || R' q) (fun t => C t || C' t)
  have common := fine (fun q => R q && R' q) (fun t => C t && C' t)
  simp only [CannotFill, block_gain hp hs] at top bottom first second union common
  have inFirst : R p && !C s := Decidable.byContradiction fun h => by
    rw [if_neg h] at lowered; omega
  have inSecond : !R' p && C' s := Decidable.byContradiction fun h => by
    rw [if_neg h] at bottom; omega
  rw [if_pos inFirst] at lowered; rw [if_pos inSecond] at bottom
  have sizes : ∀ A B : Nat → Bool,
      sum n (fun i => if A i || B i then H else 0) + sum n (fun i => if A i && B i then H else 0) =
      sum n (fun i => if A i then H else 0) + sum n fun i => if B i then H else 0 := fun A B => by
    rw [← sum_add, ← sum_add]; exact sum_congr fun i _ => by cases A i <;> cases B i <;> simp
  have cells :
      block n u (fun q => R q || R' q) (fun t => !(C t || C' t)) +
      block n u (fun q => R q && R' q) (fun t => !(C t && C' t)) +
      block n l (!R ·) C + block n l (!R' ·) C' <
      block n l (fun q => !(R q || R' q)) (fun t => C t || C' t) +
      block n l (fun q => !(R q && R' q)) (fun t => C t && C' t) +
      block n u R (!C ·) + block n u R' (!C' ·) := by
    simp only [block, ← sum_add]
    refine sum_lt (fun q hq => sum_le fun t ht => cell_le (ordered q hq t ht) ..) hp
      (sum_lt (fun t ht => cell_le (ordered p hp t ht) ..) hs ?_)
    simp only [Bool.and_eq_true, Bool.not_eq_true'] at inFirst inSecond
    simpa [inFirst, inSecond] using wide
  have := sizes R R'; have := sizes C C'
  omega

/-- With nothing left to choose, the counts for one player and for one suit fix the line sums. -/
theorem between_of_equal (equal : ∀ p < n, ∀ s < n, u p s = l p s)
    (fine : ∀ R C, ¬ CannotFill n H l u R C) : Between n H l u l := by
  have rows : ∀ p < n, H ≤ row n l p := fun p hp => by
    have := fine (· = p) (fun _ => false)
    rw [CannotFill, block, sum_eq_single (f := fun _ => sum n _) p (by simp +contextual)] at this
    simpa [block, sum_single, hp, row, ← sum_congr (equal p hp)] using this
  have cols : ∀ s < n, col n l s ≤ H := fun s hs => by
    have := fine (fun _ => false) (· = s)
    have column : block n l (fun _ => !false) (· = s) = col n l s :=
      sum_congr fun p _ => by rw [sum_eq_single s (by simp +contextual)]; simp [hs]
    rw [CannotFill, column] at this
    simpa [block, sum_single, hs] using this
  have total : sum n (row n l) = sum n (col n l) := sum_comm n l
  exact ⟨fun p hp => eq_of_sum_le rows (total ▸ sum_le cols) hp,
    fun s hs => (eq_of_sum_le cols (total ▸ sum_le rows) hs).symm,
    fun p hp s hs => by have := equal p hp s hs; omega⟩

/-- **Otherwise there is a table.** -/
theorem exists_between (l u : Hands) (ordered : ∀ p < n, ∀ s < n, l p s ≤ u p s)
    (fine : ∀ R C, ¬ CannotFill n H l u R C) : ∃ x, Between n H l u x := by
  induction width : sum n (fun p => sum n fun s => u p s - l p s) using Nat.strongRecOn
    generalizing l u with | _ _ ih
  subst width
  by_cases choice : ∃ p < n, ∃ s < n, l p s < u p s
  case neg => exact ⟨l, between_of_equal (fun p hp s hs => Nat.le_antisymm
    (Nat.le_of_not_lt fun wide => choice ⟨p, hp, s, hs, wide⟩) (ordered p hp s hs)) fine⟩
  obtain ⟨p, hp, s, hs, wide⟩ := choice
  have narrow : ∀ l' u' : Hands,
      (∀ q < n, ∀ t < n, l q t ≤ l' q t ∧ l' q t ≤ u' q t ∧ u' q t ≤ u q t) →
      u' p s - l' p s < u p s - l p s → (∀ R C, ¬ CannotFill n H l' u' R C) →
      ∃ x, Between n H l u x := fun l' u' inside less fine => by
    have le : ∀ q < n, ∀ t < n, u' q t - l' q t ≤ u q t - l q t := fun q hq t ht => by
      have := inside q hq t ht; omega
    obtain ⟨x, b⟩ := ih _ (sum_lt (fun q hq => sum_le (le q hq)) hp (sum_lt (le p hp) hs less))
      l' u' (fun q hq t ht => (inside q hq t ht).2.1) fine rfl
    exact ⟨x, b.rows, b.cols, fun q hq t ht => by
      have := inside q hq t ht; have := b.within q hq t ht; omega⟩
  clear ih
  by_cases top : ∃ R C, CannotFill n H l (lose u p s 1) R C
  · obtain ⟨R, C, top⟩ := top
    exact narrow (gain l p s 1) u (by clear narrow fine top; grind [gain]) (by simp [gain]; omega)
      fun _ _ => one_end_gives_way hp hs ordered wide fine top
  · exact narrow l (lose u p s 1) (by clear narrow fine top; grind [lose]) (by simp [lose]; omega)
      fun R C cannot => top ⟨R, C, cannot⟩

/-- **Hall's theorem**, as Theorem 4 uses it: if a table's lines all have the same positive sum,
then some perfect matching uses only its positive cells. -/
theorem exists_matching (positive : 0 < H) (rows : ∀ p < n, row n x p = H)
    (cols : ∀ s < n, col n x s = H) : ∃ matched, Between n 1 (fun _ _ => 0) x matched := by
  refine exists_between _ _ (by simp) fun R C cannot => Between.can_fill (R := R) (C := C)
    (l := fun _ _ => 0) (u := fun p s => H * x p s)
    ⟨rows, cols, fun p _ s _ => ⟨Nat.zero_le _, Nat.le_mul_of_pos_left _ positive⟩⟩ ?_
  have := Nat.mul_lt_mul_of_pos_left cannot positive
  simpa only [CannotFill, block, Nat.mul_add, ← sum_mul, apply_ite (H * ·), Nat.mul_one,
    Nat.mul_zero] using this

end QF
