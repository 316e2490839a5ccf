import QF.Library.Sums
/-! First facts about legality and play. Both can be run, slowly, just as they are defined. -/
namespace QF
variable {n k : Nat} {r : Rules} {h : Hands} {ms : List Move}

instance (t : Table) (m : Move) : Decidable (t.Allows n r m) := by
  cases m <;> unfold Table.Allows <;> infer_instance

instance decidableAllowsAll (t : Table) : (ms : List Move) → Decidable (t.AllowsAll n r ms)
  | [] => isTrue trivial
  | m :: ms =>
    if ok : t.Allows n r m then
      have := decidableAllowsAll (t.after n r m) ms
      decidable_of_iff _ (and_iff_right ok).symm
    else isFalse fun all => ok all.1

instance (g : Game) : Decidable g.Legal := by unfold Game.Legal; infer_instance

instance decidablePlays (h : Hands) (k : Nat) : (ms : List Move) → Decidable (Plays n r h k ms)
  | [] => isTrue trivial
  | .yes .. :: ms | .no .. :: ms | .ask .. :: ms | .lay .. :: ms | .hide _ :: ms =>
    have := fun h k => decidablePlays h k ms
    by unfold Plays; infer_instance

instance (g : Game) (x : Hands) : Decidable (g.World x) := by
  unfold Game.World IsDeal; infer_instance

/-- The move names only players and suits that exist. -/
def Move.InRange (n : Nat) : Move → Prop
  | .yes a b s | .no a b s | .ask a b s => a < n ∧ b < n ∧ s < n
  | .lay p s => p < n ∧ s < n
  | .hide p => p < n

theorem Table.AllowsAll.inRange {t : Table} (all : t.AllowsAll n r ms) : ∀ m ∈ ms, m.InRange n := by
  induction ms generalizing t with
  | nil => simp
  | cons m ms ih =>
    refine List.forall_mem_cons.2 ⟨?_, ih all.2⟩
    have := all.1
    cases m <;> simp only [Table.Allows, Move.InRange] at * <;> omega

theorem Game.Legal.inRange {g : Game} (legal : g.Legal) : ∀ m ∈ g.moves, m.InRange g.players :=
  legal.2.2.inRange

/-- Lies need not be used. -/
theorem Plays.mono {k' : Nat} (plays : Plays n r h k ms) (more : k ≤ k') : Plays n r h k' ms := by
  induction ms generalizing h k k' with
  | nil => trivial
  | cons m ms ih =>
    cases m with
    | yes => exact ⟨plays.1, plays.2.1, ih plays.2.2 more⟩
    | no =>
      exact ⟨plays.1, plays.2.imp (.imp_right (ih · more))
        fun ⟨_, rest⟩ => ⟨by omega, ih rest (by omega)⟩⟩
    | ask | lay => exact ⟨plays.1, ih plays.2 more⟩
    | hide => exact plays.imp fun _ ⟨hs, set, rest⟩ => ⟨hs, set, ih rest more⟩

end QF
