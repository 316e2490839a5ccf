import QF.CellBounds
import QF.Library.Flows
/-! # Theorem 2. A named game has a deal or a counting argument -/
namespace QF

theorem theorem2 : Theorem2 := by
  intro g legal honest shown l u
  have named : ∀ m ∈ g.moves, m.Named g.players :=
    fun m hm => ⟨legal.inRange m hm, fun p same => shown p (same ▸ hm)⟩
  have world : ∀ x, g.World x ↔ IsDeal g.players g.rules x ∧
      ∀ p < g.players, ∀ s < g.players, l p s ≤ x p s ∧ x p s ≤ u p s :=
    fun x => and_congr_right fun deal => honest ▸ plays_iff_within named deal
  constructor
  · refine fun inconsistent => Classical.byContradiction fun none => inconsistent ?_
    have ordered : ∀ p < g.players, ∀ s < g.players, 0 ≤ l p s ∧ l p s ≤ u p s :=
      fun p hp s hs =>
        ⟨lower_nonneg .., Int.not_lt.1 fun empty => none (.inl ⟨p, hp, s, hs, empty⟩)⟩
    obtain ⟨x, b⟩ := exists_between _ _ (fun p hp s hs => Int.toNat_le_toNat (ordered p hp s hs).2)
      fun R C cannot => none (.inr ⟨R, C, cannot⟩)
    have within : ∀ p < g.players, ∀ s < g.players, l p s ≤ x p s ∧ x p s ≤ u p s :=
      fun p hp s hs => by have := ordered p hp s hs; have := b.within p hp s hs; omega
    exact ⟨x, (world x).2 ⟨⟨b.rows, b.cols, fun p hp s hs =>
      Int.ofNat_le.1 (Int.le_trans (within p hp s hs).2 (upper_le ..))⟩, within⟩⟩
  · intro refuted ⟨x, hx⟩
    obtain ⟨deal, within⟩ := (world x).1 hx
    rcases refuted with ⟨p, hp, s, hs, empty⟩ | ⟨R, C, cannot⟩
    · have := within p hp s hs; omega
    · exact Between.can_fill ⟨deal.1, deal.2.1, fun p hp s hs => by
        have := within p hp s hs; omega⟩ cannot

end QF
