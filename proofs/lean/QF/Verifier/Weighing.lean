import QF.Verifier.Steps
/-! # The weighted count

Weak duality for the transportation problem. Give each player, suit and face-down set a weight. In
every way the cells weigh the same in all, apart from their lies. So if even the lightest state of
each cell weighs more, the difference must be paid in lies. -/
namespace QF.Verifier
open List (range)
open Std (HashMap)
variable {S : Setting} {w : Way S} {used p s : Nat} {α : Type}

structure Weights where
  players : HashMap Nat Int
  suits : HashMap Nat Int
  sets : HashMap Nat Int
  perLie : Nat
  /-- Players whose hands are weighed whole. -/
  hands : List Nat

def Weights.of (W : Weights) (p s : Nat) (c : Cell) (x : Int) (fate : Option Nat) : Int :=
  (W.players.getD p 0 + W.suits.getD s 0) * x + W.perLie * c.cost x fate +
    fate.elim 0 (W.sets.getD · 0)

def Weights.everyDeal (W : Weights) (S : Setting) : Int :=
  S.hand * total (range S.n) (W.players.getD · 0) + S.hand * total (range S.n) (W.suits.getD · 0) +
    total (range S.sets.size) (W.sets.getD · 0)

theorem Way.weight (w : Way S) (W : Weights) (cell : Nat → Nat → Cell) :
    overCells S.n (fun p s => W.of p s (cell p s) (w.deal p s) (w.fate p s)) =
      W.everyDeal S + W.perLie * w.cost cell := by
  have players : overCells S.n (fun p s => W.players.getD p 0 * w.deal p s) =
      total (range S.n) (S.hand * W.players.getD · 0) :=
    total_congr fun p hp => by rw [total_mul, w.rows p (List.mem_range.1 hp), Int.mul_comm]
  have suits : overCells S.n (fun p s => W.suits.getD s 0 * w.deal p s) =
      total (range S.n) (S.hand * W.suits.getD · 0) :=
    (total_comm ..).trans <| total_congr fun s hs => by
      rw [total_mul, w.cols s (List.mem_range.1 hs), Int.mul_comm]
  have sets : overCells S.n (fun p s => (w.fate p s).elim 0 (W.sets.getD · 0)) =
      total (range S.sets.size) (W.sets.getD · 0) := by
    simp only [overCells, w.total_fates]
    exact (total_comm ..).trans <| total_congr fun k hk => by
      simp [total_single List.nodup_range, (w.sets k (List.mem_range.1 hk)).1]
  simp only [Weights.of, Int.add_mul, overCells_add, players, suits, sets]
  simp only [Weights.everyDeal, Way.cost, overCells, total_mul]; omega

/-! ## One cell -/

/-- The states of a cell of suit `s` that are a set, or are no set and have one of these counts. -/
def Cell.states (c : Cell) (S : Setting) (s : Nat) (counts : List Int) : List (Int × Option Nat) :=
  let all := c.options.map (fun k => (S.need s k, some k)) ++
    if c.plain then counts.map (·, none) else []
  all.filter fun state => c.low ≤ state.1 ∧ state.1 ≤ c.high

theorem Cell.mem_states {c : Cell} {counts : List Int} (admits : c.Admits (w.deal p s) (w.fate p s))
    (listed : w.fate p s = none → w.deal p s ∈ counts) :
    (w.deal p s, w.fate p s) ∈ c.states S s counts := by
  refine List.mem_filter.2 ⟨?_, decide_eq_true ⟨admits.low, admits.high⟩⟩
  cases is : w.fate p s with
  | none => simp [admits.plain is, listed is]
  | some k => simp [admits.option k is, w.deal_of_fate is]

/-- A cell is lightest at one end of its interval, or at a ceiling. -/
def Weights.lightest (W : Weights) (S : Setting) (p s : Nat) (c : Cell) : Int :=
  let counts := c.low :: c.high :: (c.denials.map (·.ceiling)).eraseDups
  least ((c.states S s counts).map fun state => W.of p s c state.1 state.2)

theorem next_ceiling {x high : Int} (below : x ≤ high) (ceilings : List Int) :
    ∃ y ∈ high :: ceilings, x ≤ y ∧ y ≤ high ∧ ∀ c ∈ ceilings, c < y → c < x := by
  induction ceilings with
  | nil => exact ⟨high, by simp [below]⟩
  | cons c _ ih =>
    obtain ⟨y, _⟩ := ih
    by_cases x ≤ c ∧ c < y
    · exact ⟨c, by grind⟩
    · exact ⟨y, by grind⟩

theorem Weights.lightest_le (W : Weights) {c : Cell} (admits : c.Admits (w.deal p s) (w.fate p s)) :
    W.lightest S p s c ≤ W.of p s c (w.deal p s) (w.fate p s) := by
  by_cases plain : w.fate p s = none
  case neg => exact least_le (List.mem_map.2 ⟨_, Cell.mem_states admits (absurd · plain), rfl⟩)
  have ⟨low, high, _, _⟩ := admits
  let u := W.players.getD p 0 + W.suits.getD s 0
  obtain ⟨y, listed, above, below, lighter, cheaper⟩ :
      ∃ y ∈ c.low :: c.high :: c.denials.map (·.ceiling), c.low ≤ y ∧ y ≤ c.high ∧
        u * y ≤ u * w.deal p s ∧ ∀ d ∈ c.denials, d.ceiling < y → d.ceiling < w.deal p s := by
    by_cases heavy : 0 ≤ u
    · exact ⟨c.low, by simp, by omega, by omega, Int.mul_le_mul_of_nonneg_left low heavy, by omega⟩
    · obtain ⟨y, listed, above, below, same⟩ := next_ceiling high (c.denials.map (·.ceiling))
      exact ⟨y, .tail _ listed, by omega, below, Int.mul_le_mul_of_nonpos_left (by omega) above,
        fun d hd => same _ (List.mem_map_of_mem hd)⟩
  refine Int.le_trans (least_le (List.mem_map.2 ⟨(y, none), ?_, rfl⟩)) ?_
  · refine List.mem_filter.2 ⟨List.mem_append_right _ ?_, decide_eq_true ⟨above, below⟩⟩
    rw [if_pos (admits.plain plain)]
    exact List.mem_map.2 ⟨y, by simpa using listed, rfl⟩
  · rw [plain]
    refine Int.add_le_add_right (Int.add_le_add lighter (Int.mul_le_mul_of_nonneg_left
      (Int.ofNat_le.2 (List.countP_mono_left ?_)) (Int.natCast_nonneg _))) _
    simpa [Denial.fails] using cheaper

/-! ## One hand -/

/-- The knapsack: the least weight that each number of fingers can have in these suits. -/
def Weights.hand (W : Weights) (S : Setting) (p : Nat) (cell : Nat → Cell) : List Nat → Array Int
  | [] => tabulate (S.hand + 1) fun m => if m = 0 then 0 else least []
  | s :: suits =>
    let best := W.hand S p cell suits
    let c := cell s
    let choices := (c.states S s ((range (c.high.toNat + 1)).map Nat.cast)).map fun state =>
      (state.1.toNat, W.of p s c state.1 state.2)
    tabulate (S.hand + 1) fun m =>
      least ((choices.filter (·.1 ≤ m)).map fun choice => choice.2 + best[m - choice.1]!)

theorem Weights.hand_le (W : Weights) {cell : Nat → Cell} {suits : List Nat} {m : Nat}
    (admits : ∀ s ∈ suits, (cell s).Admits (w.deal p s) (w.fate p s))
    (small : m < S.hand + 1) (size : total suits (w.deal p) = m) :
    (W.hand S p cell suits)[m]! ≤
      total suits fun s => W.of p s (cell s) (w.deal p s) (w.fate p s) := by
  induction suits generalizing m with
  | nil => rw [hand, tabulate_get small, if_pos (by simp at size; omega)]; exact Int.le_refl _
  | cons s suits ih =>
    rw [List.forall_mem_cons] at admits
    have := w.nonneg p s; have := admits.1.high
    have := total_nonneg (l := suits) fun s _ => w.nonneg p s
    rw [total_cons] at size ⊢
    simp only [hand, tabulate_get small]
    refine Int.le_trans (least_le (List.mem_map.2 ⟨((w.deal p s).toNat, _), List.mem_filter.2
      ⟨List.mem_map.2 ⟨_, Cell.mem_states admits.1 fun _ => ?_, rfl⟩, ?_⟩, rfl⟩))
      (Int.add_le_add_left (ih admits.2 (by omega) (by dsimp only; omega)) _)
    · exact List.mem_map.2 ⟨(w.deal p s).toNat, List.mem_range.2 (by omega), by omega⟩
    · exact decide_eq_true (by dsimp only; omega)

end QF.Verifier
