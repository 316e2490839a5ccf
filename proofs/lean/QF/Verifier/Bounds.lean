import QF.Verifier.Ways
/-! # The table: an interval for each cell, and a budget of lies -/
namespace QF.Verifier
open List (range)

structure Cell where
  low : Int
  high : Int
  /-- The face-down sets that it can be, ascending. -/
  options : List Nat
  /-- Whether it can be none of them. -/
  plain : Bool
  /-- Those that have not been paid for. The *price* of a ceiling counts those with no excuse. -/
  denials : List Denial
  deriving Inhabited

structure Cell.Admits (c : Cell) (x : Int) (fate : Option Nat) : Prop where
  low : c.low ≤ x
  high : x ≤ c.high
  plain : fate = none → c.plain
  option : ∀ k, fate = some k → k ∈ c.options

def Cell.cost (c : Cell) (x : Int) (fate : Option Nat) : Int := c.denials.countP (·.fails x fate)

structure Bounds (S : Setting) where
  cells : Vector (Vector Cell S.n) S.n
  spare : Int
  /-- The sum of the lows of each hand, and of each suit. No step changes a low. -/
  inHand : Array Int
  inSuit : Array Int

variable {S : Setting} {w : Way S} {b : Bounds S} {used : Nat} {p s : Nat}

def Bounds.cell (b : Bounds S) (p s : Nat) : Cell :=
  if h : p < S.n ∧ s < S.n then b.cells[p][s] else default

@[inline] def Bounds.map (b : Bounds S) (f : Nat → Nat → Cell → Cell) : Bounds S :=
  { b with cells := b.cells.mapIdx fun p row => row.mapIdx (f p) }

theorem Bounds.cell_map {f} (hp : p < S.n) (hs : s < S.n) :
    (b.map f).cell p s = f p s (b.cell p s) := by
  simp [cell, map, hp, hs]

def Way.cost (w : Way S) (cell : Nat → Nat → Cell) : Int :=
  overCells S.n fun p s => (cell p s).cost (w.deal p s) (w.fate p s)

def Way.Within (w : Way S) (cell : Nat → Nat → Cell) : Prop :=
  ∀ p < S.n, ∀ s < S.n, (cell p s).Admits (w.deal p s) (w.fate p s)

/-- The way lies within the table, and can pay for its lies with `used` to spare. -/
structure Way.Fits (w : Way S) (b : Bounds S) (used : Nat) : Prop where
  within : w.Within b.cell
  budget : w.cost b.cell + used ≤ b.spare
  inHand : ∀ p < S.n, b.inHand[p]! = total (range S.n) fun s => (b.cell p s).low
  inSuit : ∀ s < S.n, b.inSuit[s]! = total (range S.n) fun p => (b.cell p s).low

theorem Way.Fits.map (fits : w.Fits b used) {f : Nat → Nat → Cell → Cell}
    (lows : ∀ p s c, (f p s c).low = c.low) (within : w.Within fun p s => f p s (b.cell p s))
    (cheaper : ∀ p < S.n, ∀ s < S.n, (f p s (b.cell p s)).cost (w.deal p s) (w.fate p s) ≤
      (b.cell p s).cost (w.deal p s) (w.fate p s)) : w.Fits (b.map f) used where
  within p hp s hs := Bounds.cell_map hp hs ▸ within p hp s hs
  budget := Int.le_trans (Int.add_le_add_right (overCells_le fun p hp s hs => by
    rw [Bounds.cell_map hp hs]; exact cheaper p hp s hs) _) fits.budget
  inHand p hp := (fits.inHand p hp).trans <| total_congr fun s hs => by
    rw [Bounds.cell_map hp (List.mem_range.1 hs), lows]
  inSuit s hs := (fits.inSuit s hs).trans <| total_congr fun p hp => by
    rw [Bounds.cell_map (List.mem_range.1 hp) hs, lows]

/-- The same, for a step that leaves the denials alone. -/
theorem Way.Fits.narrow (fits : w.Fits b used) {f : Nat → Nat → Cell → Cell}
    (same : ∀ p s c, (f p s c).low = c.low ∧ (f p s c).denials = c.denials)
    (within : w.Within fun p s => f p s (b.cell p s)) : w.Fits (b.map f) used :=
  fits.map (same · · · |>.1) within fun _ _ _ _ => by simp [Cell.cost, same]

theorem Way.cost_le (w : Way S) (cell : Nat → Nat → Cell) (hp : p < S.n) (hs : s < S.n) :
    (cell p s).cost (w.deal p s) (w.fate p s) ≤ w.cost cell := by
  have free (p s : Nat) : 0 ≤ (cell p s).cost (w.deal p s) (w.fate p s) := Int.natCast_nonneg _
  have inRow := term_le_total (fun s _ => free p s) (List.mem_range.2 hs)
  have inAll := term_le_total (fun p _ => total_nonneg (l := range S.n) fun s _ => free p s)
    (List.mem_range.2 hp)
  exact Int.le_trans inRow inAll

end QF.Verifier
