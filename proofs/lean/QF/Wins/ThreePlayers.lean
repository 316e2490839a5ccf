import QF.Wins.Steering
/-! Under `lay-down`, the first and the third of three players win. The suits s, t and u of the
prose are 0, 1 and 2. -/
namespace QF.Wins
variable {n H : Nat} {e : Ending} {team : Nat → Prop}

theorem plays_takes {a b s k : Nat} {h : Hands} {more : List Move} (ne : a ≠ b)
    (plays : Plays n (rules H e) h 0 (List.replicate k (.yes a b s) ++ more)) :
    k ≤ h b s ∧ Plays n (rules H e) (taken h a b s k) 0 more := by
  induction k generalizing more with
  | zero => simpa [taken_zero] using plays
  | succ k ih =>
    rw [List.replicate_succ', List.append_assoc] at plays
    obtain ⟨_, -, _, rest⟩ := ih plays
    exact ⟨by grind [taken_cell], taken_succ ne ▸ rest⟩

def threeDeal (H : Nat) : Hands := fun p s =>
  ([[1, H - 2, 1], [0, 1, H - 1], [H - 1, 1, 0]].getD p []).getD s 0

theorem threeDeal_deal (hand : 2 ≤ H) : IsDeal 3 (rules H e) (threeDeal H) := by
  simp [IsDeal, Nat.forall_lt_succ_right, sum, threeDeal, Rules.mostDealt]; omega

/-- The first player takes all of her partner's fingers, and lays down s. -/
abbrev firstSet (H : Nat) : List Move :=
  List.replicate (H - 1) (.yes 0 2 0) ++ [.yes 0 2 1, .lay 0 0]

/-- The opponent holds no s and at most `H - 1` of u, so she holds a t. -/
theorem must_give_t :
    ¬ Game.Consistent ⟨3, rules H e, firstSet H ++ [.no 0 1 1]⟩ := by
  intro ⟨x, deal, plays⟩
  rw [List.append_assoc] at plays
  obtain ⟨_, rest⟩ := plays_takes (by decide) plays
  simp [IsDeal, Nat.forall_lt_succ_right, sum, Rules.mostDealt] at deal
  simp [Plays, taken_cell, gain, lose] at rest
  omega

/-- Once t is laid down too, the opponent's other `H - 1` fingers can only be u. -/
theorem must_give_u {j : Nat} (left : j < H - 1) : ¬ Game.Consistent ⟨3, rules H e,
    firstSet H ++ .yes 0 1 1 :: .lay 0 1 :: (List.replicate j (.yes 0 1 2) ++ [.no 0 1 2])⟩ := by
  intro ⟨x, deal, plays⟩
  rw [List.append_assoc] at plays
  obtain ⟨_, -, gaveT, setS, -, _, setT, rest⟩ := plays_takes (by decide) plays
  have denial := (plays_takes (by decide) rest).2
  simp [IsDeal, Nat.forall_lt_succ_right, sum, Rules.mostDealt] at deal
  simp [Plays, taken_cell, gain, lose] at gaveT setS setT denial
  omega

theorem three_players (hand : 2 ≤ H) (first : team 0) (partner : team 2) :
    ForcesWin 3 (rules H .layDown) team [] := by
  have S := Steers.opening (e := .layDown) (team := team) (by decide) hand (threeDeal_deal hand)
  have S := S.take 2 0 (H - 1) first (.inl partner) (by simp [threeDeal]; omega)
  have S := S.take 2 1 1 first (.inl partner) (by simp [threeDeal, handedOver, taken_cell]; omega)
  have S := S.lay 0 first (by simp [threeDeal, handedOver, taken_cell]; omega)
  have S := S.take 1 1 1 first (.inr (by simpa using must_give_t))
    (by simp [threeDeal, handedOver, taken_cell, lose]; omega)
  have S := S.lay 1 first (by simp [threeDeal, handedOver, taken_cell, lose]; omega)
  have S := S.take 1 2 (H - 1) first (.inr fun j left => by simpa using must_give_u left)
    (by simp [threeDeal, handedOver, taken_cell, lose]; omega)
  exact S.lay_last 2 first (by simp [threeDeal, handedOver, taken_cell, lose]; omega)

end QF.Wins
