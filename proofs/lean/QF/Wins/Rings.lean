import QF.Library.Sums
/-! Deals in which each player holds `H - 1` fingers of one suit, and one of another. -/
namespace QF.Wins
variable {n H c : Nat} {f g : Nat → Nat}

/-- `f` renumbers the numbers below `n`. -/
structure Renumbers (n : Nat) (f : Nat → Nat) : Prop where
  below : ∀ p < n, f p < n
  once : ∀ s < n, ∃ p < n, ∀ q < n, s = f q ↔ q = p

theorem Renumbers.comp (hg : Renumbers n g) (hf : Renumbers n f) : Renumbers n (g <| f ·) where
  below p hp := hg.below _ (hf.below p hp)
  once s hs := by
    obtain ⟨t, ht, outer⟩ := hg.once s hs
    obtain ⟨p, hp, inner⟩ := hf.once t ht
    exact ⟨p, hp, fun q hq => by rw [outer _ (hf.below q hq), eq_comm, inner q hq]⟩

theorem Renumbers.sum_eq (hf : Renumbers n f) {s : Nat} (hs : s < n) (k : Nat) :
    sum n (fun q => if s = f q then k else 0) = k := by
  obtain ⟨p, hp, only⟩ := hf.once s hs
  rw [sum_eq_single p (by grind)]; grind

/-- Player `p` holds `H - 1` fingers of the suit `f p`, and one of the suit that `g` puts next. -/
def rings (H : Nat) (f g : Nat → Nat) : Hands :=
  fun p s => (if s = f p then H - 1 else 0) + if s = g (f p) then 1 else 0

theorem rings_deal {e : Ending} (hand : 2 ≤ H) (hf : Renumbers n f) (hg : Renumbers n g)
    (moves : ∀ s < n, g s ≠ s) : IsDeal n { hand := H, ending := e } (rings H f g) := by
  refine ⟨fun p hp => ?_, fun s hs => ?_, fun p hp s _ => ?_⟩
  · unfold rings
    simp only [sum_add, sum_single, hf.below p hp, (hg.comp hf).below p hp, if_true]; omega
  · simp only [rings, sum_add, hf.sum_eq hs, (hg.comp hf).sum_eq hs]; omega
  · have := moves _ (hf.below p hp)
    grind [rings, Rules.mostDealt]

/-- `p + c`, modulo `n`. -/
def rotate (n c p : Nat) : Nat := if p + c < n then p + c else p + c - n

theorem rotate_renumbers (hc : c < n) : Renumbers n (rotate n c) :=
  ⟨by grind [rotate], fun s _ => ⟨rotate n (n - c) s, by grind [rotate], by grind [rotate]⟩⟩

/-- The ring deal, with `c` added to the number of each suit. -/
def ring (n H c : Nat) : Hands := rings H (rotate n c) (rotate n 1)

theorem ring_cell (n H c p s : Nat) : ring n H c p s =
    (if s = rotate n c p then H - 1 else 0) + if s = rotate n 1 (rotate n c p) then 1 else 0 := rfl

theorem ring_deal {e : Ending} (three : 3 ≤ n) (hand : 2 ≤ H) (hc : c < n) :
    IsDeal n { hand := H, ending := e } (ring n H c) :=
  rings_deal hand (rotate_renumbers hc) (rotate_renumbers (by omega)) (by grind [rotate])

/-- With three suits or more, a player lacks one, and renumbering makes it any given suit. -/
theorem ring_lacks {q s : Nat} (three : 3 ≤ n) (hq : q < n) (hs : s < n) :
    ∃ c < n, ring n H c q s = 0 := by
  refine ⟨rotate n (n - q) (rotate n 1 s), by grind [rotate], ?_⟩
  have : rotate n (rotate n (n - q) (rotate n 1 s)) q = rotate n 1 s := by grind [rotate]
  rw [ring_cell, this]; grind [rotate]

/-- The first player and `p` share the suits 0 and 1, and the others hold a ring of the rest. -/
theorem shared_deal {e : Ending} {p : Nat} (four : 4 ≤ n) (hand : 2 ≤ H) (hp : p < n) (ne : p ≠ 0) :
    ∃ x, IsDeal n { hand := H, ending := e } x ∧
      x 0 0 = H - 1 ∧ x 0 1 = 1 ∧ x p 0 = 1 ∧ x p 1 = H - 1 := by
  let seat q := if q = p then 1 else if q = 1 then p else q
  let next s := if s < 2 then 1 - s else if s + 1 < n then s + 1 else 2
  let previous s := if s < 2 then 1 - s else if s = 2 then n - 1 else s - 1
  exact ⟨rings H seat next,
    rings_deal hand ⟨by grind, fun s _ => ⟨seat s, by grind, by grind⟩⟩
      ⟨by grind, fun s _ => ⟨previous s, by grind, by grind⟩⟩ (by grind),
    by simp [rings, seat, next, ne.symm]⟩

end QF.Wins
