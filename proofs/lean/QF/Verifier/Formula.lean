import QF.Verifier.Lemmas
import QF.Verifier.Tallies
/-! # The formula that every way satisfies

An LRAT proof cites clauses by number, so their order is that of docs/refutation-by-search.md. -/
namespace QF.Verifier
open List (range)
open Std.Sat (CNF)

/-- What a counter counts. -/
inductive Counter
  | suitsOfSet (k : Nat)
  | setsOfSuit (s : Nat)
  | charge (j : Nat)
  | lies
  deriving DecidableEq, Hashable

/-- Both `over` and `false` of the docs are `fails`: the first is of a denial with no excuse. -/
inductive Var
  | fails (denial : At Denial)
  | laid (k s : Nat)
  | counted (counter : Counter) (start length i : Nat)
  deriving DecidableEq, Hashable

def Var.over (p s : Nat) (c : Int) : Var := .fails (p, s, ⟨c, 0⟩)

/-- No way meets all these floors and ceilings. -/
structure Count where
  weights : Weights
  floors : List (At Int)
  ceilings : List (At Denial)

def Count.holds {S : Setting} (count : Count) (sc : Scales S) : Bool :=
  count.ceilings.all (fun e => e.inside S.n ∧ e.2.2.after = 0) && sc.excludes count.weights
    (count.floors.map (fun e => (e.1, e.2.1, .over (e.2.2 - 1))) ++
      count.ceilings.map fun e => (e.1, e.2.1, .atMost e.2.2.ceiling))

/-- `price` lies are told for each of the denials that fails, beyond the first `need`. -/
structure Charge where
  denials : List (At Denial)
  need : Nat
  price : Nat
  deriving Inhabited

namespace Bounds
variable {S : Setting} (b : Bounds S)

def rivals (s : Nat) : List Nat :=
  (range S.sets.size).filter fun k => k ∈ (b.cell (S.owner k) s).options

/-- Steps 1 and 2. -/
def setClauses : Clauses Var :=
  (range S.sets.size).flatMap (fun k =>
    let suits := b.choices k
    [suits.map (.laid k ·, true)] ++
    suits.map (fun s => [(.laid k s, false), (.over (S.owner k) s (S.need s k - 1), true)]) ++
    atMost (.counted (.suitsOfSet k)) (suits.map fun s => .one (.laid k s)) 1) ++
  (range S.n).flatMap fun s =>
    atMost (.counted (.setsOfSuit s)) ((b.rivals s).map fun k => .one (.laid k s)) 1

def liable (ceilings : List (At Denial)) : List (At Denial) :=
  ceilings.filter fun e => e.2.2.ceiling < (b.cell e.1 e.2.1).high

/-- Steps 3 and 4. -/
def lemmaClauses (cores : List Core) (counts : List Count) : Clauses Var :=
  cores.map (fun core => (b.liable core.ceilings).map (.fails ·, true)) ++
  counts.map fun count => count.floors.map (fun e => (.over e.1 e.2.1 (e.2.2 - 1), false)) ++
    (b.liable count.ceilings).map (.fails ·, true)

def price (e : At Denial) : Nat := (b.cell e.1 e.2.1).denials.count e.2.2

/-- The denials that the clauses can make false: first those with no excuse, then the rest. -/
def exposed (clauses : Clauses Var) (said : List (At Denial)) : List (At Denial) :=
  let cited := clauses.flatMap (·.filterMap fun | (.fails e, _) => some e | _ => none)
  let known := Std.HashSet.ofList cited
  let excusable := said.filterMap fun (p, s, d) =>
    let d := d.excused (b.cell p s).options
    if d.after ≠ 0 ∧ (p, s, ⟨d.ceiling, 0⟩) ∈ known then some (p, s, d) else none
  (distinct (cited ++ excusable)).filter fun e => e.inside S.n ∧ 0 < b.price e

/-- Step 5. -/
def excuseClauses (exposed : List (At Denial)) : Clauses Var :=
  (exposed.filter (·.2.2.after ≠ 0)).map fun (p, s, d) =>
    let excuses := (b.cell p s).options.filter (· < d.after)
    (.over p s d.ceiling, false) :: (excuses.map (.laid · s, true) ++ [(.fails (p, s, d), true)])

def charges (exposed : List (At Denial)) (cores : List Core) : List Charge :=
  exposed.map (fun e => ⟨[e], 0, b.price e⟩) ++
    cores.map fun core => ⟨b.liable core.ceilings, core.need, core.price⟩

end Bounds

def Charge.counter (c : Charge) (j spare : Nat) : Tally Var × Clauses Var :=
  addAll (.counted (.charge j)) (c.denials.map fun e => .one (.fails e)) (c.need + spare + 1)

/-- Steps 6 and 7. -/
def budgetClauses (charges : List Charge) (spare : Nat) : Clauses Var :=
  charges.zipIdx.flatMap (fun (c, j) => (c.counter j spare).2) ++
  atMost (.counted .lies)
    (charges.zipIdx.map fun (c, j) => (c.counter j spare).1.excess c.need c.price) spare

/-- `said` has the game's denials, in order. -/
def Bounds.formula {S : Setting} (b : Bounds S) (said : List (At Denial)) (cores : List Core)
    (counts : List Count) : Clauses Var :=
  let clauses := b.setClauses ++ b.lemmaClauses cores counts
  let exposed := b.exposed clauses said
  clauses ++ b.excuseClauses exposed ++ budgetClauses (b.charges exposed cores) b.spare.toNat

end QF.Verifier
