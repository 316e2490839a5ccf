import Std.Data.HashMap
import QF.Library.Deals
/-! # A witness shows that a game is consistent

Deal the hands, and play the moves. The time is linear in the seats and the moves. -/
namespace QF.Verifier
open Std (HashMap)
variable {n : Nat} {r : Rules}

structure Witness where
  /-- A player, a suit, and how many she starts with. -/
  deal : List (Nat × Nat × Nat)
  /-- The suits of the face-down sets, in order. -/
  sets : List Nat

@[inline] def add {κ : Type} [BEq κ] [Hashable κ] (m : HashMap κ Nat) (key : κ) (k : Nat) :=
  m.insert key (m.getD key 0 + k)

abbrev Held := HashMap (Nat × Nat) Nat

def hands (m : Held) : Hands := fun p s => m.getD (p, s) 0
def remove (m : Held) (p s k : Nat) : Held := m.insert (p, s) (hands m p s - k)

theorem hands_add (m : Held) (p s k : Nat) : hands (add m (p, s) k) = gain (hands m) p s k := by
  funext q t; grind [hands, add, gain]

theorem hands_remove (m : Held) (p s k : Nat) :
    hands (remove m p s k) = lose (hands m) p s k := by
  funext q t; grind [hands, remove, lose]

/-- The hands, with the size of each hand and of each suit. -/
structure Dealt where
  held : Held := ∅
  rows : HashMap Nat Nat := ∅
  cols : HashMap Nat Nat := ∅

def dealOut (deal : List (Nat × Nat × Nat)) : Dealt :=
  deal.foldr (init := {}) fun (p, s, k) d => ⟨add d.held (p, s) k, add d.rows p k, add d.cols s k⟩

theorem dealOut_sums {deal : List (Nat × Nat × Nat)} (inside : ∀ e ∈ deal, e.1 < n ∧ e.2.1 < n)
    (i : Nat) : row n (hands (dealOut deal).held) i = (dealOut deal).rows.getD i 0 ∧
      col n (hands (dealOut deal).held) i = (dealOut deal).cols.getD i 0 := by
  induction deal with
  | nil => simp [dealOut, row, col, show hands ∅ = fun _ _ => 0 by funext p s; simp [hands]]
  | cons e deal ih =>
    rw [List.forall_mem_cons] at inside
    have := ih inside.2
    simp only [dealOut, List.foldr_cons, hands_add, row_gain inside.1.2, col_gain inside.1.1] at *
    grind [add]

def replay (n : Nat) (r : Rules) (m : Held) (lies : Nat) (sets : List Nat) : List Move → Bool
  | [] => true
  | .yes a b s :: ms => mayAsk a s && 1 ≤ hands m b s &&
    replay n r (add (remove m b s 1) (a, s) 1) lies sets ms
  | .no a b s :: ms => mayAsk a s &&
    if hands m b s = 0 then replay n r m lies sets ms
    else 0 < lies && replay n r m (lies - 1) sets ms
  | .ask a _ s :: ms => mayAsk a s && replay n r m lies sets ms
  | .lay p s :: ms => r.hand ≤ hands m p s && replay n r (remove m p s r.hand) lies sets ms
  | .hide p :: ms =>
    let s := sets.headD n
    s < n && r.hand ≤ hands m p s && replay n r (remove m p s r.hand) lies sets.tail ms
where mayAsk (a s : Nat) : Bool := r.askerHolds → 1 ≤ hands m a s

theorem replay_plays {m : Held} {lies : Nat} {sets : List Nat} {ms : List Move}
    (ok : replay n r m lies sets ms) : Plays n r (hands m) lies ms := by
  induction ms generalizing m lies sets with
  | nil => trivial
  | cons move ms ih =>
    cases move <;> simp only [replay, replay.mayAsk, Bool.and_eq_true, decide_eq_true_eq] at ok
    case yes => exact ⟨ok.1.1, ok.1.2, by simpa only [hands_add, hands_remove] using ih ok.2⟩
    case no => exact ⟨ok.1, by grind⟩
    case ask => exact ⟨ok.1, ih ok.2⟩
    case lay => exact ⟨ok.1, hands_remove .. ▸ ih ok.2⟩
    case hide => exact ⟨_, ok.1.1, ok.1.2, hands_remove .. ▸ ih ok.2⟩

def Witness.fits (w : Witness) (g : Game) : Bool :=
  let n := g.players
  let d := dealOut w.deal
  w.deal.all (fun e => e.1 < n ∧ e.2.1 < n) &&
  (List.range n).all (fun i => d.rows.getD i 0 = g.rules.hand ∧ d.cols.getD i 0 = g.rules.hand) &&
  d.held.toList.all (·.2 ≤ g.rules.mostDealt) &&
  replay n g.rules d.held g.rules.lies w.sets g.moves

theorem Witness.consistent {w : Witness} {g : Game} (ok : w.fits g) : g.Consistent := by
  simp only [fits, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, List.mem_range] at ok
  obtain ⟨⟨⟨inside, full⟩, capped⟩, plays⟩ := ok
  refine ⟨_, ⟨fun p hp => (dealOut_sums inside p).1.trans (full p hp).1,
    fun s hs => (dealOut_sums inside s).2.trans (full s hs).2, fun p _ s _ => ?_⟩,
    replay_plays plays⟩
  rw [hands, HashMap.getD_eq_getD_getElem?]
  cases found : (dealOut w.deal).held[(p, s)]? with
  | none => exact Nat.zero_le _
  | some k => exact capped ((p, s), k) (HashMap.mem_toList_iff_getElem?_eq_some.2 found)

end QF.Verifier
