import QF.Library.Play
/-! # Theorem 1. Each statement bounds one cell of the deal -/
namespace QF
variable {n k : Nat} {r : Rules} {h x : Hands} {ms rs : List Move}

/-- A world gives a reading, by excusing its false denials. -/
theorem Plays.reading (plays : Plays n r h k ms) : ∃ rs, Reading n k ms rs ∧ Plays n r h 0 rs := by
  induction ms generalizing h k with
  | nil => exact ⟨[], .nil, trivial⟩
  | cons m ms ih =>
    cases m with
    | yes =>
      obtain ⟨rs, reads, rest⟩ := ih plays.2.2
      exact ⟨_, .same (by simp) reads, plays.1, plays.2.1, rest⟩
    | ask | lay =>
      obtain ⟨rs, reads, rest⟩ := ih plays.2
      exact ⟨_, .same (by simp) reads, plays.1, rest⟩
    | hide =>
      obtain ⟨s, hs, set, rest⟩ := plays
      obtain ⟨rs, reads, rest⟩ := ih rest
      exact ⟨_, .named hs reads, set, rest⟩
    | no =>
      obtain ⟨asks, ⟨honest, rest⟩ | ⟨left, rest⟩⟩ := plays <;>
        obtain ⟨rs, reads, rest⟩ := ih rest
      · exact ⟨_, .same (by simp) reads, asks, .inl ⟨honest, rest⟩⟩
      · rw [← Nat.sub_add_cancel left]; exact ⟨_, .excused reads, asks, rest⟩

theorem Reading.plays (reads : Reading n k ms rs) (plays : Plays n r h 0 rs) :
    Plays n r h k ms := by
  induction reads generalizing h with
  | nil => trivial
  | named hs _ ih => exact ⟨_, hs, plays.1, ih plays.2⟩
  | excused _ ih => exact ⟨plays.1, .inr ⟨by omega, ih plays.2⟩⟩
  | @same _ m _ _ shown _ ih =>
    cases m with
    | yes => exact ⟨plays.1, plays.2.1, ih plays.2.2⟩
    | no => exact ⟨plays.1, .inl ((plays.2.resolve_right (by omega)).imp_right ih)⟩
    | ask | lay => exact ⟨plays.1, ih plays.2⟩
    | hide p => exact absurd rfl (shown p)

/-- The move exists at this table, and is not a face-down set. -/
def Move.Named (n : Nat) (m : Move) : Prop := m.InRange n ∧ ∀ p, m ≠ .hide p

theorem Reading.all_named (reads : Reading n k ms rs) (range : ∀ m ∈ ms, m.InRange n) :
    ∀ m ∈ rs, m.Named n := by
  induction reads <;> simp_all [Move.Named, Move.InRange]

/-- The hands after a move that is not a face-down set. -/
def Move.apply (r : Rules) (h : Hands) (m : Move) : Hands :=
  fun p s => (h p s + m.change r p s).toNat

/-- What a move says about a cell that holds `held` fingers. -/
def Move.TrueOf (r : Rules) (p s held : Nat) (m : Move) : Prop :=
  m.shows r p s ≤ held ∧ (m.denies p s → held = 0)

/-- Fingers leave a hand only by a move that shows them. -/
theorem Move.shows_add_change (m : Move) (p s : Nat) : 0 ≤ m.shows r p s + m.change r p s := by
  cases m <;> simp only [Move.shows, Move.change] <;> grind

theorem Move.change_of_denies {m : Move} {p s : Nat} (denies : m.denies p s) :
    m.change r p s = 0 := by
  cases m <;> simp_all [Move.denies, Move.change]

theorem plays_cons {m : Move} (named : m.Named n) : Plays n r h 0 (m :: ms) ↔
    (∀ p < n, ∀ s < n, m.TrueOf r p s (h p s)) ∧ Plays n r (m.apply r h) 0 ms := by
  obtain ⟨range, shown⟩ := named
  cases m with
  | hide p => exact absurd rfl (shown p)
  | yes a b s =>
    have says : (∀ p < n, ∀ t < n, (Move.yes a b s).TrueOf r p t (h p t)) ↔
        (r.askerHolds → 1 ≤ h a s) ∧ 1 ≤ h b s := by
      simp only [Move.TrueOf, Move.shows, Move.denies]
      exact ⟨fun all => by
        have := all a range.1 s range.2.2; have := all b range.2.1 s range.2.2; grind, by grind⟩
    rw [says, Plays, and_assoc]
    refine and_congr_right fun _ => and_congr_right fun _ => iff_of_eq ?_
    congr; funext p t; grind [gain, lose, Move.apply, Move.change]
  | no a b s =>
    have same : (Move.no a b s).apply r h = h := by funext p t; simp [Move.apply, Move.change]
    simp only [same, Plays, Move.TrueOf, Move.shows, Move.denies]
    refine ⟨by grind, fun ⟨all, _⟩ => ?_⟩
    have := all a range.1 s range.2.2; have := all b range.2.1 s range.2.2; grind
  | ask a b s =>
    have same : (Move.ask a b s).apply r h = h := by funext p t; simp [Move.apply, Move.change]
    simp only [same, Plays, Move.TrueOf, Move.shows, Move.denies]
    exact ⟨by grind, fun ⟨all, _⟩ => by have := all a range.1 s range.2.2; grind⟩
  | lay a s =>
    have same : (Move.lay a s).apply r h = lose h a s r.hand := by
      funext p t; grind [lose, Move.apply, Move.change]
    simp only [same, Plays, Move.TrueOf, Move.shows, Move.denies]
    exact ⟨by grind, fun ⟨all, _⟩ => by have := all a range.1 s range.2; grind⟩

/-- The induction of the proof: each `p` holds `x p s + d p s` fingers of each `s`. -/
theorem plays_iff_within_from (named : ∀ m ∈ ms, m.Named n) (d : Nat → Nat → Int)
    (capped : ∀ p < n, ∀ s < n, x p s ≤ r.mostDealt)
    (holds : ∀ p < n, ∀ s < n, (h p s : Int) = x p s + d p s) :
    Plays n r h 0 ms ↔
      ∀ p < n, ∀ s < n, lower r p s (d p s) ms ≤ x p s ∧ x p s ≤ upper r p s (d p s) ms := by
  induction ms generalizing h d with
  | nil => simpa [Plays, lower, upper] using capped
  | cons m ms ih =>
    rw [List.forall_mem_cons] at named
    have cell : ∀ p < n, ∀ s < n,
        (lower r p s (d p s) (m :: ms) ≤ x p s ∧ x p s ≤ upper r p s (d p s) (m :: ms) ↔
          m.TrueOf r p s (h p s) ∧ lower r p s (d p s + m.change r p s) ms ≤ x p s ∧
            x p s ≤ upper r p s (d p s + m.change r p s) ms) := fun p hp s hs => by
      have := holds p hp s hs
      by_cases denies : m.denies p s
      · simp [lower, upper, Move.TrueOf, denies, Move.change_of_denies denies]; omega
      · simp [lower, upper, Move.TrueOf, denies]; omega
    have rest := fun (says : ∀ p < n, ∀ s < n, m.TrueOf r p s (h p s)) =>
      @ih (m.apply r h) named.2 (fun p s => d p s + m.change r p s) fun p hp s hs => by
        have := holds p hp s hs; have := (says p hp s hs).1; have := m.shows_add_change (r := r) p s
        simp only [Move.apply]; omega
    rw [plays_cons named.1]
    constructor
    · exact fun ⟨says, plays⟩ p hp s hs =>
        (cell p hp s hs).2 ⟨says p hp s hs, (rest says).1 plays p hp s hs⟩
    · intro within
      have both := fun p hp s hs => (cell p hp s hs).1 (within p hp s hs)
      have says := fun p hp s hs => (both p hp s hs).1
      exact ⟨says, (rest says).2 fun p hp s hs => (both p hp s hs).2⟩

/-- A deal makes the statements of a reading true exactly when it lies in its intervals. -/
theorem plays_iff_within (named : ∀ m ∈ ms, m.Named n) (deal : IsDeal n r x) :
    Plays n r x 0 ms ↔ ∀ p < n, ∀ s < n, lower r p s 0 ms ≤ x p s ∧ x p s ≤ upper r p s 0 ms :=
  plays_iff_within_from named (fun _ _ => 0) deal.2.2 (by simp)

theorem lower_nonneg (p s : Nat) (d : Int) : 0 ≤ lower r p s d ms := by
  induction ms generalizing d with
  | nil => simp [lower]
  | cons m ms ih => have := ih (d + m.change r p s); simp only [lower]; omega

theorem upper_le (p s : Nat) (d : Int) : upper r p s d ms ≤ r.mostDealt := by
  induction ms generalizing d <;> grind [upper]

/-- Further moves only shrink the intervals. -/
theorem intervals_shrink (p s : Nat) (d : Int) (more : List Move) :
    lower r p s d ms ≤ lower r p s d (ms ++ more) ∧
    upper r p s d (ms ++ more) ≤ upper r p s d ms := by
  induction ms generalizing d with
  | nil => exact ⟨lower_nonneg .., upper_le ..⟩
  | cons m ms ih =>
    have := ih d; have := ih (d + m.change r p s)
    simp only [List.cons_append, lower, upper]; split <;> omega

theorem theorem1 : Theorem1 := fun _ _ legal => and_congr_right fun deal =>
  ⟨fun plays => plays.reading.imp fun _ ⟨reads, plays⟩ =>
    ⟨reads, (plays_iff_within (reads.all_named legal.inRange) deal).1 plays⟩,
  fun ⟨_, reads, within⟩ =>
    reads.plays ((plays_iff_within (reads.all_named legal.inRange) deal).2 within)⟩

end QF
