import QF.Verifier.Facts
/-! # A way in which the game could have gone, cell by cell

From here on the moves are forgotten. Each cell of the deal has a count, and a *fate*: the number
of the face-down set that it became, if it became one. -/
namespace QF.Verifier
open List (range)

/-- What stays fixed while a refutation is checked. -/
structure Setting where
  n : Nat
  hand : Nat
  sets : Array FaceDown

def Setting.owner (S : Setting) (k : Nat) : Nat := S.sets[k]!.owner

/-- How many of `s` the owner of set `k` started with, if that set is `s`. -/
def Setting.need (S : Setting) (s k : Nat) : Int := S.hand - S.sets[k]!.gained.getD s 0

structure Way (S : Setting) where
  deal : Nat → Nat → Int
  suit : Nat → Nat
  nonneg : ∀ p s, 0 ≤ deal p s
  rows : ∀ p < S.n, total (range S.n) (deal p) = S.hand
  cols : ∀ s < S.n, total (range S.n) (deal · s) = S.hand
  sets : ∀ k < S.sets.size, S.owner k < S.n ∧ suit k < S.n ∧ (∀ j < k, suit j ≠ suit k) ∧
    deal (S.owner k) (suit k) = S.need (suit k) k

def Denial.fails (d : Denial) (x : Int) (fate : Option Nat) : Bool :=
  d.ceiling < x && fate.all (d.after ≤ ·)

namespace Way
variable {S : Setting} (w : Way S) {p s j k : Nat}

def fate (p s : Nat) : Option Nat := (range S.sets.size).find? fun k => S.owner k = p ∧ w.suit k = s

def fails (e : At Denial) : Bool := e.2.2.fails (w.deal e.1 e.2.1) (w.fate e.1 e.2.1)

theorem same_set (hj : j < S.sets.size) (hk : k < S.sets.size) (same : w.suit j = w.suit k) :
    j = k := by
  have := (w.sets j hj).2.2.1 k; have := (w.sets k hk).2.2.1 j; omega

theorem fate_iff : w.fate p s = some k ↔ k < S.sets.size ∧ S.owner k = p ∧ w.suit k = s := by
  simp only [fate, List.find?_range_eq_some, decide_eq_true_eq, List.mem_range]
  exact ⟨fun h => ⟨h.2.1, h.1⟩, fun h => ⟨h.2, h.1, fun j hj => by
    simp [← h.2.2, (w.sets k h.1).2.2.1 j hj]⟩⟩

theorem deal_of_fate (is : w.fate p s = some k) : w.deal p s = S.need s k := by
  obtain ⟨hk, rfl, rfl⟩ := w.fate_iff.1 is
  exact (w.sets k hk).2.2.2

/-- Each set of a player's is the fate of exactly one of her cells. -/
theorem total_fates (weight : Nat → Int) (p : Nat) :
    total (range S.n) (fun s => (w.fate p s).elim 0 weight) =
      total (range S.sets.size) fun k => if S.owner k = p then weight k else 0 := by
  have spread s : (w.fate p s).elim 0 weight =
      total (range S.sets.size) fun k => if w.fate p s = some k then weight k else 0 := by
    cases is : w.fate p s with
    | none => simp
    | some k => simp [total_single List.nodup_range, (w.fate_iff.1 is).1]
  simp only [spread]
  rw [total_comm]
  refine total_congr fun k hk => ?_
  rw [List.mem_range] at hk
  by_cases own : S.owner k = p <;>
    simp [fate_iff, hk, own, total_single List.nodup_range, (w.sets k hk).2.1]

end Way

/-- The facts of a game, as they bear on a way. `named` suits have names. -/
structure Way.Obeys {S : Setting} (w : Way S) (r : Rules) (named : Nat) (f : Facts) : Prop where
  capped : ∀ p < S.n, ∀ s < S.n, w.deal p s ≤ r.mostDealt
  floors : ∀ e ∈ f.floors, e.2.2 ≤ w.deal e.1 e.2.1
  inside : f.denials.all (At.inside S.n)
  lies : f.denials.countP w.fails ≤ r.lies
  sets : ∀ k < S.sets.size, w.suit k ≤ named + k ∧ f.shown.getD (w.suit k) 0 ≤ k

def factsOf (g : Game) : Facts := g.moves.foldl (Facts.read g.rules g.moves.length) {}

/-- A consistent game has a way that obeys its facts. -/
theorem exists_way {g : Game} {named : Nat} (consistent : g.Consistent) (two : 2 ≤ g.rules.hand)
    (inRange : ∀ m ∈ g.moves, m.InRange g.players) (names : ∀ m ∈ g.moves, suitsNamed m ≤ named) :
    ∃ w : Way ⟨g.players, g.rules.hand, (factsOf g).sets⟩, w.Obeys g.rules named (factsOf g) := by
  obtain ⟨x, suit, deal, plays, tidy⟩ := tidy_world consistent names (factsOf g).sets.size
  let story : Story := ⟨x, fun k => (factsOf g).sets[k]!.owner, suit⟩
  have start : Tracks g.players g.rules story {} x g.rules.lies := by
    refine ⟨?_, fun s hs => Nat.le_of_eq (deal.2.1 s hs), ?_, ?_, ?_, ?_, ?_, ?_, ?_⟩ <;>
      simp [Facts.gain, story]
  obtain ⟨_, _, t⟩ : ∃ h k, Tracks _ _ story (factsOf g) h k :=
    start.read two inRange plays fun _ => rfl
  let w : Way ⟨g.players, g.rules.hand, (factsOf g).sets⟩ :=
    { deal := (x · ·), suit, sets := t.sets
      nonneg := fun _ _ => Int.natCast_nonneg _
      rows := fun p hp => (total_range ..).trans (congrArg _ (deal.1 p hp))
      cols := fun s hs => (total_range _ (x · s)).trans (congrArg _ (deal.2.1 s hs)) }
  refine ⟨w, fun p hp s hs => Int.ofNat_le.2 (deal.2.2 p hp s hs), t.floors,
    List.all_eq_true.2 fun e he => (t.denials e he).1, ?_,
    fun k hk => ⟨tidy k hk (t.sets k hk).2.1, t.unshown k hk⟩⟩
  refine Nat.le_trans (List.countP_mono_left fun ⟨p, s, d⟩ he fails => ?_)
    (Nat.le_of_add_right_le t.lies)
  simp only [Way.fails, Denial.fails, Bool.and_eq_true, decide_eq_true_eq] at fails
  refine decide_eq_true ⟨fails.1, fun j hj is => ?_⟩
  have late := fails.2
  rw [w.fate_iff.2 ⟨Nat.lt_of_lt_of_le hj (t.denials _ he).2, is⟩] at late
  simp at late; omega

end QF.Verifier
