import QF.Library.Play
import QF.Verifier.Containers
import QF.Verifier.Symmetry
/-! # What the moves say about the starting deal

One pass through the moves gives floors, denials and face-down sets, all true of every world. -/
namespace QF.Verifier
open Std (HashMap)

/-- A "no". It is false if she started with more than `ceiling`, unless she has laid the suit down
as one of the game's first `after` face-down sets. -/
structure Denial where
  ceiling : Int
  after : Nat
  deriving DecidableEq, Hashable

/-- A face-down set, with what its owner had gained of each suit by then. -/
structure FaceDown where
  owner : Nat
  gained : HashMap Nat Int
  deriving Inhabited

structure Facts where
  /-- By player and suit: what she has received, less what she has given or laid down by name. -/
  gained : HashMap Nat (HashMap Nat Int) := ∅
  floors : List (At Int) := []
  /-- The latest comes first. -/
  denials : List (At Denial) := []
  sets : Array FaceDown := #[]
  /-- No face-down set before this one can be the suit. -/
  shown : HashMap Nat Nat := ∅

namespace Facts

def gain (f : Facts) (p s : Nat) : Int := (f.gained.getD p ∅).getD s 0

def holds (f : Facts) (p s count : Nat) : Facts :=
  { f with floors := (p, s, count - f.gain p s) :: f.floors }

def showSuit (f : Facts) (s time : Nat) : Facts :=
  { f with shown := f.shown.insert s (max time (f.shown.getD s 0)) }

def shows (f : Facts) (p s count : Nat) : Facts := (f.holds p s count).showSuit s f.sets.size

def asks (f : Facts) (r : Rules) (p s : Nat) : Facts := if r.askerHolds then f.shows p s 1 else f

def moves (f : Facts) (p s : Nat) (d : Int) : Facts :=
  { f with gained := f.gained.insert p ((f.gained.getD p ∅).insert s (f.gain p s + d)) }

def denies (f : Facts) (p s : Nat) : Facts :=
  { f with denials := (p, s, ⟨-f.gain p s, f.sets.size⟩) :: f.denials }

def hides (f : Facts) (p : Nat) : Facts := { f with sets := f.sets.push ⟨p, f.gained.getD p ∅⟩ }

/-- A suit that is laid down by name is shown at the time `never`. -/
def read (r : Rules) (never : Nat) (f : Facts) : Move → Facts
  | .yes a b s => (((f.asks r a s).shows b s 1).moves b s (-1)).moves a s 1
  | .no a b s => (f.asks r a s).denies b s
  | .ask a _ s => f.asks r a s
  | .lay p s => ((f.shows p s r.hand).moves p s (-r.hand)).showSuit s never
  | .hide p => f.hides p

theorem gain_moves (f : Facts) (p s : Nat) (d : Int) (q t : Nat) :
    (f.moves p s d).gain q t = f.gain q t + if q = p ∧ t = s then d else 0 := by
  simp only [gain, moves, HashMap.getD_insert]; grind

end Facts

/-- A deal, with the owner and the suit of each face-down set. -/
structure Story where
  deal : Hands
  owner : Nat → Nat
  suit : Nat → Nat

def Story.refutes (w : Story) : At Denial → Bool
  | (p, s, d) => d.ceiling < w.deal p s ∧ ∀ j < d.after, ¬(w.owner j = p ∧ w.suit j = s)

/-- The facts are true of the story, which has come to the hands `h` with `k` lies left. -/
structure Tracks (n : Nat) (r : Rules) (w : Story) (f : Facts) (h : Hands) (k : Nat) : Prop where
  held : ∀ p s, (∀ j < f.sets.size, ¬(w.owner j = p ∧ w.suit j = s)) →
    (h p s : Int) = w.deal p s + f.gain p s
  cols : ∀ s < n, col n h s ≤ r.hand
  hidden : ∀ j < f.sets.size, col n h (w.suit j) = 0
  named : ∀ s, f.sets.size < f.shown.getD s 0 → col n h s = 0
  floors : ∀ e ∈ f.floors, e.2.2 ≤ w.deal e.1 e.2.1
  lies : f.denials.countP w.refutes + k ≤ r.lies
  denials : ∀ e ∈ f.denials, e.inside n ∧ e.2.2.after ≤ f.sets.size
  sets : ∀ j < f.sets.size, w.owner j < n ∧ w.suit j < n ∧ (∀ i < j, w.suit i ≠ w.suit j) ∧
    (w.deal (w.owner j) (w.suit j) : Int) = r.hand - f.sets[j]!.gained.getD (w.suit j) 0
  unshown : ∀ j < f.sets.size, f.shown.getD (w.suit j) 0 ≤ j

namespace Tracks
variable {n k p s : Nat} {r : Rules} {w : Story} {f : Facts} {h : Hands}

theorem le_col (h : Hands) (s : Nat) (hp : p < n) : h p s ≤ col n h s := le_sum (h · s) hp

/-- A suit that somebody holds has not been laid down. -/
theorem in_play (t : Tracks n r w f h k) (hp : p < n) (has : 0 < h p s) :
    ∀ j < f.sets.size, w.suit j ≠ s := fun j hj e => by
  have := t.hidden j hj; have := le_col h s hp; subst e; omega

theorem showSuit (t : Tracks n r w f h k) {time : Nat} (free : ∀ j < f.sets.size, w.suit j ≠ s)
    (gone : f.sets.size < time → col n h s = 0) : Tracks n r w (f.showSuit s time) h k :=
  { t with
    named := fun u => by have := t.named u; simp only [Facts.showSuit, HashMap.getD_insert]; grind
    unshown := fun j hj => by
      simpa [Facts.showSuit, HashMap.getD_insert, (free j hj).symm] using t.unshown j hj }

theorem shows (t : Tracks n r w f h k) (hp : p < n) {count : Nat} (some : 0 < count)
    (has : count ≤ h p s) : Tracks n r w (f.shows p s count) h k :=
  have free := t.in_play (s := s) hp (by omega)
  have : Tracks n r w (f.holds p s count) h k := { t with
    floors := List.forall_mem_cons.2
      ⟨by have := t.held p s fun j hj e => free j hj e.2; dsimp only; omega, t.floors⟩ }
  this.showSuit free fun less => absurd less (Nat.lt_irrefl _)

theorem asks (t : Tracks n r w f h k) (hp : p < n) (has : r.askerHolds → 1 ≤ h p s) :
    Tracks n r w (f.asks r p s) h k := by
  unfold Facts.asks; split
  · exact t.shows hp Nat.one_pos (has ‹_›)
  · exact t

/-- The facts survive any change in the hands that they record and that adds to no suit. -/
theorem changed (t : Tracks n r w f h k) {gained} {h' : Hands}
    (recorded : ∀ p s, h' p s - Facts.gain { f with gained } p s = h p s - f.gain p s)
    (fewer : ∀ s, col n h' s ≤ col n h s) : Tracks n r w { f with gained } h' k :=
  { t with
    held := fun p s free => by have := t.held p s free; have := recorded p s; omega
    cols := fun s hs => Nat.le_trans (fewer s) (t.cols s hs)
    hidden := fun j hj => Nat.le_zero.1 (t.hidden j hj ▸ fewer _)
    named := fun s late => Nat.le_zero.1 (t.named s late ▸ fewer _) }

theorem denies {k' : Nat} (t : Tracks n r w f h k) (hp : p < n) (hs : s < n)
    (paid : k' + (if h p s = 0 then 0 else 1) ≤ k) : Tracks n r w (f.denies p s) h k' :=
  { t with
    denials := List.forall_mem_cons.2 ⟨⟨by simp [At.inside, *], Nat.le_refl _⟩, t.denials⟩
    lies := by
      have : w.refutes (p, s, ⟨-f.gain p s, f.sets.size⟩) → h p s ≠ 0 := fun refuted => by
        obtain ⟨over, free⟩ := of_decide_eq_true refuted
        have := t.held p s free; dsimp only at over; omega
      have := t.lies
      simp only [Facts.denies, List.countP_cons]; split <;> simp_all <;> omega }

theorem hides (t : Tracks n r w f h k) (two : 2 ≤ r.hand) (hp : p < n) (hs : s < n)
    (owner : w.owner f.sets.size = p) (suit : w.suit f.sets.size = s) (set : r.hand ≤ h p s) :
    Tracks n r w (f.hides p) (lose h p s r.hand) k := by
  have free := t.in_play (s := s) hp (by omega)
  have cols := col_lose hp set
  have whole := t.cols s hs
  have mine := le_col h s hp
  have size : (f.hides p).sets.size = f.sets.size + 1 := Array.size_push ..
  refine ⟨?_, fun u hu => by have := t.cols u hu; have := cols u; omega, ?_, ?_, t.floors, t.lies,
    ?_, ?_, ?_⟩ <;> simp only [size, Nat.forall_lt_succ_right, owner, suit]
  · exact fun q u ⟨earlier, last⟩ => by
      rw [lose, if_neg (by omega)]; exact t.held q u earlier
  · exact ⟨fun j hj => by have := t.hidden j hj; have := cols (w.suit j); omega,
      by have := cols s; rw [if_pos rfl] at this; omega⟩
  · exact fun u late => by have := t.named u (Nat.lt_of_succ_lt late); have := cols u; omega
  · exact fun e he => (t.denials e he).imp_right Nat.le_succ_of_le
  · refine ⟨fun j hj => ?_, hp, hs, free, ?_⟩
    · rw [show (f.hides p).sets[j]! = f.sets[j]! by grind [Facts.hides]]; exact t.sets j hj
    · have := t.held p s fun j hj e => free j hj e.2
      rw [show (f.hides p).sets[f.sets.size]!.gained.getD s 0 = f.gain p s by
        simp [Facts.hides, Facts.gain]]
      omega
  · exact ⟨t.unshown, Nat.le_of_not_lt fun late => by have := t.named s late; omega⟩

end Tracks

theorem Facts.sets_asks (f : Facts) (r : Rules) (p s : Nat) : (f.asks r p s).sets = f.sets := by
  unfold asks; split <;> rfl

theorem Facts.sets_read (f : Facts) (r : Rules) (never : Nat) (m : Move) :
    (f.read r never m).sets = match m with | .hide p => (f.hides p).sets | _ => f.sets := by
  cases m <;> first | rfl | exact f.sets_asks ..

theorem Facts.sets_stay (r : Rules) (never : Nat) (ms : List Move) {f : Facts} {j : Nat}
    (hj : j < f.sets.size) : (ms.foldl (read r never) f).sets[j]! = f.sets[j]! := by
  induction ms generalizing f with
  | nil => rfl
  | cons m ms ih =>
    have := f.sets_read r never m
    rw [List.foldl_cons, ih] <;> grind [hides]

/-- Every fact is true of every world. -/
theorem Tracks.read {n k never : Nat} {r : Rules} {w : Story} {f : Facts} {h : Hands}
    {ms : List Move} (t : Tracks n r w f h k) (two : 2 ≤ r.hand) (range : ∀ m ∈ ms, m.InRange n)
    (plays : PlaysAs n r w.suit f.sets.size h k ms)
    (owners : ∀ j, w.owner j = (ms.foldl (Facts.read r never) f).sets[j]!.owner) :
    ∃ h k, Tracks n r w (ms.foldl (Facts.read r never) f) h k := by
  induction ms generalizing f h k with
  | nil => exact ⟨h, k, t⟩
  | cons m ms ih =>
    rw [List.forall_mem_cons] at range
    suffices ∃ h k, Tracks n r w (f.read r never m) h k ∧
        PlaysAs n r w.suit (f.read r never m).sets.size h k ms from
      let ⟨_, _, t, plays⟩ := this; ih t range.2 plays owners
    rw [Facts.sets_read]
    cases m with
    | ask a b s => exact ⟨_, _, t.asks range.1.1 plays.1, plays.2⟩
    | no a b s =>
      obtain ⟨ha, hb, hs⟩ := range.1
      obtain ⟨asks, ⟨honest, rest⟩ | ⟨left, rest⟩⟩ := plays <;>
        exact ⟨_, _, (t.asks ha asks).denies hb hs (by split <;> omega), rest⟩
    | yes a b s =>
      obtain ⟨ha, hb, _⟩ := range.1
      obtain ⟨asks, has, rest⟩ := plays
      refine ⟨_, _, ((t.asks ha asks).shows hb Nat.one_pos has).changed (fun q u => ?_) fun u => ?_,
        rest⟩
      · change _ - Facts.gain (Facts.moves (Facts.moves (Facts.shows ..) b s (-1)) a s 1) q u = _
        rw [Facts.gain_moves, Facts.gain_moves]; grind [gain, lose]
      · rw [col_gain ha, col_lose hb has]; exact Nat.le_refl _
    | lay p s =>
      obtain ⟨⟨hp, hs⟩, set, rest⟩ := And.intro range.1 plays
      have cols := col_lose hp set
      have : Tracks n r w ((f.shows p s r.hand).moves p s (-r.hand)) (lose h p s r.hand) k := by
        refine (t.shows hp (by omega) set).changed (fun q u => ?_) fun u => by have := cols u; omega
        change _ - Facts.gain (Facts.moves (f.shows p s r.hand) p s _) q u = _
        rw [Facts.gain_moves]; grind [lose]
      refine ⟨_, _, this.showSuit (t.in_play hp (by omega)) fun _ => ?_, rest⟩
      have := t.cols s hs; have := cols s; rw [if_pos rfl] at this; omega
    | hide p =>
      refine ⟨_, _, t.hides two range.1 plays.1 ?_ rfl plays.2.1,
        by simpa [Facts.hides] using plays.2.2⟩
      rw [owners, List.foldl_cons, Facts.sets_stay] <;> simp [Facts.read, Facts.hides]

end QF.Verifier
