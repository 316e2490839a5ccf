import QF.Partition.Construction
import QF.Library.Fixed
/-! # Theorem 8. 3-partition reduces to the game with lies -/
namespace QF

def ThreePartitionLies.reduce (r : Rules) (sizes : List Nat) : Image :=
  if sizes.sum % (sizes.length / 3) ≠ 0 then .exactly (fixedNo r)
  else if sizes.length ≤ 3 then .exactly (fixedYes r)
  else (Packing.of sizes).plan.image r

namespace Packing
variable {K : Packing} {σ bin : Nat → Nat} {x : Hands}

theorem sum_seats (f : Nat → Nat) :
    sum (3 * K.m) f = sum (2 * K.m) f + sum K.m fun b => f (2 * K.m + b) := by
  rw [← sum_split]; congr 1; omega

/-- Each pair of a bin and an item that she holds makes one denial false. -/
theorem Good.lies_eq (good : K.Good) : Plan.falseAmong (3 * K.m) K.plan.denials (K.plan.held σ x) =
    sum (3 * K.m) fun s => count K.m fun b => 0 < x (2 * K.m + b) s := by
  rw [Plan.falseAmong, sum_comm]
  refine sum_congr fun s _ => ?_
  rw [sum_seats, sum_zero (n := 2 * K.m) fun p hp => by simp [Nat.not_le_of_lt hp], Nat.zero_add]
  exact sum_congr fun b _ => by rw [good.held_bin x (by omega)]; grind

/-! ## A world gives a partition -/

/-- The holders started with exactly their pieces, so the bins have `a s` of each item. -/
theorem Good.in_bins (good : K.Good) (fits : K.plan.Fits σ x) {s : Nat} (hs : s < 3 * K.m) :
    sum K.m (fun b => x (2 * K.m + b) s) = K.a s := by
  have holders : ∀ p < 2 * K.m, x p s = K.piece p s := fun p hp => by
    have shown := fun s => (good.shown_eq (σ := σ) p s).trans (if_pos hp)
    exact (fits.deal.same (by simp only; omega) hs
      (.inl ((sum_congr fun s _ => shown s).trans (good.row_pieces hp).1))).trans (shown s)
  have whole : sum (3 * K.m) (x · s) = K.H := fits.deal.cols s hs
  have := good.between s hs
  rw [sum_seats, sum_congr holders, good.col_piece hs] at whole; omega

/-- With one lie an item, all its fingers are in one bin. -/
theorem Good.no_item_is_split (good : K.Good) (fits : K.plan.Fits σ x) {s : Nat}
    (hs : s < 3 * K.m) :
    ∃ b < K.m, ∀ c < K.m, x (2 * K.m + c) s = if b = c then K.a s else 0 := by
  have somewhere : ∀ s < 3 * K.m, ∃ b < K.m, 0 < x (2 * K.m + b) s := fun s hs =>
    exists_pos (by have := good.between s hs; rw [good.in_bins fits hs]; omega)
  have once : count K.m (fun b => 0 < x (2 * K.m + b) s) = 1 :=
    eq_of_sum_le (f := fun _ => 1) (g := fun s => count K.m fun b => 0 < x (2 * K.m + b) s)
      (fun s hs => have ⟨b, hb, positive⟩ := somewhere s hs
        Nat.le_trans (by simp [positive]) (le_sum _ hb))
      (by rw [← good.lies_eq (σ := σ), sum_const, Nat.mul_one]; exact fits.lies) hs
  obtain ⟨b, hb, positive⟩ := somewhere s hs
  have others : ∀ c < K.m, c ≠ b → x (2 * K.m + c) s = 0 := fun c hc ne => by
    have := Nat.le_trans (two_le_sum _ hc hb ne) (Nat.le_of_eq once)
    rw [if_pos positive] at this; split at this <;> omega
  have all := good.in_bins fits hs
  rw [sum_eq_single b others, if_pos hb] at all
  exact ⟨b, hb, fun c hc => by have := others c hc; clear somewhere others; grind⟩

theorem Good.packs_of_world (good : K.Good) (fits : K.plan.Fits σ x) : ∃ bin, K.Packs bin := by
  obtain ⟨bin, spec⟩ := Classical.skolem.1 fun s => show ∃ b, s < 3 * K.m →
      b < K.m ∧ ∀ c < K.m, x (2 * K.m + c) s = if b = c then K.a s else 0 from
    if hs : s < 3 * K.m then (good.no_item_is_split fits hs).imp fun _ h _ => h else ⟨0, by omega⟩
  exact ⟨bin, fun s hs => (spec s hs).1, fun b hb =>
    (sum_congr fun s hs => ((spec s hs).2 b hb).symm).trans
      (fits.deal.rows (2 * K.m + b) (by simp only; omega))⟩

/-! ## A partition gives a world -/

theorem Good.world_of_packs (good : K.Good) (packs : K.Packs bin) : K.plan.Solved := by
  let x : Hands := fun p s =>
    if p < 2 * K.m then K.piece p s else if bin s = p - 2 * K.m then K.a s else 0
  have holder : ∀ p < 2 * K.m, ∀ s, x p s = K.piece p s := fun _ hp _ => if_pos hp
  have inBin : ∀ b s, x (2 * K.m + b) s = if bin s = b then K.a s else 0 := fun b s => by
    simp only [x, Nat.add_sub_cancel_left]; exact if_neg (by omega)
  refine ⟨fun _ => 0, x, ⟨by grind, ⟨fun p s => ?_, fun p hp => ?_, fun s hs => ?_⟩, ?_⟩,
    fun p _ s hs => ?_, fun p s safe => ?_⟩
  · rw [good.shown_eq]; split
    · rw [holder p ‹_›]; omega
    · omega
  · by_cases holds : p < 2 * K.m
    · exact (sum_congr fun s _ => holder p holds s).trans (good.row_pieces holds).1
    · exact (sum_congr fun s _ => if_neg holds).trans (packs.2 _ (by simp only at hp; omega))
  · have := good.between s hs
    simp only [col, sum_seats, inBin]
    rw [sum_congr fun p hp => holder p hp s, good.col_piece hs,
      sum_eq_single (bin s) fun _ _ ne => if_neg ne.symm, if_pos (packs.1 s hs), if_pos rfl]
    omega
  · rw [good.lies_eq]
    refine Nat.le_trans (sum_le (g := fun _ => 1) fun s _ => count_le 1 (fun _ => bin s)
      fun b _ positive => ⟨0, by omega, ?_⟩) (by simp)
    rw [inBin] at positive; split at positive <;> omega
  · have := good.between s hs; have := @piece_le K p s
    clear holder inBin; grind
  · obtain ⟨hp, hs, none, -⟩ := of_decide_eq_true safe
    exact ⟨by simp only; omega, hs, (holder p hp s).trans none⟩

end Packing

open Packing in
theorem theorem8 : Theorem8 ThreePartitionLies.reduce := by
  intro r plain banned sizes A triples most
  unfold ThreePartitionLies.reduce
  split
  · refine Image.exactly_correct fixedNo_legal (iff_of_false (fixedNo_inconsistent banned) ?_)
      ⟨⟨4, by omega, 0, by omega, rfl⟩, rfl, Nat.le_add_left .., show 1 ≤ _ by omega⟩
    intro ⟨bin, total, within, each⟩
    exact ‹_ ≠ 0› (by rw [sum_eq_of_weights within fun b hb => (each b hb).2, Nat.mul_mod_right])
  split
  · refine Image.exactly_correct fixedYes_legal (iff_of_true fixedYes_consistent ?_)
      ⟨⟨4, by omega, 0, by omega, rfl⟩, rfl, Nat.le_add_left .., Nat.zero_le _⟩
    refine ⟨fun _ => 0, sum sizes.length (sizes.getD · 0), by simp only; omega, fun b _ => ?_⟩
    obtain rfl : b = 0 := by omega
    simp; omega
  have proper : Proper sizes := ⟨triples, by omega, by omega⟩
  have good := proper.good
  have hand := proper.capacity_le most
  refine good.valid_plan.correct plain
    (fun _ _ fits _ => proper.packs_iff.1 (good.packs_of_world fits))
    (fun splits => (proper.packs_iff.2 splits).elim fun _ => good.world_of_packs)
    fun g accepted => ?_
  rw [← proper.items]
  have takes : 2 * (of sizes).m * (of sizes).H ≤
      8 * (3 * (of sizes).m) * A + 2 * (3 * (of sizes).m) :=
    Nat.le_trans (Nat.mul_le_mul_left _ hand) (by grind)
  refine ⟨⟨_, Nat.le_succ_of_le hand, _, Nat.le_refl _, accepted.rules⟩, accepted.namedSets nofun,
    accepted.players ▸ Nat.le_add_right ..,
    accepted.length_le ?_ (Nat.le_trans good.allTakes_le takes) (Nat.le_add_right ..)⟩
  have := good.longest_le
  rw [show (3 * (of sizes).m) ^ 2 = 3 * (3 * (of sizes).m * (of sizes).m) by grind]
  omega

end QF
