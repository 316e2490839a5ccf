import QF.Library.Sums
/-! Rows and columns of a table of hands, and "deal the fingers left over in any way". -/
namespace QF

def row (n : Nat) (h : Hands) (p : Nat) : Nat := sum n (h p)
def col (n : Nat) (h : Hands) (s : Nat) : Nat := sum n (h · s)

variable {n H p s k : Nat} {h x y : Hands}

theorem row_gain (hs : s < n) (q : Nat) :
    row n (gain h p s k) q = row n h q + if q = p then k else 0 := by
  unfold row gain; by_cases e : q = p <;> simp [e, sum_add, sum_single, hs]

theorem col_gain (hp : p < n) (t : Nat) :
    col n (gain h p s k) t = col n h t + if t = s then k else 0 := by
  unfold col gain; by_cases e : t = s <;> simp [e, sum_add, sum_single, hp]

theorem gain_lose (enough : k ≤ h p s) : gain (lose h p s k) p s k = h := by
  funext q t; grind [gain, lose]

theorem row_lose (hs : s < n) (enough : k ≤ h p s) (q : Nat) :
    row n (lose h p s k) q + (if q = p then k else 0) = row n h q := by
  rw [← row_gain hs, gain_lose enough]

theorem col_lose (hp : p < n) (enough : k ≤ h p s) (t : Nat) :
    col n (lose h p s k) t + (if t = s then k else 0) = col n h t := by
  rw [← col_gain hp, gain_lose enough]

/-- `x` adds fingers to `y` until every hand and every suit has `H`. -/
structure Completes (n H : Nat) (x y : Hands) : Prop where
  above : ∀ p s, y p s ≤ x p s
  rows : ∀ p < n, row n x p = H
  cols : ∀ s < n, col n x s = H

/-- The fingers left over exactly fill the places left over. -/
theorem complete (H : Nat) (y : Hands) (rows : ∀ p < n, row n y p ≤ H)
    (cols : ∀ s < n, col n y s ≤ H) : ∃ x, Completes n H x y := by
  have total : sum n (row n y) = sum n (col n y) := sum_comm n y
  by_cases short : sum n (row n y) < sum n (fun _ => H)
  · obtain ⟨p, hp, _⟩ := exists_lt short
    obtain ⟨s, hs, _⟩ := exists_lt (total ▸ short)
    have R := @row_gain n p s 1 y hs
    have C := @col_gain n p s 1 y hp
    have : sum n (row n y) < sum n (row n (gain y p s 1)) :=
      sum_lt (fun q _ => by simp [R]) hp (by simp [R])
    obtain ⟨x, c⟩ := complete H (gain y p s 1) (by grind) (by grind)
    exact ⟨x, fun q t => Nat.le_trans (Nat.le_add_right ..) (c.above q t), c.rows, c.cols⟩
  · exact ⟨y, by simp, fun p hp => (eq_of_sum_le rows (by omega) hp).symm,
      fun s hs => (eq_of_sum_le cols (by omega) hs).symm⟩
termination_by sum n (fun _ => H) - sum n (row n y)
decreasing_by omega

/-- Nothing is added to a hand or a suit that is full already. -/
theorem Completes.same (c : Completes n H x y) (hp : p < n) (hs : s < n)
    (full : row n y p = H ∨ col n y s = H) : x p s = y p s := by
  rcases full with full | full
  · exact eq_of_sum_le (fun t _ => c.above p t) (Nat.le_of_eq ((c.rows p hp).trans full.symm)) hs
  · exact eq_of_sum_le (g := (x · s)) (fun q _ => c.above q s)
      (Nat.le_of_eq ((c.cols s hs).trans full.symm)) hp

/-- Why `p` need not end up with a full set: she has two suits, or shares one, or both she and
somebody else have a place left, so that they can swap. -/
inductive Mixes (n H : Nat) (y : Hands) (p : Nat) : Prop
  | twoSuits (s t : Nat) : s < n → t < n → s ≠ t → 0 < y p s → 0 < y p t → Mixes n H y p
  | shares (s q : Nat) : s < n → q < n → p ≠ q → 0 < y p s → 0 < y q s → Mixes n H y p
  | swaps (q : Nat) : q < n → p ≠ q → row n y p < H → row n y q < H → Mixes n H y p

/-- A full set can be broken up without making another. -/
theorem Completes.break_set (c : Completes n H x y) (two : 2 ≤ H) (hp : p < n) (hs : s < n)
    (full : H ≤ x p s) (mixes : Mixes n H y p) :
    ∃ z, Completes n H z y ∧ ∀ q < n, ∀ t < n, q = p ∨ x q t < H → z q t < H := by
  have hand : ∀ t < n, t ≠ s → x p t = 0 := fun t ht ne => by
    have : _ ≤ row n x p := two_le_sum _ ht hs ne
    have := c.rows p hp; omega
  have suit : ∀ q < n, q ≠ p → x q s = 0 := fun q hq ne => by
    have : _ ≤ col n x s := two_le_sum (x · s) hq hp ne
    have := c.cols s hs; omega
  cases mixes with
  | twoSuits a b => have := c.above p a; have := c.above p b; grind
  | shares a q => have := c.above p a; have := c.above q a; grind
  | swaps q hq ne mine hers =>
    obtain ⟨t, ht, spare⟩ := exists_lt (f := y q) (g := x q) (c.rows q hq ▸ hers :)
    have : y p s ≤ row n y p := le_sum _ hs
    have : x p s ≤ H := c.rows p hp ▸ le_sum _ hs
    have := suit q hq ne.symm
    have := hand t ht (by grind)
    have first : 1 ≤ x p s := by omega
    have second : 1 ≤ lose x p s 1 q t := by simp [lose, ne.symm]; omega
    refine ⟨gain (gain (lose (lose x p s 1) q t 1) p t 1) q s 1,
      ⟨fun a b => ?_, fun a ha => ?_, fun b hb => ?_⟩, fun a _ b hb => ?_⟩
    · have := c.above a b; grind [gain, lose]
    · have := row_lose hs first a; have := row_lose ht second a; have := c.rows a ha
      rw [row_gain hs, row_gain ht]; omega
    · have := col_lose hp first b; have := col_lose hq second b; have := c.cols b hb
      rw [col_gain hq, col_gain hp]; omega
    · have := hand b hb; grind [gain, lose]

/-- Some of the fingers, dealt so that the rest can follow with no full set. -/
structure PartialDeal (n H : Nat) (y : Hands) : Prop where
  rows : ∀ p < n, row n y p ≤ H
  cols : ∀ s < n, col n y s ≤ H
  mixes : ∀ p < n, Mixes n H y p

theorem PartialDeal.complete (d : PartialDeal n H y) (two : 2 ≤ H) :
    ∃ x, Completes n H x y ∧ ∀ p < n, ∀ s < n, x p s < H := by
  suffices ∀ k ≤ n, ∃ x, Completes n H x y ∧ ∀ p < k, ∀ s < n, x p s < H from this n (by omega)
  intro k hk
  induction k with
  | zero => exact (QF.complete H y d.rows d.cols).imp fun _ c => ⟨c, by omega⟩
  | succ k ih =>
    obtain ⟨x, c, good⟩ := ih (by omega)
    by_cases full : ∃ s < n, H ≤ x k s
    · obtain ⟨s, hs, full⟩ := full
      obtain ⟨z, c, better⟩ := c.break_set two hk hs full (d.mixes k hk)
      exact ⟨z, c, fun p _ t ht => better p (by omega) t ht (by grind)⟩
    · exact ⟨x, c, by grind⟩

end QF
