import QF.Plan.Worlds
import QF.Cover.Padding
/-! # The construction of Theorem 6

With `k` sets, chooser `j` has seat `j`, donor `j` seat `k + j`, and element `e` seat `2k + e`. The
suits are numbered alike: the set `j`, its decoy `k + j`, and the private suit `2k + e`. -/
namespace QF.X3cFaceDown

/-- Who gives the suit `s` away: a set's donor, the chooser after a decoy's own, or an element. -/
def giver (k s : Nat) : Nat :=
  if s < k then k + s else if s + 1 < 2 * k then s + 1 - k else if s < 2 * k then 0 else s

@[reducible] def plan (F : Family) : Plan :=
  let k := F.sets.length
  { n := 2 * k + F.elements, hand := 4, faceDown := true, lies := 0, turns := k + 1
    takes := fun t s =>
      if t < k then (if s = t ∨ s = k + t then 1 else 0)
      else if 2 * k ≤ s ∧ s < 2 * k + F.elements then 3 else 0
    giver := fun _ s => giver k s
    lays := fun t => if t < k then .faceDown else .nothing
    denials := fun p s =>
      if 2 * k ≤ p then (if s = p ∨ s < k ∧ p - 2 * k ∈ F.set s then 0 else 1)
      else if k ≤ p ∧ s < k then 1 else 0
    safe := fun p s => 2 * k ≤ p ∧ p < 2 * k + F.elements ∧ s = k
    pass := fun p => (if p = 2 * k then 2 * k + 1 else 2 * k, k) }

def reduce (r : Rules) (F : Family) : Image := (plan F.pad.pad).image r

/-- A valid family with at least two sets. -/
structure Padded (F : Family) : Prop where
  valid : F.Valid
  two : 2 ≤ F.sets.length

variable {F : Family}

theorem Padded.three (padded : Padded F) : 3 ≤ F.elements := by
  have := padded.valid.members (j := 0) (by have := padded.two; omega)
  exact this ▸ count_le _ id fun e he _ => ⟨e, he, rfl⟩

theorem Padded.seat (padded : Padded F) {t : Nat} (ht : t ≤ F.sets.length) : (plan F).seat t = t :=
  Plan.seat_of_lt (by have := padded.two; simp only; omega)

theorem row_takes (t : Nat) :
    row (plan F).n (plan F).takes t = if t < F.sets.length then 2 else F.elements * 3 := by
  unfold row; split
  · rw [sum_congr (g := fun s => (if s = t then 1 else 0) + if s = F.sets.length + t then 1 else 0)
      (by grind), sum_add, sum_single, sum_single]
    grind
  · simp only [*, if_false, sum_between]; omega

/-- The one suit that `p` gives away. -/
def gift (k p : Nat) : Nat :=
  if p = 0 then 2 * k - 1 else if p < k then k + p - 1 else if p < 2 * k then p - k else p

theorem giver_iff {k p s : Nat} (two : 2 ≤ k) : p = giver k s ↔ s = gift k p := by
  grind [giver, gift]

theorem Padded.given_le (padded : Padded F) {T : Nat} (hT : T ≤ F.sets.length + 1) (p : Nat) :
    sum T ((plan F).given · p) ≤ if p < 2 * F.sets.length then 1 else 3 := by
  have two := padded.two
  let k := F.sets.length
  have each : ∀ t, (plan F).given t p ≤ (plan F).takes t (gift k p) := fun t => by
    rw [Plan.given, sum_eq_single (gift k p) fun s _ ne => if_neg (mt (giver_iff two).1 ne)]
    generalize (plan F).takes t (gift k p) = c; grind
  refine Nat.le_trans (sum_le fun t _ => each t) ?_
  have : gift k p < 2 * k ↔ p < 2 * k := by grind [gift]
  clear each; generalize gift k p = s at *
  rw [sum_eq_single (if s < k then s else if s < 2 * k then s - k else k) (by grind)]; grind

theorem row_denials (p : Nat) : row (plan F).n (plan F).denials p ≤
    if 2 * F.sets.length ≤ p then (plan F).n
    else if F.sets.length ≤ p then F.sets.length else 0 := by
  generalize h : (if 2 * F.sets.length ≤ p then _ else _) = most
  refine Nat.le_trans (sum_le (g := fun s => if 0 ≤ s ∧ s < most then 1 else 0) (by grind)) ?_
  rw [sum_between]; omega

/-- **It is a legal game.** -/
theorem Padded.valid_plan (padded : Padded F) : (plan F).Valid :=
  have two := padded.two
  have := padded.three
  { two_players := by grind
    two_fingers := by grind
    takes_exist := by grind [giver]
    no_regifting := fun t ht u _ s _ _ => by rw [padded.seat (by grind)]; grind [giver]
    named_exists := by grind
    faceDown_allowed := fun _ _ _ => rfl
    one_round := .inl (by grind)
    nobody_runs_out := fun T (hT : T ≤ F.sets.length + 1) p _ => by
      have seat := fun t (ht : t < T) => padded.seat (t := t) (by omega)
      have := padded.given_le hT p
      rw [sum_eq_single (f := ((plan F).laidDown · p)) p (by grind [Plan.laidDown]),
        sum_eq_single (f := ((plan F).received · p)) p (by grind [Plan.received]),
        Plan.received, row_takes, Plan.laidDown]
      grind
    pass_safe := by grind
    safe_not_taken := fun t ht s => by rw [padded.seat (by grind)]; grind
    few_denials := fun p _ => Nat.le_trans (row_denials p) (by grind) }

theorem Padded.longest_le (padded : Padded F) : (plan F).longest ≤
    (F.sets.length + F.elements) ^ 2 + 5 * (2 * F.sets.length + F.elements) := by
  have := padded.two
  refine Nat.le_trans (Nat.add_le_add
    (sum_le (g := fun t => if t < F.sets.length then 4 else F.elements * 3 + 1) fun t _ => ?_)
    (sum_le (g := fun p =>
      (if F.sets.length ≤ p ∧ p < 2 * F.sets.length then F.sets.length + 2 else 0) +
      if 2 * F.sets.length ≤ p ∧ p < (plan F).n then (plan F).n + 2 else 0) fun p _ => ?_)) ?_
  · rw [row_takes]; grind
  · have := @row_denials F p
    generalize row (plan F).n (plan F).denials p = denied at *; grind
  · simp only [sum, sum_add, sum_between]
    rw [sum_congr (g := fun _ => 4) fun t ht => if_pos ht, sum_const, Nat.min_self,
      Nat.min_eq_left (by omega), Nat.add_sub_cancel_left,
      show 2 * F.sets.length - F.sets.length = F.sets.length by omega]
    grind

theorem allTakes_eq : (plan F).allTakes = 2 * F.sets.length + 3 * F.elements := by
  rw [Plan.allTakes, sum, sum_congr fun t ht => (row_takes t).trans (if_pos ht), row_takes]
  simp; omega

/-! ## What the turns show -/

/-- Each chooser lays down her set or its decoy. -/
def Chooses (F : Family) (σ : Nat → Nat) : Prop :=
  ∀ j < F.sets.length, σ j = j ∨ σ j = F.sets.length + j

variable {σ : Nat → Nat}

/-- Each player has shown her gift, and a chooser three of the suit that she lays down. -/
theorem Padded.shown_eq (padded : Padded F) (own : Chooses F σ) (p s : Nat) :
    (plan F).shown σ p s =
      (if s = gift F.sets.length p then
        if p < 2 * F.sets.length then 1 else if p < (plan F).n then 3 else 0 else 0) +
      if s = σ p then if p < F.sets.length then 3 else 0 else 0 := by
  have two := padded.two
  let k := F.sets.length
  let taker := if s < k then s else if s < 2 * k then s - k else k
  have laid : ∀ t, (plan F).laid t (σ t) = some s ↔ t < k ∧ s = σ t := fun t => by
    by_cases h : t < F.sets.length <;> simp [Plan.laid, h, k, eq_comm]
  have := own p
  refine (sum_eq_single taker fun t ht ne => ?_).trans ?_
  · simp only [Plan.leaves, laid, padded.seat (Nat.le_of_lt_succ ht)]; clear laid; grind
  · simp only [Plan.leaves, Plan.enters, laid, padded.seat (show taker ≤ _ by grind),
      ← giver_iff two]
    clear laid; grind (splits := 30) [giver]

/-- An element takes nothing, and a donor takes no set. -/
theorem Padded.kept_eq (padded : Padded F) {p s : Nat}
    (idle : 2 * F.sets.length ≤ p ∨ F.sets.length ≤ p ∧ s < F.sets.length) :
    (plan F).kept σ p s = 0 :=
  sum_zero fun t ht => Nat.sub_eq_zero_of_le <| Nat.le_trans (m := 0) (by
    have := padded.two; rw [Plan.enters, padded.seat (Nat.le_of_lt_succ ht)]; grind) (Nat.zero_le _)

theorem Padded.row_shown (padded : Padded F) (own : Chooses F σ) {p : Nat} (hp : p < (plan F).n) :
    row (plan F).n ((plan F).shown σ) p =
      if p < F.sets.length then 4 else if p < 2 * F.sets.length then 1 else 3 := by
  have := padded.two; have := own p
  rw [row, sum_congr fun s _ => padded.shown_eq own p s, sum_add, sum_single, sum_single]
  grind [gift]

theorem Padded.col_shown (padded : Padded F) (own : Chooses F σ) {s : Nat} (hs : s < (plan F).n) :
    col (plan F).n ((plan F).shown σ) s = if 2 * F.sets.length ≤ s then 3
      else if σ (if s < F.sets.length then s else s - F.sets.length) = s then 4 else 1 := by
  have two := padded.two
  simp only [col, padded.shown_eq own, sum_add, ← giver_iff two]
  rw [sum_eq_single (giver F.sets.length s) (by simp +contextual),
    sum_eq_single (if s < F.sets.length then s else s - F.sets.length)
      fun p _ _ => by have := own p; grind]
  have := own (s - F.sets.length)
  grind (splits := 20) [giver]

end QF.X3cFaceDown
