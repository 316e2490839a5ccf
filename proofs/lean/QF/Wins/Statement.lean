import QF.Statements
namespace QF

/-! ## Teams -/

def tableAfter (n : Nat) (r : Rules) (ms : List Move) : Table :=
  ms.foldl (·.after n r) ⟨0, fun _ => r.hand, false⟩

/-- The player whose empty hand has ended the game. -/
def emptyHanded (n : Nat) (r : Rules) (ms : List Move) : Option Nat :=
  match ms.getLast? with
  | some (.yes _ p _) | some (.lay p _) => if (tableAfter n r ms).closed then some p else none
  | _ => none

/-- A player asks, lays down or answers. These are the moves before she speaks, and after. -/
inductive Says : Nat → List Move → List Move → Prop
  | ask {ms a b s} : Says a ms (ms ++ [.ask a b s])
  | lay {ms a s} : Says a ms (ms ++ [.lay a s])
  | yes {ms a b s} : Says b (ms ++ [.ask a b s]) (ms ++ [.yes a b s])
  | no {ms a b s} : Says b (ms ++ [.ask a b s]) (ms ++ [.no a b s])

def MaySay (n : Nat) (r : Rules) (p : Nat) (ms next : List Move) : Prop :=
  Says p ms next ∧ Game.Legal ⟨n, r, next⟩ ∧ Game.Consistent ⟨n, r, next⟩

/-- A member has won, or has a winning choice, or there are choices and each leads to a win. -/
inductive ForcesWin (n : Nat) (r : Rules) (team : Nat → Prop) : List Move → Prop
  | won {p ms} : team p → emptyHanded n r ms = some p → ForcesWin n r team ms
  | choose {p ms next} :
    team p → MaySay n r p ms next → ForcesWin n r team next → ForcesWin n r team ms
  | whatever {p ms next} : MaySay n r p ms next →
    (∀ q other, MaySay n r q ms other → ForcesWin n r team other) → ForcesWin n r team ms

/-- A team forces a win exactly when it holds the first player and a partner, or all the others. -/
def Theorem9 : Prop :=
  ∀ (n hand : Nat) (ending : Ending) (team : Nat → Prop), 3 ≤ n → 2 ≤ hand → ending ≠ .deduction →
    (ForcesWin n { hand, ending } team [] ↔
      (team 0 ∧ ∃ p < n, p ≠ 0 ∧ team p) ∨ ∀ p < n, p ≠ 0 → team p)

end QF
