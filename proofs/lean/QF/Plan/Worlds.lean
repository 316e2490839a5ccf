import QF.Plan.Schedule
import QF.Plan.Replay
/-! # The worlds of a plan

A world is a deal that includes the fingers that the turns show, and leaves few enough denials false
at the end. The order of the moves plays no part. So a reduction need only count fingers, and
`Valid.correct` does the rest. -/
namespace QF.Plan

/-- The fingers that the turns show were dealt, and those that they leave with a taker. -/
abbrev shown (P : Plan) (σ : Nat → Nat) : Hands := P.shownBy P.turns σ
abbrev kept (P : Plan) (σ : Nat → Nat) : Hands := P.keptBy P.turns σ

/-- The hands after the last turn, from the deal `x`. -/
def held (P : Plan) (σ : Nat → Nat) (x : Hands) : Hands :=
  fun p s => x p s - P.shown σ p s + P.kept σ p s

/-- The deal `x` is a world, passes aside, if the set of turn `t` goes face-down as suit `σ t`. -/
structure Fits (P : Plan) (σ : Nat → Nat) (x : Hands) : Prop where
  suits : ∀ t < P.turns, σ t < P.n
  deal : Completes P.n P.hand x (P.shown σ)
  lies : falseAmong P.n P.denials (P.held σ x) ≤ P.lies

def NoSet (P : Plan) (x : Hands) : Prop := ∀ p < P.n, ∀ s < P.n, x p s < P.hand

/-- The plan has a world in which every safe pass is true. -/
def Solved (P : Plan) : Prop :=
  ∃ σ x, P.Fits σ x ∧ P.NoSet x ∧ ∀ p s, P.safe p s → p < P.n ∧ s < P.n ∧ x p s = 0

variable {P : Plan} {r : Rules} {σ : Nat → Nat} {x y : Hands} {g : Game}

theorem Valid.shown_or_kept (V : P.Valid) (p s : Nat) : P.shown σ p s = 0 ∨ P.kept σ p s = 0 := by
  refine Classical.or_iff_not_imp_right.2 fun kept => sum_zero fun u hu => ?_
  obtain ⟨t, ht, keeps⟩ := exists_pos (Nat.pos_of_ne_zero kept)
  have : p = P.seat t ∧ 0 < P.takes t s := by unfold enters at keeps; split at keeps <;> omega
  by_cases same : u = t
  · subst u; omega
  have := V.no_regifting t ht u hu s
  have : P.seat u ≠ P.seat t ∨ P.laid u (σ u) = none := V.one_round.imp
    (fun _ => by rwa [seat_of_lt (by omega), seat_of_lt (by omega)])
    fun none => by simp [laid, none]
  clear keeps kept; grind [leaves]

theorem Valid.fits_of_world (V : P.Valid) (plain : r.Plain) (A : P.Accepts r g)
    (world : g.World x) : ∃ σ, P.Fits σ x ∧ (r.startWithSet = false → P.NoSet x) := by
  obtain ⟨head, tail, moves, stated, -, denials, counts⟩ := A.follows
  have range := A.legal.inRange
  rw [Game.World, A.rules] at world
  rw [A.players, moves] at world range
  obtain ⟨⟨rows, cols, capped⟩, plays⟩ := world
  obtain ⟨σ, h, suits, plays, ledger⟩ := ledger_of_played V (Nat.le_refl _) <|
    (V.independent.plays_iff (fun _ => id) stated).1 <|
    without_passes ((plays_iff_played plain).1 plays)
  have cell : ∀ p s, P.shown σ p s ≤ x p s ∧ P.held σ x p s = h p s := fun p s => by
    have := ledger p s; have := V.shown_or_kept (σ := σ) p s
    simp only [held, shown, kept] at *; omega
  refine ⟨σ, ⟨suits, ⟨fun p s => (cell p s).1, rows, cols⟩, ?_⟩, fun banned p hp s hs => ?_⟩
  · refine Nat.le_trans (sum_le fun p hp => sum_le fun s hs => ?_)
      ((played_denials denials fun m hm => range m (by simp [hm])).1 plays)
    rw [(cell p s).2]; split
    · omega
    · exact (counts p hp s hs).1
  · have : x p s ≤ P.hand - 1 := by simpa [Rules.mostDealt, rules, banned] using capped p hp s hs
    have := V.two_fingers; omega

theorem Valid.consistent_of_solved (V : P.Valid) (plain : r.Plain) (A : P.Accepts r g) :
    P.Solved → g.Consistent := by
  intro ⟨σ, x, fits, no_set, undealt⟩
  obtain ⟨head, tail, moves, stated, harmless, denials, counts⟩ := A.follows
  have range := A.legal.inRange
  refine ⟨x, ?_⟩
  rw [Game.World, A.rules]
  rw [A.players, moves] at range ⊢
  refine ⟨⟨fits.deal.rows, fits.deal.cols, fun p hp s hs => ?_⟩, (plays_iff_played plain).2 ?_⟩
  · have : x p s < (P.rules r).hand := no_set p hp s hs
    unfold Rules.mostDealt; split <;> omega
  have untaken : ∀ a b s, .yes a b s ∈ head → ¬ P.safe a s := fun a b s hm safe => by
    obtain ⟨t, ht, taken, rfl, -⟩ :=
      take_mem_stated ((perm_of_interleaves stated).subset (List.mem_filter.2 ⟨hm, rfl⟩))
    have := V.safe_not_taken t ht s safe; omega
  have never : ∀ p s, P.safe p s → P.held σ x p s = 0 := fun p s safe => by
    have : P.kept σ p s = 0 := sum_zero fun t ht => by
      have := V.safe_not_taken t ht s; grind [enters]
    simp [held, this, undealt p s safe]
  refine with_passes harmless (fun p s safe => (undealt p s safe).2.2) untaken ?_
  rw [Played, V.independent.plays_iff (fun _ => id) stated]
  refine played_of_shown V (Nat.le_refl _) fits.suits fits.deal.above <|
    (played_denials (h := P.held σ x) denials fun m hm => range m (by simp [hm])).2 <|
    Nat.le_trans (sum_le fun p hp => sum_le fun s hs => ?_) fits.lies
  rcases (counts p hp s hs).2 with safe | same
  · simp [never p s safe]
  · simp [same]

/-- What is left for a reduction to prove: both directions, and the sizes. -/
theorem Valid.correct (V : P.Valid) (plain : r.Plain) {yes : Prop} {shape : Game → Prop}
    (sound : ∀ σ x, P.Fits σ x → (r.startWithSet = false → P.NoSet x) → yes)
    (complete : yes → P.Solved) (sizes : ∀ g, P.Accepts r g → shape g) :
    (P.image r).Correct yes shape := by
  refine ⟨decide_eq_true (V.accepts plain), fun g accepted => ?_⟩
  have A : P.Accepts r g := of_decide_eq_true accepted
  refine ⟨A.legal, ⟨fun ⟨x, world⟩ => ?_, V.consistent_of_solved plain A ∘ complete⟩, sizes g A⟩
  obtain ⟨σ, fits, no_set⟩ := V.fits_of_world plain A world
  exact sound σ x fits no_set

/-- It is enough to deal the fingers that matter, if those left over cannot reach a denial. -/
theorem Valid.solved (V : P.Valid) (suits : ∀ t < P.turns, σ t < P.n)
    (part : PartialDeal P.n P.hand y) (dealt : ∀ p s, P.shown σ p s ≤ y p s)
    (full : ∀ p < P.n, ∀ s < P.n, 0 < P.denials p s → row P.n y p = P.hand ∨ col P.n y s = P.hand)
    (safe : ∀ p s, P.safe p s → p < P.n ∧ s < P.n ∧ y p s = 0 ∧ row P.n y p = P.hand)
    (lies : falseAmong P.n P.denials (P.held σ y) ≤ P.lies) : P.Solved := by
  obtain ⟨x, c, no_set⟩ := part.complete V.two_fingers
  refine ⟨σ, x, ⟨suits, ⟨fun p s => Nat.le_trans (dealt p s) (c.above p s), c.rows, c.cols⟩,
    Nat.le_trans (sum_le fun p hp => sum_le fun s hs => ?_) lies⟩, no_set, fun p s h => ?_⟩
  · by_cases denied : P.denials p s = 0
    · simp [denied]
    · simp only [held, c.same hp hs (full p hp s hs (by omega))]; exact Nat.le_refl _
  · obtain ⟨hp, hs, none, full⟩ := safe p s h
    exact ⟨hp, hs, (c.same hp hs (.inl full)).trans none⟩

/-- A set that goes face-down is of a suit just taken, unless it was dealt whole. -/
theorem Fits.faceDown_taken (fits : P.Fits σ x) {t : Nat} (ht : t < P.turns) (seated : t < P.n)
    (lays : P.lays t = .faceDown) (no_set : x t (σ t) < P.hand) : 0 < P.takes t (σ t) := by
  have : _ ≤ P.shown σ t (σ t) := le_sum _ ht
  have := fits.deal.above t (σ t)
  simp only [leaves, enters, laid, lays, seat_of_lt seated, and_self, if_true] at *; omega

/-- So it is even if full sets may be dealt, when she gives a finger away on another turn. -/
theorem Fits.faceDown_taken_of_gives (fits : P.Fits σ x) (V : P.Valid) {t u s : Nat}
    (ht : t < P.turns) (seated : t < P.n) (lays : P.lays t = .faceDown) (hu : u < P.turns)
    (other : u ≠ t) (taken : 0 < P.takes u s) (gives : P.giver u s = t) : 0 < P.takes t (σ t) := by
  let shows (u s : Nat) := P.leaves u (σ u) t s - P.enters u t s
  have set : P.hand - P.takes t (σ t) ≤ sum P.n (shows t) := by
    refine Nat.le_trans ?_ (le_sum _ (fits.suits t ht))
    simp only [shows, leaves, enters, laid, lays, seat_of_lt seated, and_self, if_true]; omega
  have gift : 1 ≤ sum P.n (shows u) := by
    refine Nat.le_trans ?_ (le_sum _ (V.takes_exist u hu s taken).1)
    have := gives ▸ V.no_regifting u hu u hu s taken taken
    simp only [shows, leaves, enters, gives, this, if_true, if_false]; omega
  have both := two_le_sum (fun u => sum P.n (shows u)) hu ht other
  have all : sum P.n (fun s => sum P.turns (shows · s)) ≤ P.hand :=
    fits.deal.rows t seated ▸ sum_le fun s _ => fits.deal.above t s
  rw [sum_comm] at both; omega

/-- How many of her denials `p` makes falsely, if the final hands are `h`. -/
def liesOf (P : Plan) (h : Hands) (p : Nat) : Nat :=
  sum P.n fun s => if h p s = 0 then 0 else P.denials p s

theorem le_liesOf {h : Hands} {p s : Nat} (hs : s < P.n) (holds : 0 < h p s) :
    P.denials p s ≤ P.liesOf h p :=
  Nat.le_trans (by simp [Nat.ne_of_gt holds]) (le_sum _ hs)

/-- With no lie allowed, nobody holds a suit that she denies. -/
theorem Fits.honest (fits : P.Fits σ x) (none : P.lies = 0) {p s : Nat} (hp : p < P.n)
    (hs : s < P.n) (denies : 0 < P.denials p s) : P.held σ x p s = 0 := by
  have : P.liesOf (P.held σ x) p ≤ P.lies := Nat.le_trans (le_sum (P.liesOf _) hp) fits.lies
  have := le_liesOf (h := P.held σ x) (p := p) hs
  omega

end QF.Plan
