import QF.Library.Play
import QF.Wins.Turns
/-! Plays seeded random games by the definitions of Theorem 9, for a test to hold against Python.

`lake env lean --run PlayTeams.lean GAMES` prints a line of JSON for each position: the rules, the
moves, the winner if any, and all that may be said next, each move after its speaker. -/
open QF

def says (p : Nat) (ms next : List Move) : Bool :=
  match next.getLast? with
  | some (.ask a _ _) | some (.lay a _) => p = a ∧ ms = next.dropLast
  | some (.yes a b s) | some (.no a b s) => p = b ∧ ms = next.dropLast ++ [.ask a b s]
  | _ => false

theorem says_iff {p : Nat} {ms next : List Move} : says p ms next ↔ Says p ms next := by
  refine ⟨fun said => ?_, fun said => by cases said <;> simp [says]⟩
  rcases List.eq_nil_or_concat next with rfl | ⟨before, m, rfl⟩
  · cases said
  · cases m <;> simp [says] at said <;> obtain ⟨rfl, rfl⟩ := said <;>
      rw [List.concat_eq_append] <;> constructor

def tuples {α : Type} (items : List α) : Nat → List (List α)
  | 0 => [[]]
  | k + 1 => (tuples items k).flatMap fun rest => items.map (· :: rest)

def deals (n : Nat) (r : Rules) : List Hands :=
  let rows := (tuples (List.range (r.hand + 1)) n).filter (·.sum = r.hand)
  let tables := (tuples rows n).map fun table p s => (table.getD p []).getD s 0
  tables.filter (Game.World ⟨n, r, []⟩ ·)

/-- Each `p` and `next` with `MaySay n r p ms next`. -/
def choices (n : Nat) (r : Rules) (deals : List Hands) (ms : List Move) : List (Nat × List Move) :=
  Id.run do
    let mut found := []
    for a in [:n] do for b in [:n] do for s in [:n] do
      for m in [Move.ask a b s, .yes a b s, .no a b s, .lay a s, .hide a] do
        for next in [ms ++ [m], ms.dropLast ++ [m]] do for p in [:n] do
          if says p ms next && Game.Legal ⟨n, r, next⟩ && deals.any (Game.World ⟨n, r, next⟩ ·) then
            found := found.insert (p, next)
    return found

def row : Move → List Nat
  | .no a b s => [0, a, b, s]
  | .yes a b s => [1, a, b, s]
  | .ask a b s => [2, a, b, s]
  | .lay p s => [3, p, s]
  | .hide p => [3, p]

def main (arguments : List String) : IO Unit := do
  let some games := arguments.head?.bind (·.toNat?) | throw (.userError "give a number of games")
  IO.setRandSeed 9
  for (n, hand) in [(3, 2), (3, 3), (4, 2)] do
    for (ending, name) in [(Ending.emptyHand, "empty-hand"), (.layDown, "lay-down")] do
      let r : Rules := { hand, ending }
      let deals := deals n r
      for _ in [:games] do
        let mut ms := []
        for _ in [:30] do
          let choices := choices n r deals ms
          let listed := choices.map fun (p, next) => p :: (next.getLast?.elim [] row)
          let winners := (emptyHanded n r ms).toList
          IO.println s!"[{n}, {hand}, \"{name}\", {ms.map row}, {winners}, {listed}]"
          -- Sets are laid down when they can be, so that games end.
          let sets := choices.filter (·.2.getLast? matches some (.lay ..))
          let pool := if sets.isEmpty then choices else sets
          let some (_, next) := pool[← IO.rand 0 (pool.length - 1)]? | break
          ms := next
