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
  no_set : ∀ p < P.n, ∀ s < P.n, x p s < P.hand
  lies : falseAmong P.n P.denials (P.held σ x) ≤ P.lies

/-- The plan has a world in which every safe pass is true. -/
def Solved (P : Plan) : Prop :=
  ∃ σ x, P.Fits σ x ∧ ∀ p s, P.safe p s → p < P.n ∧ s < P.n ∧ x p s = 0

variable {P : Plan} {σ : Nat → Nat} {x y : Hands} {g : Game}

theorem Valid.shown_or_kept (V : P.Valid) (p s : Nat) : P.shown σ p s = 0 ∨ P.kept σ p s = 0 := by
  refine Classical.or_iff_not_imp_right.2 fun kept => sum_zero fun u hu => ?_
  obtain ⟨t, ht, keeps⟩ := exists_pos (Nat.pos_of_ne_zero kept)
  have : p = P.seat t ∧ 0 < P.takes t s := by unfold enters at keeps; split at keeps <;> omega
  by_cases same : u = t
  · subst u; omega
  have := V.no_regifting t ht u hu s
  have : P.seat u ≠ P.seat t ∨ P.laid u (σ u) = none := V.one_round.imp
    (fun _ => by rwa [seat_of_lt (by omega), seat_of_lt (by omega)]) fun none => by simp [laid, none]
  clear keeps kept; grind [leaves]

theorem Valid.fits_of_world (V : P.Valid) (A : P.Accepts g) (world : g.World x) :
    ∃ σ, P.Fits σ x := by
  obtain ⟨head, tail, moves, stated, -, denials, counts⟩ := A.follows
  have range := A.legal.inRange
  rw [Game.World, A.rules] at world
  rw [A.players, moves] at world range
  obtain ⟨⟨rows, cols, capped⟩, plays⟩ := world
  obtain ⟨σ, h, suits, plays, ledger⟩ :=
    ledger_of_played V (Nat.le_refl _) (stated ▸ without_passes plays)
  have cell : ∀ p s, P.shown σ p s ≤ x p s ∧ P.held σ x p s = h p s := fun p s => by
    have := ledger p s; have := V.shown_or_kept (σ := σ) p s
    simp only [held, shown, kept] at *; omega
  refine ⟨σ, suits, ⟨fun p s => (cell p s).1, rows, cols⟩, fun p hp s hs => ?_, ?_⟩
  · have : x p s ≤ P.hand - 1 := capped p hp s hs
    have := V.two_fingers; omega
  · refine Nat.le_trans (sum_le fun p hp => sum_le fun s hs => ?_)
      ((played_denials denials fun m hm => range m (by simp [hm])).1 plays)
    rw [(cell p s).2]; split
    · omega
    · exact (counts p hp s hs).1

theorem Valid.consistent_of_solved (V : P.Valid) (A : P.Accepts g) : P.Solved → g.Consistent := by
  intro ⟨σ, x, fits, undealt⟩
  obtain ⟨head, tail, moves, stated, harmless, denials, counts⟩ := A.follows
  have range := A.legal.inRange
  refine ⟨x, ?_⟩
  rw [Game.World, A.rules]
  rw [A.players, moves] at range ⊢
  refine ⟨⟨fits.deal.rows, fits.deal.cols, fun p hp s hs =>
    Nat.le_sub_one_of_lt (fits.no_set p hp s hs)⟩, ?_⟩
  have untaken : ∀ a b s, .yes a b s ∈ head → ¬ P.safe a s := fun a b s hm => by
    have : .yes a b s ∈ P.stated P.turns := stated ▸ List.mem_filter.2 ⟨hm, rfl⟩
    obtain ⟨t, ht, hm⟩ := List.mem_flatMap.1 this
    rcases List.mem_append.1 hm with hm | hm
    · have := V.safe_not_taken t (List.mem_range.1 ht) s; have := mem_takeMoves.1 hm; grind
    · unfold layMoves at hm; split at hm <;> simp at hm
  have never : ∀ p s, P.safe p s → P.held σ x p s = 0 := fun p s safe => by
    have : P.kept σ p s = 0 := sum_zero fun t ht => by
      have := V.safe_not_taken t ht s; grind [enters]
    simp [held, this, undealt p s safe]
  refine with_passes harmless (fun p s safe => (undealt p s safe).2.2) untaken ?_
  rw [stated]
  refine played_of_shown V (Nat.le_refl _) fits.suits fits.deal.above <|
    (played_denials (h := P.held σ x) denials fun m hm => range m (by simp [hm])).2 <|
    Nat.le_trans (sum_le fun p hp => sum_le fun s hs => ?_) fits.lies
  rcases (counts p hp s hs).2 with safe | same
  · simp [never p s safe]
  · simp [same]

/-- What is left for a reduction to prove: both directions, and the sizes. -/
theorem Valid.correct (V : P.Valid) {yes : Prop} {shape : Game → Prop}
    (sound : ∀ σ x, P.Fits σ x → yes) (complete : yes → P.Solved)
    (sizes : ∀ g, P.Accepts g → shape g) : P.image.Correct yes shape := by
  refine ⟨decide_eq_true V.accepts, fun g accepted => ?_⟩
  have A : P.Accepts g := of_decide_eq_true accepted
  exact ⟨A.legal, ⟨fun ⟨x, world⟩ => (V.fits_of_world A world).elim (sound · x),
    fun h => V.consistent_of_solved A (complete h)⟩, sizes g A⟩

/-- It is enough to deal the fingers that matter, if those left over cannot reach a denial. -/
theorem Valid.solved (V : P.Valid) (suits : ∀ t < P.turns, σ t < P.n)
    (part : PartialDeal P.n P.hand y) (dealt : ∀ p s, P.shown σ p s ≤ y p s)
    (full : ∀ p < P.n, ∀ s < P.n, 0 < P.denials p s → row P.n y p = P.hand ∨ col P.n y s = P.hand)
    (safe : ∀ p s, P.safe p s → p < P.n ∧ s < P.n ∧ y p s = 0 ∧ row P.n y p = P.hand)
    (lies : falseAmong P.n P.denials (P.held σ y) ≤ P.lies) : P.Solved := by
  obtain ⟨x, c, no_set⟩ := part.complete V.two_fingers
  refine ⟨σ, x, ⟨suits, ⟨fun p s => Nat.le_trans (dealt p s) (c.above p s), c.rows, c.cols⟩,
    no_set, Nat.le_trans (sum_le fun p hp => sum_le fun s hs => ?_) lies⟩, fun p s h => ?_⟩
  · by_cases denied : P.denials p s = 0
    · simp [denied]
    · simp only [held, c.same hp hs (full p hp s hs (by omega))]; exact Nat.le_refl _
  · obtain ⟨hp, hs, none, full⟩ := safe p s h
    exact ⟨hp, hs, (c.same hp hs (.inl full)).trans none⟩

/-- Nobody starts with a full set, so a set that goes face-down is of a suit just taken. -/
theorem Fits.faceDown_taken (fits : P.Fits σ x) {t : Nat} (ht : t < P.turns) (seated : t < P.n)
    (lays : P.lays t = .faceDown) : 0 < P.takes t (σ t) := by
  have : _ ≤ P.shown σ t (σ t) := le_sum _ ht
  have := fits.deal.above t (σ t)
  have := fits.no_set t seated _ (fits.suits t ht)
  simp only [leaves, enters, laid, lays, seat_of_lt seated, and_self, if_true] at *; omega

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
