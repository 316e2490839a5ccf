import QF.Library.Play
/-! Two tiny games, for instances whose answer is plain from their shape. -/
namespace QF

/-- An image that accepts no game but its own. -/
def Image.exactly (game : Game) : Image := ⟨game, (· = game)⟩

theorem Image.exactly_correct {g : Game} {yes : Prop} {shape : Game → Prop} (legal : g.Legal)
    (answer : g.Consistent ↔ yes) (fits : shape g) : (Image.exactly g).Correct yes shape :=
  ⟨decide_eq_true rfl, fun _ same => of_decide_eq_true same ▸ ⟨legal, answer, fits⟩⟩

def fixedYes : Game := ⟨2, {}, []⟩

/-- The second player denies one of the two suits, so she would have started with a full set. -/
def fixedNo : Game := ⟨2, {}, [.no 0 1 0]⟩

theorem fixedYes_consistent : fixedYes.Consistent := ⟨fun _ _ => 2, by decide⟩

theorem fixedNo_inconsistent : ¬ fixedNo.Consistent := by
  intro ⟨x, ⟨rows, _, capped⟩, _, denial⟩
  have : 0 + x 1 0 + x 1 1 = 4 := rows 1 (by decide)
  have : x 1 1 ≤ 3 := capped 1 (by decide) 1 (by decide)
  have := (denial.resolve_right fun lie => absurd lie.1 (by decide)).1
  omega

end QF
