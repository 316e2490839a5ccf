import QF.Matching
import QF.SatFaceDown
import QF.SatLies
import QF.X3cFaceDown
import QF.ThreePartitionLies
import QF.Unheard.Reduction
import QF.ToMatching.Reduction
/-! Runs the definitions and the reductions, for the tests that hold them against Python.

Each line of input is `QUESTION | PART | PART ...`, and gets one line in reply. A part is rows of
numbers, each row ended by `;`. A game is a row for its rules and then a row for each move. -/
open QF

abbrev Rows := List (List Nat)

def readRows (text : String) : Except String Rows :=
  (text.splitOn ";").dropLast.mapM fun row =>
    ((row.splitOn " ").filter (· ≠ "")).mapM fun word =>
      word.toNat?.elim (.error s!"{word} is no number") pure

def showRows (rows : Rows) : String :=
  String.join (rows.map fun row => " ".intercalate (row.map toString) ++ ";")

def endings : List Ending := [.emptyHand, .layDown, .deduction]

def readMove : List Nat → Except String Move
  | [0, a, b, s] => pure (.no a b s)
  | [1, a, b, s] => pure (.yes a b s)
  | [2, a, b, s] => pure (.ask a b s)
  | [3, p, s] => pure (.lay p s)
  | [3, p] => pure (.hide p)
  | row => throw s!"{row} is no move"

def showMove : Move → List Nat
  | .no a b s => [0, a, b, s]
  | .yes a b s => [1, a, b, s]
  | .ask a b s => [2, a, b, s]
  | .lay p s => [3, p, s]
  | .hide p => [3, p]

def readGame : Rows → Except String Game
  | [n, hand, withSet, holds, again, ending, faceDown, lies, free] :: moves => do
    let some ending := endings[ending]? | throw s!"{ending} is no ending"
    return ⟨n, ⟨hand, withSet = 1, holds = 1, again = 1, ending, faceDown = 1, lies, free = 1⟩,
      ← moves.mapM readMove⟩
  | _ => throw "a game begins with its players and its eight switches"

def showGame (g : Game) : Rows :=
  let r := g.rules
  [g.players, r.hand, r.startWithSet.toNat, r.askerHolds.toNat, r.askAgain.toNat,
    endings.idxOf r.ending, r.faceDown.toNat, r.lies, r.freeTurns.toNat] :: g.moves.map showMove

def hands (table : Rows) : Hands := fun p s => (table.getD p []).getD s 0

/-- How many moves, from the first, keep a property. -/
def longestPrefix (g : Game) (good : Game → Bool) : Nat :=
  let kept k := good { g with moves := g.moves.take (k + 1) }
  ((List.range g.moves.length).takeWhile kept).length

/-- The instance comes after a row for the rules that are asked for. -/
def image (number : String) (source : Rows) : Except String Image := do
  let r := (← readGame (source.take 1)).rules
  match number, source.drop 1 with
  | "4", [left, right] :: edges => pure (Matching.reduce ⟨left, right, fun i j => [i, j] ∈ edges⟩)
  | "5", [count] :: clauses => pure (SatFaceDown.reduce r ⟨count, clauses⟩)
  | "6", [count] :: sets => pure (X3cFaceDown.reduce r ⟨count, sets⟩)
  | "7", [count] :: clauses => pure (SatLies.reduce r ⟨count, clauses⟩)
  | "8", [sizes] => pure (ThreePartitionLies.reduce r sizes)
  | _, _ => throw s!"that is no instance for Theorem {number}"

def answer : List String → List Rows → Except String Rows
  -- How many moves are legal.
  | ["legal"], [game] => do return [[longestPrefix (← readGame game) (·.Legal)]]
  -- For each table, 0 if it is no deal, and else 1 more than the moves that it can play.
  | ["worlds"], game :: tables => do
    let g ← readGame game
    return [tables.map fun table =>
      if Game.World { g with moves := [] } (hands table) then
        longestPrefix g (·.World (hands table)) + 1
      else 0]
  | ["image", number], [source] => do return showGame (← image number source).game
  | ["accepts", number], source :: games => do
    let image ← image number source
    return [(← games.mapM readGame).map (image.accepts · |>.toNat)]
  -- The sides of the game's graph, its number of edges, and each left vertex's neighbours.
  | ["graph"], [game] => do
    let G := ToMatching.reduce (← readGame game)
    return [G.left, G.right, G.edges] ::
      (List.range G.left).map fun i => (List.range G.right).filter (G.edge i)
  | ["unheard"], [rules :: [count] :: clauses] => do
    return showGame (Unheard.reduce (← readGame [rules]).rules ⟨count, clauses⟩)
  | ["parts"], [[[hand]], [count] :: clauses] =>
    let (v, m, e) := Formula.parts ⟨count, clauses⟩ hand
    pure [[v, m, e]]
  | question, _ => throw s!"cannot answer {question}"

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let parts := line.splitOn "|"
    let question := ((parts.headD "").splitOn " ").filter (· ≠ "")
    output.putStrLn (showRows (← IO.ofExcept (parts.tail.mapM readRows >>= answer question)))
    output.flush
