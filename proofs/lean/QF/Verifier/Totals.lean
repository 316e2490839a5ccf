import QF.Library.Sums
/-! Sums of integers over lists. -/
namespace QF.Verifier
open List (range)
variable {α β : Type} {l : List α} {f g : α → Int} {a : α}

@[specialize] def total (l : List α) (f : α → Int) : Int := l.foldl (fun t a => t + f a) 0

@[simp] theorem total_nil : total [] f = 0 := rfl

@[simp] theorem total_cons : total (a :: l) f = f a + total l f := by
  have shift (c : Int) : l.foldl (fun t a => t + f a) c = c + total l f := by
    induction l generalizing c with
    | nil => simp
    | cons b l ih => rw [total, List.foldl_cons, List.foldl_cons, ih, ih]; omega
  rw [total, List.foldl_cons, shift, Int.zero_add]

@[simp] theorem total_append {m : List α} : total (l ++ m) f = total l f + total m f := by
  induction l <;> simp [Int.add_assoc, *]

@[simp] theorem total_map {m : List β} {h : β → α} :
    total (m.map h) f = total m fun b => f (h b) := by
  induction m <;> simp [*]

@[simp] theorem total_zero : total l (fun _ => 0) = 0 := by induction l <;> simp [*]

theorem total_le (h : ∀ a ∈ l, f a ≤ g a) : total l f ≤ total l g := by
  induction l with
  | nil => simp
  | cons b l ih =>
    rw [List.forall_mem_cons] at h
    simpa using Int.add_le_add h.1 (ih h.2)

theorem total_congr (h : ∀ a ∈ l, f a = g a) : total l f = total l g :=
  Int.le_antisymm (total_le fun a ha => Int.le_of_eq (h a ha))
    (total_le fun a ha => Int.le_of_eq (h a ha).symm)

theorem total_nonneg (h : ∀ a ∈ l, 0 ≤ f a) : 0 ≤ total l f := by simpa using total_le h

theorem total_add : total l (fun a => f a + g a) = total l f + total l g := by
  induction l <;> simp only [total_nil, total_cons] <;> omega

theorem total_mul (c : Int) : total l (fun a => c * f a) = c * total l f := by
  induction l <;> simp [Int.mul_add, *]

theorem total_comm (m : List β) (f : α → β → Int) :
    total l (fun a => total m (f a)) = total m fun b => total l (f · b) := by
  induction l <;> simp [total_add, *]

theorem total_single [DecidableEq α] (distinct : l.Nodup) (a : α) (f : α → Int) :
    total l (fun b => if a = b then f b else 0) = if a ∈ l then f a else 0 := by
  induction l <;> simp_all <;> grind

/-- A sum over some members of a list, as a sum over all of it. -/
theorem total_part [DecidableEq α] {all : List α} (distinct : l.Nodup) (once : all.Nodup)
    (part : ∀ a ∈ l, a ∈ all) : total l f = total all fun a => if a ∈ l then f a else 0 := by
  rw [← total_congr fun a (ha : a ∈ l) => (total_single once a f).trans (if_pos (part a ha)),
    total_comm]
  exact total_congr fun b _ => by simpa [eq_comm] using total_single distinct b fun _ => f b

/-- If no term falls below its bound, then none rises above it by more than the sum does. -/
theorem rise_le_total (h : ∀ a ∈ l, f a ≤ g a) (ha : a ∈ l) :
    g a - f a ≤ total l g - total l f := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem ha
  have := @total_le _ before f g (by grind)
  have := @total_le _ after f g (by grind)
  simp only [total_append, total_cons]; omega

theorem term_le_total (h : ∀ a ∈ l, 0 ≤ f a) (ha : a ∈ l) : f a ≤ total l f := by
  simpa using rise_le_total h ha

theorem total_range (n : Nat) (f : Nat → Nat) : total (range n) (f ·) = sum n f := by
  induction n <;> simp [List.range_succ, sum, *]

theorem total_countP (P : α → Bool) : total l (fun a => if P a then 1 else 0) = l.countP P := by
  induction l <;> simp [List.countP_cons, *] <;> grind

theorem total_sum (f : α → Nat) : total l (f ·) = ((l.map f).sum : Nat) := by
  induction l <;> simp [*]

/-- A sum over the cells of an `n` by `n` table. -/
def overCells (n : Nat) (f : Nat → Nat → Int) : Int :=
  total (range n) fun p => total (range n) (f p)

theorem overCells_le {n : Nat} {f g : Nat → Nat → Int} (h : ∀ p < n, ∀ s < n, f p s ≤ g p s) :
    overCells n f ≤ overCells n g :=
  total_le fun p hp => total_le fun s hs => h p (by simpa using hp) s (by simpa using hs)

theorem overCells_add {n : Nat} {f g : Nat → Nat → Int} :
    overCells n (fun p s => f p s + g p s) = overCells n f + overCells n g := by
  simp [overCells, total_add]

theorem min?_getD_le {l : List Int} {a : Int} (none : Int) (ha : a ∈ l) :
    l.min?.getD none ≤ a := by
  cases found : l.min? with
  | none => simp_all
  | some m => exact (List.min?_eq_some_iff.1 found).2 a ha

/-- The least of some numbers. Any value for none would be sound, and a vast one proves most. -/
def least (l : List Int) : Int := l.min?.getD (10 ^ 100)

theorem least_le {l : List Int} {a : Int} (ha : a ∈ l) : least l ≤ a := min?_getD_le _ ha

end QF.Verifier
