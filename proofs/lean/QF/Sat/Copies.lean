import QF.Sat.Formulas
/-! # Lemma A, first half: copies of a variable

A variable with a literal in `H` clauses or more becomes a ring of copies. Copies and clauses come
in the same order as in `reductions/gadgets/occurrences.py`. -/
namespace QF.Formula
section
variable (φ : Formula) (H : Nat)

/-- None for a variable that does not occur, and one for a variable that is rare enough. -/
def copies (x : Nat) : Nat :=
  let most := max (φ.uses (2 * x)) (φ.uses (2 * x + 1))
  if most < H then min most 1 else (most + (H - 3)) / (H - 2)

/-- The new variables: an old variable, and the number of a copy. -/
def names : List (Nat × Nat) :=
  (List.range φ.variables).flatMap fun x => (List.range (φ.copies H x)).map (x, ·)

/-- Copy `c` of the literal `l`. -/
def copy (l c : Nat) : Nat := 2 * (φ.names H).idxOf (l / 2, c) + l % 2

/-- The occurrences of a literal go to its copies in rotation. -/
def rewritten (j : Nat) : List Nat :=
  (φ.clause j).map fun l => φ.copy H l (φ.seen j l % φ.copies H (l / 2))

/-- Copy `c` of `x` implies the next. -/
def link (x c : Nat) : List Nat :=
  [φ.copy H (2 * x + 1) c, φ.copy H (2 * x) ((c + 1) % φ.copies H x)]

def ring (x : Nat) : List (List Nat) :=
  if 1 < φ.copies H x then (List.range (φ.copies H x)).map (φ.link H x) else []

def withCopies : Formula :=
  ⟨(φ.names H).length, (List.range φ.clauses.length).map (φ.rewritten H) ++
    (List.range φ.variables).flatMap (φ.ring H)⟩

/-- The old literal that a new one copies, and which copy it is. -/
def original (k : Nat) : Nat := 2 * ((φ.names H).getD (k / 2) (0, 0)).1 + k % 2
def number (k : Nat) : Nat := ((φ.names H).getD (k / 2) (0, 0)).2
end

variable {φ : Formula} {H : Nat}

/-- There are enough copies of `x`, and not too many. -/
theorem copies_spec (three : 3 ≤ H) (x : Nat) :
    max (φ.uses (2 * x)) (φ.uses (2 * x + 1)) ≤
      φ.copies H x * (if 1 < φ.copies H x then H - 2 else H - 1) ∧
    (H - 2) * φ.copies H x ≤ φ.uses (2 * x) + φ.uses (2 * x + 1) + (H - 3) := by
  unfold copies
  generalize hmost : max (φ.uses (2 * x)) (φ.uses (2 * x + 1)) = most
  by_cases rare : most < H <;> simp only [rare, if_true, if_false]
  · obtain one | one : min most 1 = 0 ∨ min most 1 = 1 := by omega
    all_goals rw [one]; simp; omega
  · have := Nat.div_add_mod (most + (H - 3)) (H - 2)
    have := Nat.mod_lt (most + (H - 3)) (show 0 < H - 2 by omega)
    generalize (most + (H - 3)) / (H - 2) = r at *
    have := Nat.mul_le_mul_right r (show H - 2 ≤ H - 1 by omega)
    rw [Nat.mul_comm r]; split <;> omega

theorem uses_le (three : 3 ≤ H) (l : Nat) :
    φ.uses l ≤ φ.copies H (l / 2) * (if 1 < φ.copies H (l / 2) then H - 2 else H - 1) := by
  refine Nat.le_trans ?_ (copies_spec three (l / 2)).1
  obtain e | e : 2 * (l / 2) = l ∨ 2 * (l / 2) + 1 = l := by omega
  all_goals rw [e]; omega

theorem copies_pos (three : 3 ≤ H) {j l : Nat} (hj : j < φ.clauses.length) (hl : l ∈ φ.clause j) :
    0 < φ.copies H (l / 2) := by
  have used : 1 ≤ φ.uses l := Nat.le_trans (by simp [hl]) (le_sum _ hj)
  exact Nat.pos_of_mul_pos_right (Nat.lt_of_lt_of_le used (uses_le three l))

theorem copy_spec {l c : Nat} (hl : l < 2 * φ.variables) (hc : c < φ.copies H (l / 2)) :
    φ.copy H l c < 2 * (φ.names H).length ∧ φ.original H (φ.copy H l c) = l ∧
      φ.number H (φ.copy H l c) = c := by
  have listed : (φ.names H).idxOf (l / 2, c) < (φ.names H).length :=
    List.idxOf_lt_length_of_mem (List.mem_flatMap.2 ⟨l / 2, by simp; omega, by simpa⟩)
  have half : φ.copy H l c / 2 = (φ.names H).idxOf (l / 2, c) := by unfold copy; omega
  simp only [original, number, half, ← List.getElem_eq_getD (h := listed), List.getElem_idxOf]
  simp [copy]; omega

theorem link_spec {x c : Nat} (hx : x < φ.variables) (hc : c < φ.copies H x) :
    ∃ a b, φ.link H x c = [a, b] ∧ a < 2 * (φ.names H).length ∧ b < 2 * (φ.names H).length ∧
      φ.original H a = 2 * x + 1 ∧ φ.number H a = c ∧
      φ.original H b = 2 * x ∧ φ.number H b = (c + 1) % φ.copies H x := by
  have a := @copy_spec φ H (2 * x + 1) c (by omega) (by rwa [show (2 * x + 1) / 2 = x by omega])
  have b := @copy_spec φ H (2 * x) ((c + 1) % φ.copies H x) (by omega)
    (by rw [show 2 * x / 2 = x by omega]; exact Nat.mod_lt _ (by omega))
  exact ⟨_, _, rfl, a.1, b.1, a.2.1, a.2.2, b.2⟩

theorem rewritten_spec (three : 3 ≤ H) (valid : φ.Valid) {j k : Nat} (hj : j < φ.clauses.length)
    (hk : k ∈ φ.rewritten H j) : k < 2 * (φ.names H).length ∧ φ.original H k ∈ φ.clause j ∧
      φ.seen j (φ.original H k) % φ.copies H (φ.original H k / 2) = φ.number H k := by
  obtain ⟨l, hl, rfl⟩ := List.mem_map.1 hk
  obtain ⟨lt, original, number⟩ :=
    copy_spec (valid.lt hj hl) (Nat.mod_lt (φ.seen j l) (copies_pos three hj hl))
  rw [original, number]; exact ⟨lt, hl, rfl⟩

theorem forall_withCopies {P : List Nat → Prop} : (∀ c ∈ (φ.withCopies H).clauses, P c) ↔
    (∀ j < φ.clauses.length, P (φ.rewritten H j)) ∧
    ∀ x < φ.variables, 1 < φ.copies H x → ∀ c < φ.copies H x, P (φ.link H x c) := by
  simp only [withCopies, List.forall_mem_append, List.forall_mem_map, List.forall_mem_flatMap,
    List.mem_range]
  refine and_congr_right' (forall₂_congr fun x _ => ?_)
  unfold ring; split <;> simp [*]

theorem withCopies_valid (three : 3 ≤ H) (valid : φ.Valid) : (φ.withCopies H).Valid :=
  forall_withCopies.2 ⟨fun _ hj _ hk => (rewritten_spec three valid hj hk).1, fun _ hx _ _ hc => by
    obtain ⟨a, b, e, ha, hb, -⟩ := link_spec hx hc
    simpa [e] using ⟨ha, hb⟩⟩

/-! ## No literal is in more than `H - 1` clauses -/

theorem count_seen (l : Nat) (P : Nat → Prop) [DecidablePred P] (m : Nat) :
    count m (fun j => l ∈ φ.clause j ∧ P (φ.seen j l)) = count (φ.seen m l) P := by
  induction m with
  | zero => rfl
  | succ m ih =>
    have step : φ.seen (m + 1) l = φ.seen m l + if l ∈ φ.clause m then 1 else 0 := rfl
    by_cases h : l ∈ φ.clause m <;> simpa [step, h, count, sum] using ih

theorem rewritten_uses (three : 3 ≤ H) (valid : φ.Valid) (k : Nat) :
    count φ.clauses.length (k ∈ φ.rewritten H ·) ≤
      if 1 < φ.copies H (φ.original H k / 2) then H - 2 else H - 1 := by
  let r := φ.copies H (φ.original H k / 2)
  refine Nat.le_trans ?_ (count_le (n := φ.uses (φ.original H k)) (P := (· % r = φ.number H k)) _
    (r * · + φ.number H k) fun i hi same => ⟨i / r,
      Nat.div_lt_of_lt_mul (Nat.lt_of_lt_of_le hi (uses_le three _)),
      same ▸ (Nat.div_add_mod i r).symm⟩)
  rw [uses, ← count_seen]
  refine sum_le fun j hj => ?_
  split
  · rw [if_pos (rewritten_spec three valid hj ‹_›).2]; omega
  · omega

theorem ring_uses {x : Nat} (hx : x < φ.variables) (k : Nat) : (φ.ring H x).countP (k ∈ ·) ≤
    if x = φ.original H k / 2 then if 1 < φ.copies H (φ.original H k / 2) then 1 else 0 else 0 := by
  unfold ring; split
  case isFalse => simp
  rw [List.countP_map, countP_range]
  refine count_le _ (fun _ => if φ.original H k % 2 = 1 then φ.number H k
    else if φ.number H k = 0 then φ.copies H x - 1 else φ.number H k - 1) fun c hc mem => ⟨0, ?_⟩
  obtain ⟨a, b, e, -, -, spec⟩ := link_spec hx hc
  have : k = a ∨ k = b := by simpa [e] using mem
  have same : φ.original H k / 2 = x := by rcases this with rfl | rfl <;> omega
  rw [succ_mod hc] at spec
  rw [same]; clear mem e; grind

theorem withCopies_uses (three : 3 ≤ H) (valid : φ.Valid) (k : Nat) :
    (φ.withCopies H).uses k ≤ H - 1 := by
  have old := rewritten_uses three valid k
  have new := sum_le fun x hx => @ring_uses φ H x hx k
  rw [sum_single] at new
  simp only [uses_eq, withCopies, List.countP_append, List.countP_map, countP_range,
    countP_flatMap_range, Function.comp, decide_eq_true_eq]
  grind

/-! ## The answer is kept -/

theorem withCopies_satisfiable (three : 3 ≤ H) (valid : φ.Valid) :
    φ.Satisfiable → (φ.withCopies H).Satisfiable := by
  intro ⟨a, sat⟩
  let b i := a ((φ.names H).getD i (0, 0)).1
  have same : ∀ k, Holds b k ↔ Holds a (φ.original H k) := fun k => by
    simp only [Holds, b, original, Nat.mul_add_div Nat.two_pos, Nat.mul_add_mod, Nat.mod_mod,
      show k % 2 / 2 = 0 by omega, Nat.add_zero]
  refine ⟨b, forall_withCopies.2 ⟨fun j hj => ?_, fun x hx _ c hc => ?_⟩⟩
  · obtain ⟨l, hl, holds⟩ := φ.forall_clauses.1 sat j hj
    refine ⟨_, List.mem_map_of_mem hl, (same _).2 ?_⟩
    rwa [(copy_spec (valid.lt hj hl) (Nat.mod_lt _ (copies_pos three hj hl))).2.1]
  · obtain ⟨neg, pos, e, -, -, isNeg, -, isPos, -⟩ := link_spec hx hc
    cases value : a x
    · exact ⟨neg, by simp [e], (same _).2 (by simp [isNeg, Holds, Nat.mul_add_div, value])⟩
    · exact ⟨pos, by simp [e], (same _).2 (by simp [isPos, Holds, value])⟩

/-- In a ring of implications, everything implies everything. -/
theorem ring_equal {r : Nat} {T : Nat → Prop} (step : ∀ c < r, T c → T ((c + 1) % r)) {c d : Nat}
    (hc : c < r) (hd : d < r) (start : T c) : T d := by
  have around : ∀ k, T ((c + k) % r) := fun k => by
    induction k with
    | zero => rwa [Nat.add_zero, Nat.mod_eq_of_lt hc]
    | succ k ih => simpa [Nat.add_assoc] using step _ (Nat.mod_lt _ (by omega)) ih
  have := around (r + d - c)
  rwa [show c + (r + d - c) = r + d by omega, Nat.add_mod_left, Nat.mod_eq_of_lt hd] at this

theorem satisfiable_of_withCopies (three : 3 ≤ H) (valid : φ.Valid) :
    (φ.withCopies H).Satisfiable → φ.Satisfiable := by
  intro ⟨b, sat⟩
  obtain ⟨old, links⟩ := forall_withCopies.1 sat
  let value x c := b ((φ.names H).idxOf (x, c))
  have holds : ∀ l c, Holds b (φ.copy H l c) ↔ Holds (value · c) l := fun l c => by
    simp only [Holds, value, copy, Nat.mul_add_div Nat.two_pos, Nat.mul_add_mod, Nat.mod_mod,
      show l % 2 / 2 = 0 by omega, Nat.add_zero]
  have step : ∀ x < φ.variables, ∀ c < φ.copies H x,
      value x c → value x ((c + 1) % φ.copies H x) := fun x hx c hc isTrue => by
    by_cases several : 1 < φ.copies H x
    · obtain ⟨k, hk, h⟩ := links x hx several c hc
      simp only [link, List.mem_cons, List.not_mem_nil, or_false] at hk
      rcases hk with rfl | rfl <;> have := (holds _ _).1 h
      · simp [Holds, Nat.mul_add_div, isTrue] at this
      · simpa [Holds] using this
    · rwa [succ_mod hc, if_neg (by omega), show 0 = c by omega]
  refine ⟨(value · 0), φ.forall_clauses.2 fun j hj => ?_⟩
  obtain ⟨_, hk, h⟩ := old j hj
  obtain ⟨l, hl, rfl⟩ := List.mem_map.1 hk
  have some := copies_pos three hj hl
  have step := step (l / 2) (by have := valid.lt hj hl; omega)
  have used := Nat.mod_lt (φ.seen j l) some
  exact ⟨l, hl, Iff.trans ⟨ring_equal step some used, ring_equal step used some⟩ ((holds _ _).1 h)⟩

/-! ## The size -/

theorem length_names : (φ.names H).length = sum φ.variables (φ.copies H) := by
  simp only [names, length_flatMap_range, List.length_map, List.length_range]

theorem withCopies_variables (three : 3 ≤ H) : (φ.withCopies H).variables ≤
    (φ.clauses.flatten.length + (H - 3) * φ.variables) / (H - 2) := by
  have pairs : ∀ n, sum n (fun x => φ.uses (2 * x) + φ.uses (2 * x + 1)) = sum (2 * n) φ.uses :=
    fun n => by induction n <;> simp only [Nat.mul_succ, sum, Nat.add_assoc, *]
  have each := sum_le (n := φ.variables) fun x _ => (copies_spec (φ := φ) three x).2
  rw [sum_mul, sum_add, pairs, sum_const, ← length_names] at each
  have := φ.sum_uses (2 * φ.variables)
  rw [Nat.le_div_iff_mul_le (by omega), withCopies, Nat.mul_comm, Nat.mul_comm (H - 3)]
  simp only; omega

theorem withCopies_clauses :
    (φ.withCopies H).clauses.length ≤ φ.clauses.length + (φ.withCopies H).variables := by
  simp only [withCopies, List.length_append, List.length_map, List.length_range, length_names,
    length_flatMap_range, Nat.add_le_add_iff_left]
  exact sum_le fun x _ => by unfold ring; split <;> simp

end QF.Formula
