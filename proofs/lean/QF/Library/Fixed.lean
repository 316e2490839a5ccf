import QF.Library.Play
/-! Two tiny games, for instances whose answer is plain from their shape. -/
namespace QF

/-- An image that accepts no game but its own. -/
def Image.exactly (game : Game) : Image := ⟨game, (· = game)⟩

theorem Image.exactly_correct {g : Game} {yes : Prop} {shape : Game → Prop} (legal : g.Legal)
    (answer : g.Consistent ↔ yes) (fits : shape g) : (Image.exactly g).Correct yes shape :=
  ⟨decide_eq_true rfl, fun _ same => of_decide_eq_true same ▸ ⟨legal, answer, fits⟩⟩

/-- Two players with four fingers, no lies, and otherwise the rules `r`. -/
def fixedYes (r : Rules) : Game := ⟨2, { r with hand := 4, faceDown := false, lies := 0 }, []⟩

/-- The second player denies one of the two suits, so she would have started with a full set. -/
def fixedNo (r : Rules) : Game := { fixedYes r with moves := [.no 0 1 0] }

variable {r : Rules}

theorem fixedYes_legal : (fixedYes r).Legal := by simp [fixedYes, Game.Legal, Table.AllowsAll]

theorem fixedNo_legal : (fixedNo r).Legal := by
  simp [fixedNo, fixedYes, Game.Legal, Table.AllowsAll, Table.Allows]

theorem fixedYes_consistent : (fixedYes r).Consistent :=
  ⟨fun _ _ => 2, ⟨fun _ _ => rfl, fun _ _ => rfl, fun _ _ _ _ => by
    simp only [fixedYes, Rules.mostDealt]; by_cases h : r.startWithSet <;> simp [h]⟩, trivial⟩

theorem fixedNo_inconsistent (banned : r.startWithSet = false) : ¬ (fixedNo r).Consistent := by
  intro ⟨x, ⟨rows, _, capped⟩, _, denial⟩
  have : 0 + x 1 0 + x 1 1 = 4 := rows 1 Nat.one_lt_two
  have := capped 1 Nat.one_lt_two 1 Nat.one_lt_two
  simp [fixedNo, fixedYes, Rules.mostDealt, banned] at this denial
  omega

end QF
