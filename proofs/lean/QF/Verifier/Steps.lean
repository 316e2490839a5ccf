import QF.Verifier.Bounds
/-! # Making the table

The steps are numbered as in docs/refutation-by-search.md. Each keeps every way within the table. -/
namespace QF.Verifier
open List (range)
variable {S : Setting} {w : Way S} {b : Bounds S} {used p s : Nat}

/-! ## Step 1: reading the facts -/

def Bounds.read (S : Setting) (r : Rules) (f : Facts) : Bounds S :=
  let floors := byCell S.n f.floors
  let denials := byCell S.n f.denials
  let all := range S.n
  let own := tabulate S.n fun p => (range S.sets.size).filter (S.owner · = p)
  let low (p s : Nat) : Int := (floors[p]!.getD s []).max?.elim 0 (max 0)
  { cells := (Vector.range S.n).map fun p => (Vector.range S.n).map fun s =>
      { low := low p s, high := r.mostDealt, options := own[p]!, plain := true
        denials := denials[p]!.getD s [] }
    spare := r.lies
    inHand := tabulate S.n fun p => total all (low p)
    inSuit := tabulate S.n fun s => total all (low · s) }

theorem Way.Obeys.fits {r named f} (obeys : w.Obeys r named f) : w.Fits (.read S r f) 0 := by
  have cell {p s} (hp : p < S.n) (hs : s < S.n) : (Bounds.read S r f).cell p s =
      ⟨((byCell S.n f.floors)[p]!.getD s []).max?.elim 0 (max 0), r.mostDealt,
        (range S.sets.size).filter (S.owner · = p), true, inCell f.denials p s⟩ := by
    simp only [Bounds.cell, Bounds.read, dif_pos (And.intro hp hs), Vector.getElem_map,
      Vector.getElem_range, tabulate_get hp, byCell_get hp]
  refine ⟨fun p hp s hs => ?_, ?_, fun p hp => ?_, fun s hs => ?_⟩
  · rw [cell hp hs, byCell_get hp]
    refine ⟨?_, obeys.capped p hp s hs, fun _ => rfl, fun k is => by simp [w.fate_iff.1 is]⟩
    cases most : (inCell f.floors p s).max? with
    | none => exact w.nonneg p s
    | some c =>
      exact Int.max_le.2 ⟨w.nonneg p s, obeys.floors (p, s, c) (by simpa using List.max?_mem most)⟩
  · refine Int.le_trans ?_ (Int.ofNat_le.2 obeys.lies)
    rw [countP_inCell obeys.inside, Int.natCast_zero, Int.add_zero]
    exact overCells_le fun p hp s hs => by rw [cell hp hs]; exact Int.le_refl _
  · exact (tabulate_get hp).trans (total_congr fun s hs => by rw [cell hp (List.mem_range.1 hs)])
  · exact (tabulate_get hs).trans (total_congr fun p hp => by rw [cell (List.mem_range.1 hp) hs])

/-! ## Excuses and tightening, in steps 1, 3 and 5 -/

/-- Lowers `after` as far as the options allow, so that it is 0 for a denial with no excuse. -/
def Denial.excused (d : Denial) (options : List Nat) : Denial :=
  { d with after := (options.filter (· < d.after)).max?.elim 0 (· + 1) }

theorem Cell.Admits.fails {c : Cell} {x fate} {d : Denial} (admits : c.Admits x fate)
    (fails : (d.excused c.options).fails x fate) : d.fails x fate := by
  cases fate with
  | none => exact fails
  | some k =>
    have := admits.option k rfl
    simp only [Denial.fails, Denial.excused, Option.all_some, Bool.and_eq_true] at fails ⊢
    refine ⟨fails.1, decide_eq_true (Nat.le_of_not_lt fun early => ?_)⟩
    have late := of_decide_eq_true fails.2
    cases last : (c.options.filter (· < d.after)).max? with
    | none => simp at last; grind
    | some j =>
      have := (List.max?_eq_some_iff.1 last).2 k (by simp [*])
      simp only [last, Option.elim] at late; omega

/-- A ceiling binds once exceeding it takes more lies than are spare. -/
def Cell.tighten (c : Cell) (spare : Int) : Cell :=
  let denials := c.denials.map (·.excused c.options)
  let dear := (denials.filter (·.ceiling < c.high)).eraseDups.filter fun d =>
    d.after = 0 ∧ spare < denials.count d
  { c with denials, high := dear.foldl (fun high d => min d.ceiling high) c.high }

def Bounds.tighten (b : Bounds S) : Bounds S :=
  let spare := b.spare
  b.map fun _ _ c => c.tighten spare

theorem Way.Fits.tighten (fits : w.Fits b used) : w.Fits b.tighten used := by
  have cheaper p (hp : p < S.n) s (hs : s < S.n) :
      ((b.cell p s).tighten b.spare).cost (w.deal p s) (w.fate p s) ≤
        (b.cell p s).cost (w.deal p s) (w.fate p s) := by
    simp only [Cell.cost, Cell.tighten, List.countP_map]
    exact Int.ofNat_le.2 (List.countP_mono_left fun _ _ => (fits.within p hp s hs).fails)
  refine fits.map (f := fun _ _ c => c.tighten b.spare) (by intros; rfl)
    (fun p hp s hs => { fits.within p hp s hs with high := ?_ }) cheaper
  refine List.foldlRecOn _ _ (fits.within p hp s hs).high fun _ below d dear =>
    Int.le_min.2 ⟨Int.not_lt.1 fun over => ?_, below⟩
  obtain ⟨bare, dear⟩ := of_decide_eq_true (List.mem_filter.1 dear).2
  have : ((b.cell p s).tighten b.spare).denials.count d ≤
      ((b.cell p s).tighten b.spare).cost (w.deal p s) (w.fate p s) :=
    Int.ofNat_le.2 (List.countP_mono_left fun e _ same => by
      rw [eq_of_beq same]; cases w.fate p s <;> simp [Denial.fails, over, bare])
  have := Int.lt_of_lt_of_le dear this
  have := cheaper p hp s hs; have := w.cost_le b.cell hp hs; have := fits.budget
  omega

/-! ## Step 2: the options of each set -/

/-- A cell rises above its low by no more than its hand and its suit have left. -/
theorem Way.Fits.room (fits : w.Fits b used) (hp : p < S.n) (hs : s < S.n) :
    w.deal p s - (b.cell p s).low ≤ S.hand - b.inHand[p]! ∧
    w.deal p s - (b.cell p s).low ≤ S.hand - b.inSuit[s]! := by
  rw [fits.inHand p hp, fits.inSuit s hs]
  exact ⟨w.rows p hp ▸ rise_le_total (fun t ht => (fits.within p hp t (List.mem_range.1 ht)).low)
      (List.mem_range.2 hs),
    w.cols s hs ▸ rise_le_total (fun q hq => (fits.within q (List.mem_range.1 hq) s hs).low)
      (List.mem_range.2 hp)⟩

def Bounds.prune (b : Bounds S) (named : Nat) (f : Facts) : Bounds S :=
  let (inHand, inSuit) := (b.inHand, b.inSuit)
  b.map fun p s c => { c with
    options := c.options.filter fun k => S.need s k ≤ c.high ∧ s ≤ named + k ∧
      f.shown.getD s 0 ≤ k ∧ S.need s k - c.low ≤ S.hand - max inHand[p]! inSuit[s]! }

theorem Way.Fits.prune {r named f} (fits : w.Fits b used) (obeys : w.Obeys r named f) :
    w.Fits (b.prune named f) used := by
  simp only [Bounds.prune]
  refine fits.narrow (by simp) fun p hp s hs =>
    { fits.within p hp s hs with option := fun k is => ?_ }
  refine List.mem_filter.2 ⟨(fits.within p hp s hs).option k is, decide_eq_true ?_⟩
  obtain ⟨hk, _, same⟩ := w.fate_iff.1 is
  have := same ▸ obeys.sets k hk; have := w.deal_of_fate is
  have := fits.room hp hs; have := (fits.within p hp s hs).high
  omega

/-! ## Step 4: hands and suits that are spoken for -/

def Bounds.choices (b : Bounds S) (k : Nat) : List Nat :=
  (range S.n).filter fun s => k ∈ (b.cell (S.owner k) s).options

theorem Way.Fits.chosen (fits : w.Fits b used) {k : Nat} (hk : k < S.sets.size) :
    w.suit k ∈ b.choices k := by
  obtain ⟨hp, hs, _⟩ := w.sets k hk
  simpa [Bounds.choices, hs] using (fits.within _ hp _ hs).option k (w.fate_iff.2 ⟨hk, rfl, rfl⟩)

def Bounds.reserve (b : Bounds S) (k : Nat) : Int :=
  max 0 (((b.choices k).map fun s => S.need s k - (b.cell (S.owner k) s).low).min?.getD 0)

def Bounds.fill (b : Bounds S) : Bounds S :=
  let (inHand, inSuit) := (b.inHand, b.inSuit)
  let reserved := tabulate S.n fun p =>
    total (range S.sets.size) fun k => if S.owner k = p then b.reserve k else 0
  b.map fun p s c => { c with
    high := if c.options = [] ∧ S.hand ≤ inHand[p]! + reserved[p]! ∨ S.hand ≤ inSuit[s]!
      then min c.high c.low else c.high }

theorem Way.Fits.reserve (fits : w.Fits b used) (hp : p < S.n) (hs : s < S.n) :
    (b.cell p s).low + (w.fate p s).elim 0 b.reserve ≤ w.deal p s := by
  have := (fits.within p hp s hs).low
  cases is : w.fate p s with
  | none => simpa
  | some k =>
    have := w.deal_of_fate is
    obtain ⟨hk, rfl, rfl⟩ := w.fate_iff.1 is
    have := min?_getD_le 0 <| List.mem_map_of_mem
      (f := fun s => S.need s k - (b.cell (S.owner k) s).low) (fits.chosen hk)
    simp only [Option.elim, Bounds.reserve]; omega

theorem Way.Fits.fill (fits : w.Fits b used) : w.Fits b.fill used := by
  simp only [Bounds.fill]
  refine fits.narrow (by simp) fun p hp s hs => { fits.within p hp s hs with high := ?_ }
  have admits := fits.within p hp s hs
  have := admits.high
  dsimp only; split
  · rename_i full
    rcases full with ⟨bare, full⟩ | full
    · have plain : w.fate p s = none :=
        Option.eq_none_iff_forall_ne_some.2 fun k is => by simpa [bare] using admits.option k is
      have := rise_le_total (fun t ht => fits.reserve hp (List.mem_range.1 ht))
        (List.mem_range.2 hs)
      rw [total_add, w.total_fates, w.rows p hp, plain, Option.elim] at this
      rw [fits.inHand p hp, tabulate_get hp] at full
      omega
    · have := fits.room hp hs; omega
  · assumption

/-- In a lemma, no cell rises further than its suit has fingers left. -/
def Bounds.clip (b : Bounds S) : Bounds S :=
  b.map fun _ s c =>
    let most := c.low + max 0 (S.hand - b.inSuit[s]!)
    if c.high ≤ most then c else { c with high := most }

theorem Way.Fits.clip (fits : w.Fits b used) : w.Fits b.clip used := by
  simp only [Bounds.clip]
  refine fits.narrow (by intros; split <;> simp) fun p hp s hs => ?_
  have := fits.room hp hs
  dsimp only; split
  · exact fits.within p hp s hs
  · exact { fits.within p hp s hs with high := by dsimp only; omega }

/-- The table after steps 1 to 4. -/
def boundsOf (S : Setting) (r : Rules) (named : Nat) (f : Facts) : Bounds S :=
  let b := (Bounds.read S r f).tighten
  (if S.sets.isEmpty then b else (b.prune named f).tighten).fill

theorem Way.Obeys.fits_boundsOf {r named f} (obeys : w.Obeys r named f) :
    w.Fits (boundsOf S r named f) 0 := by
  unfold boundsOf; split
  · exact obeys.fits.tighten.fill
  · exact (obeys.fits.tighten.prune obeys).tighten.fill

def Bounds.impossible (b : Bounds S) : Bool :=
  b.spare < 0 || b.cells.any (·.any fun c => c.high < c.low)

theorem Way.Fits.possible (fits : w.Fits b used) : b.impossible = false := by
  have : 0 ≤ w.cost b.cell := total_nonneg fun _ _ => total_nonneg fun _ _ => Int.natCast_nonneg _
  have := fits.budget
  refine Bool.or_eq_false_iff.2 ⟨decide_eq_false (by omega), Vector.any_eq_false.2 fun p hp =>
    Bool.eq_false_iff.1 (Vector.any_eq_false.2 fun s hs => ?_)⟩
  simpa [Bounds.cell, hp, hs] using
    Int.le_trans (fits.within p hp s hs).low (fits.within p hp s hs).high

end QF.Verifier
