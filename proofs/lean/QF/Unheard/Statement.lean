import QF.Statements
namespace QF

/-! ## Unheard questions -/

/-- In a "yes", the suit `n`, which does not exist, stands for "?". A hearing names each one. -/
inductive Hearing (n : Nat) : (moves heard : List Move) → Prop
  | nil : Hearing n [] []
  | same {m ms hs} : (∀ a b s, m ≠ .yes a b s) → Hearing n ms hs → Hearing n (m :: ms) (m :: hs)
  | yes {a b s t ms hs} : t < n → s = t ∨ s = n → Hearing n ms hs →
    Hearing n (.yes a b s :: ms) (.yes a b t :: hs)

def Game.SomeHearing (g : Game) (property : Game → Prop) : Prop :=
  ∃ heard, Hearing g.players g.moves heard ∧ property { g with moves := heard }

/-- SAT reduces to the game with unheard questions, in linear size, at every hand size from 2. -/
def Theorem14 (reduce : Rules → Formula → Game) : Prop :=
  ∀ r : Rules, r.Plain → r.askAgain → 2 ≤ r.hand → ∀ φ : Formula, φ.Valid →
    let g := reduce r φ
    let (v, m, L) := (φ.variables, φ.clauses.length, φ.clauses.flatten.length)
    g.SomeHearing Game.Legal ∧ (g.SomeHearing Game.Consistent ↔ φ.Satisfiable) ∧ g.rules = r ∧
    g.players ≤ 5 * v + 3 * m + 2 * L + 12 ∧ g.moves.length ≤ 11 * v + 5 * m + 6 * L + 28

end QF
