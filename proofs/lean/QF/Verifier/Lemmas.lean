import QF.Verifier.Scales
/-! # Counts, cases and cores

All three rest on the weighted count. -/
namespace QF.Verifier
variable {S : Setting} {w : Way S} {b : Bounds S} {sc : Scales S} {used : Nat}

/-! ## Counts -/

/-- A supposition about one cell. -/
inductive Guess
  | over (count : Int)
  | atMost (count : Int)
  | isSet (k : Nat)
  | isNotSet (k : Nat)

def Guess.opposite : Guess → Guess
  | over c => atMost c
  | atMost c => over c
  | isSet k => isNotSet k
  | isNotSet k => isSet k

def Way.Meets (w : Way S) : At Guess → Prop
  | (p, s, .over c) => c < w.deal p s
  | (p, s, .atMost c) => w.deal p s ≤ c
  | (p, s, .isSet k) => w.fate p s = some k
  | (p, s, .isNotSet k) => w.fate p s ≠ some k

def Guess.narrow (c : Cell) : Guess → Cell
  | over count => { c with low := max c.low (count + 1) }
  | atMost count => { c with high := min c.high count }
  | isSet k => { c with plain := false, options := c.options.filter (· = k) }
  | isNotSet k => { c with options := c.options.filter (· ≠ k) }

/-- No way meets all the guesses, and stays within the lies that are spare. -/
def Scales.excludes (sc : Scales S) (W : Weights) (guesses : List (At Guess)) : Bool :=
  W.perLie * sc.bounds.spare < sc.margin W (W.perLie ≠ 0) guesses fun c => List.foldl Guess.narrow c

theorem Scales.excludes_sound {W guesses} (fits : w.Fits sc.bounds used)
    (ok : sc.excludes W guesses) : ¬∀ guess ∈ guesses, w.Meets guess := fun met => by
  have same (c : Cell) (l : List Guess) x fate :
      (l.foldl Guess.narrow c).cost x fate = c.cost x fate :=
    List.foldlRecOn (motive := (Cell.cost · x fate = _)) l _ rfl fun _ h g _ => by
      cases g <;> exact h
  have bound := sc.margin_le fits.within W (W.perLie ≠ 0) (notes := guesses)
    (view := fun c => List.foldl Guess.narrow c) fun p hp s hs =>
    List.foldlRecOn (motive := (Cell.Admits · _ _)) _ _ (fits.within p hp s hs) <| by
      intro c admits g hg
      have meets := met (p, s, g) (by simpa using hg)
      cases g with
      | over => exact { admits with low := Int.max_le.2 ⟨admits.low, meets⟩ }
      | atMost => exact { admits with high := Int.le_min.2 ⟨admits.high, meets⟩ }
      | isSet | isNotSet =>
        have ⟨low, high, plain, option⟩ := admits
        simp only [Way.Meets] at meets
        exact ⟨low, high, by grind [Guess.narrow], by grind [Guess.narrow]⟩
  have afford : W.perLie * w.cost sc.bounds.cell ≤ W.perLie * sc.bounds.spare :=
    Int.mul_le_mul_of_nonneg_left (by have := fits.budget; omega) (Int.natCast_nonneg _)
  simp only [Way.cost, same] at bound afford
  exact Int.not_le.2 (of_decide_eq_true ok) (Int.le_trans bound afford)

/-! ## Cases -/

/-- A refutation by cases. Arguments, splits and `unless` can all be put in this form. -/
inductive Cases
  | count (weights : Weights)
  | either (guess : At Guess) (ifSo ifNot : Cases)

def Cases.refute (sc : Scales S) (guesses : List (At Guess)) : Cases → Bool
  | count W => sc.excludes W guesses
  | either (p, s, guess) ifSo ifNot =>
    ifSo.refute sc ((p, s, guess) :: guesses) && ifNot.refute sc ((p, s, guess.opposite) :: guesses)

theorem Cases.refute_sound {cases : Cases} {guesses} (fits : w.Fits sc.bounds used)
    (ok : cases.refute sc guesses) : ¬∀ guess ∈ guesses, w.Meets guess := by
  induction cases generalizing guesses with
  | count W => exact sc.excludes_sound fits ok
  | either guess _ _ ifSo ifNot =>
    obtain ⟨p, s, guess⟩ := guess
    rw [refute, Bool.and_eq_true] at ok
    refine fun met => ifNot ok.2 (List.forall_mem_cons.2 ⟨?_, met⟩)
    have : ¬w.Meets (p, s, guess) := fun so => ifSo ok.1 (List.forall_mem_cons.2 ⟨so, met⟩)
    cases guess <;> simpa [Way.Meets, Guess.opposite] using this

/-! ## Cores -/

/-- Every way exceeds at least `need` of the ceilings, and each pays `price` of its lies. -/
structure Core where
  weights : Weights
  ceilings : List (At Denial)
  need : Nat
  price : Nat

def Core.holds (core : Core) (sc : Scales S) : Bool :=
  core.ceilings.all (At.inside S.n) && core.weights.perLie * (core.need - 1 : Int) <
    sc.margin core.weights false core.ceilings fun c denials => { c with denials }

theorem Core.holds_sound {core : Core} (fits : w.Within sc.bounds.cell) (ok : core.holds sc) :
    core.need ≤ core.ceilings.countP w.fails := by
  rw [holds, Bool.and_eq_true, decide_eq_true_eq] at ok
  have bound := sc.margin_le fits core.weights false (notes := core.ceilings)
    (view := fun c denials => { c with denials }) fun p hp s hs => { fits p hp s hs with }
  have : (core.need - 1 : Int) < core.ceilings.countP w.fails :=
    countP_inCell ok.1 w.fails ▸
      Int.lt_of_mul_lt_mul_left (Int.lt_of_lt_of_le ok.2 bound) (Int.natCast_nonneg _)
  omega

def Core.bill (core : Core) : List (At Denial) := core.ceilings.flatMap (List.replicate core.price)

def Core.excess (core : Core) (w : Way S) : Nat :=
  (core.ceilings.countP w.fails - core.need) * core.price

/-- Step 5: takes the cores' denials off the table, and the lies that they need off `spare`. -/
def Bounds.pay (b : Bounds S) (cores : List Core) : Option (Bounds S) :=
  let bill := cores.flatMap Core.bill
  let owed := byCell S.n bill
  let spent : Nat := (cores.map fun core => core.need * core.price).sum
  let paid := b.map fun p s c =>
    { c with denials := (owed[p]!.getD s []).foldl List.erase c.denials }
  let all := List.range S.n
  let covered := all.all fun p => all.all fun s =>
    (b.cell p s).denials.isPerm (owed[p]!.getD s [] ++ (paid.cell p s).denials)
  if bill.all (At.inside S.n) ∧ covered then some { paid with spare := b.spare - spent } else none

theorem bill_split {cores : List Core} (hold : ∀ c ∈ cores, c.need ≤ c.ceilings.countP w.fails) :
    (cores.flatMap Core.bill).countP w.fails =
      (cores.map fun core => core.need * core.price).sum + (cores.map (·.excess w)).sum := by
  induction cores with
  | nil => rfl
  | cons core cores ih =>
    rw [List.forall_mem_cons] at hold
    have own : core.bill.countP w.fails = core.ceilings.countP w.fails * core.price := by
      unfold Core.bill
      induction core.ceilings <;> simp [List.countP_cons, List.countP_replicate, Nat.add_mul, *]
      split <;> omega
    have := Nat.mul_le_mul_right core.price hold.1
    simp only [List.flatMap_cons, List.countP_append, List.map_cons, List.sum_cons, ih hold.2, own]
    rw [Core.excess, Nat.sub_mul]; omega

theorem Way.Fits.pay {cores : List Core} {paid : Bounds S} (fits : w.Fits b 0)
    (hold : ∀ c ∈ cores, c.need ≤ c.ceilings.countP w.fails) (ok : b.pay cores = some paid) :
    w.Fits paid (cores.map (·.excess w)).sum := by
  unfold Bounds.pay at ok
  extract_lets bill owed spent rest all covered at ok
  rw [Option.ite_none_right_eq_some, Option.some.injEq] at ok
  obtain ⟨⟨inside, same⟩, rfl⟩ := ok
  simp only [covered, all, List.all_eq_true, List.mem_range, List.isPerm_iff] at same
  have split p (hp : p < S.n) s (hs : s < S.n) x fate : (b.cell p s).cost x fate =
      (inCell bill p s).countP (·.fails x fate) + (rest.cell p s).cost x fate := by
    rw [Cell.cost, Cell.cost, (same p hp s hs).countP_eq, byCell_get hp, List.countP_append]; rfl
  have still : w.Fits rest 0 :=
    fits.map (by intros; rfl) (fun p hp s hs => { fits.within p hp s hs with }) fun p hp s hs => by
      rw [split p hp s hs, Bounds.cell_map hp hs]; omega
  have : bill.countP w.fails + w.cost rest.cell ≤ w.cost b.cell := by
    rw [countP_inCell inside, Way.cost, ← overCells_add]
    exact overCells_le fun p hp s hs =>
      Int.le_of_eq (split p hp s hs (w.deal p s) (w.fate p s)).symm
  have := fits.budget
  have : bill.countP w.fails = spent + _ := bill_split hold
  exact ⟨still.within, show w.cost rest.cell + _ ≤ b.spare - spent by omega, still.inHand,
    still.inSuit⟩

end QF.Verifier
