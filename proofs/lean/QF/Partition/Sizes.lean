import QF.Library.Sums
/-! # Preparing the sizes of Theorem 8

Adding one number to every size puts them all strictly between a quarter and a half of a bin, and
keeps the answer. -/
namespace QF

/-- `3 * m` items of sizes `a i`, for `m` bins of capacity `H`. -/
structure Packing where
  m : Nat
  H : Nat
  a : Nat → Nat

namespace Packing

structure Good (K : Packing) : Prop where
  two : 2 ≤ K.m
  between : ∀ i < 3 * K.m, K.H < 4 * K.a i ∧ 2 * K.a i < K.H
  total : sum (3 * K.m) K.a = K.m * K.H

/-- The sum of `size` over the items in bin `b`. -/
def weight (n : Nat) (size bin : Nat → Nat) (b : Nat) : Nat :=
  sum n fun i => if bin i = b then size i else 0

/-- Whole items fill every bin exactly. -/
def Packs (K : Packing) (bin : Nat → Nat) : Prop :=
  (∀ i < 3 * K.m, bin i < K.m) ∧ ∀ b < K.m, weight (3 * K.m) K.a bin b = K.H

/-- Sizes that fill a bin are exactly three in number. -/
theorem Good.three_items {K : Packing} (good : K.Good) {bin : Nat → Nat} {b : Nat}
    (full : weight (3 * K.m) K.a bin b = K.H) : count (3 * K.m) (bin · = b) = 3 := by
  have large : (K.H + 1) * count (3 * K.m) (bin · = b) ≤ 4 * weight (3 * K.m) K.a bin b := by
    rw [weight, ← sum_mul, ← sum_mul]
    exact sum_le fun i hi => by have := good.between i hi; split <;> omega
  have small : 2 * weight (3 * K.m) K.a bin b ≤ (K.H - 1) * count (3 * K.m) (bin · = b) := by
    rw [weight, ← sum_mul, ← sum_mul]
    exact sum_le fun i hi => by have := good.between i hi; split <;> omega
  have := good.between 0 (by have := good.two; omega)
  have := @Nat.mul_le_mul_left 4 (count (3 * K.m) (bin · = b)) (K.H + 1)
  have := @Nat.mul_le_mul_left (count (3 * K.m) (bin · = b)) 2 (K.H - 1)
  omega

section
variable (sizes : List Nat)

def target : Nat := sizes.sum / (sizes.length / 3)

def shift : Int :=
  max (target sizes - 4 * (sizes.min?.getD 0 : Nat) : Int)
    (2 * (sizes.max?.getD 0 : Nat) - target sizes) + 1

def of : Packing :=
  ⟨sizes.length / 3, (target sizes + 3 * shift sizes).toNat,
    fun i => ((sizes.getD i 0 : Nat) + shift sizes).toNat⟩

/-- Two triples or more, with a whole sum each. -/
structure Proper : Prop where
  triples : 3 ∣ sizes.length
  two : 2 ≤ sizes.length / 3
  whole : sizes.sum % (sizes.length / 3) = 0
end

variable {sizes : List Nat}

theorem sum_sizes : sum sizes.length (sizes.getD · 0) = sizes.sum := by
  simpa using (sum_map sizes 0 id).symm

/-- The bins share the total. -/
theorem sum_eq_of_weights {bin : Nat → Nat} {m total : Nat} (within : ∀ i < sizes.length, bin i < m)
    (each : ∀ b < m, weight sizes.length (sizes.getD · 0) bin b = total) :
    sizes.sum = m * total := by
  rw [← sum_const, ← sum_congr each, ← sum_sizes]
  refine (sum_congr fun i hi => ?_).trans (sum_comm _ _)
  rw [sum_eq_single (bin i) fun _ _ ne => if_neg ne.symm, if_pos (within i hi), if_pos rfl]

theorem shifted {i : Nat} (hi : i < sizes.length) :
    ((of sizes).a i : Int) = (sizes.getD i 0 : Nat) + shift sizes ∧
    ((of sizes).H : Int) = target sizes + 3 * shift sizes ∧
    (of sizes).H < 4 * (of sizes).a i ∧ 2 * (of sizes).a i < (of sizes).H := by
  have mem : sizes.getD i 0 ∈ sizes := by simp [hi]
  have := List.le_max?_getD_of_mem (k := 0) mem
  have := List.min?_getD_le_of_mem (k := 0) mem
  simp only [of, shift]; omega

theorem weight_shifted (bin : Nat → Nat) (b : Nat) {n : Nat} (hn : n ≤ sizes.length) :
    (weight n (of sizes).a bin b : Int) =
      weight n (sizes.getD · 0) bin b + shift sizes * count n (bin · = b) := by
  induction n with
  | zero => simp [weight, count, sum]
  | succ n ih =>
    have := ih (by omega); have := (shifted hn).1
    simp only [weight, count, sum, Int.natCast_add, Int.mul_add] at *
    split <;> simp only [Int.natCast_one, Int.natCast_zero] <;> omega

theorem Proper.items (proper : Proper sizes) : 3 * (of sizes).m = sizes.length :=
  Nat.mul_div_cancel' proper.triples

theorem Proper.sum_eq (proper : Proper sizes) : sizes.sum = (of sizes).m * target sizes :=
  (Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero proper.whole)).symm

theorem Proper.capacity (proper : Proper sizes) :
    ((of sizes).H : Int) = target sizes + 3 * shift sizes :=
  (shifted (i := 0) (by have := proper.two; omega)).2.1

theorem Proper.good (proper : Proper sizes) : (of sizes).Good := by
  refine ⟨proper.two, fun i hi => (shifted (proper.items ▸ hi)).2.2, Int.natCast_inj.1 ?_⟩
  have all := weight_shifted (sizes := sizes) (fun _ => 0) 0 (Nat.le_refl _)
  simp only [weight, count, if_true, sum_const, sum_sizes] at all
  rw [proper.sum_eq, ← proper.items] at all
  rw [all, Int.natCast_mul _ (of sizes).H, proper.capacity]; grind

/-- The shift keeps the answer. -/
theorem Proper.packs_iff (proper : Proper sizes) :
    (∃ bin, (of sizes).Packs bin) ↔ SplitsIntoTriples sizes := by
  have shift := fun bin b => weight_shifted (sizes := sizes) bin b (Nat.le_refl _)
  have capacity := proper.capacity
  refine exists_congr fun bin => ⟨fun ⟨within, full⟩ => ?_, fun ⟨total, within, each⟩ => ?_⟩
  · refine ⟨target sizes, fun i hi => within i (proper.items.symm ▸ hi), fun b hb => ?_⟩
    have three := proper.good.three_items (full b hb)
    have full := full b hb; have shift := shift bin b
    rw [proper.items] at three full; rw [three, full] at shift
    exact ⟨three, show weight _ (sizes.getD · 0) bin b = _ by omega⟩
  · have same : total = target sizes := Nat.eq_of_mul_eq_mul_left (by have := proper.two; omega) <|
      (sum_eq_of_weights within fun b hb => (each b hb).2).symm.trans proper.sum_eq
    rw [Packs, proper.items]
    refine ⟨within, fun b hb => ?_⟩
    have : weight _ (sizes.getD · 0) bin b = total := (each b hb).2
    have shift := shift bin b
    rw [count, (each b hb).1] at shift; omega

theorem Proper.capacity_le (proper : Proper sizes) {A : Nat} (most : ∀ a ∈ sizes, a ≤ A) :
    (of sizes).H ≤ 12 * A + 3 := by
  have largest : sizes.max?.getD 0 ≤ A := by
    cases h : sizes.max? with
    | none => simp
    | some a => exact most a (List.max?_mem h)
  have : target sizes ≤ 3 * A := Nat.div_le_of_le_mul <| by
    rw [← Nat.mul_assoc, Nat.div_mul_cancel proper.triples, ← sum_sizes, ← sum_const]
    exact sum_le fun i hi => most _ (by simp [hi])
  simp only [of, shift]; omega

end Packing
end QF
