import QF.Unheard.Layout
import QF.Library.Play
/-! A world gives a routing: each parcel must travel from its donor to its target. -/
namespace QF.Unheard
open List
variable {n k a b s t : Nat} {r : Rules} {h : Hands} {m : Move} {ms hs : List Move}

/-- Who gives a finger, and never takes one, had it from the start. -/
theorem held_from_start (plays : Plays n r h k ms) (gives : .yes a b s ∈ ms)
    (never : ∀ c t, .yes b c t ∉ ms) : 0 < h b s := by
  induction ms generalizing h k with
  | nil => simp at gives
  | cons m ms ih =>
    have ih := fun h k plays mem => @ih k h plays mem fun c t mem => never c t (.tail _ mem)
    cases m with
    | yes c d t =>
      have := ih _ _ plays.2.2; have := plays.2.1; have := never d t
      clear ih; grind [gain, lose]
    | no => exact plays.2.elim (ih _ _ ·.2 (by grind)) (ih _ _ ·.2 (by grind))
    | ask => exact ih _ _ plays.2 (by grind)
    | lay => have := ih _ _ plays.2 (by grind); unfold lose at this; omega
    | hide =>
      obtain ⟨_, _, _, plays⟩ := plays
      have := ih _ _ plays (by grind); unfold lose at this; omega

/-- The move takes no finger of `s` from the players `R` to another, and lays none of theirs. -/
def Keeps (n s : Nat) (R : Nat → Prop) : Move → Prop
  | .yes a b t => t = s → a < n ∧ b < n ∧ (R b → R a)
  | .lay p t => t = s → p < n ∧ ¬ R p
  | .no .. => True
  | _ => False

/-- **A target lays down all of her parcel**, so no finger of it is kept from her. -/
theorem not_laid {R : Nat → Prop} (plays : Plays n r h k ms) (keeps : ∀ m ∈ ms, Keeps n s R m)
    (total : col n h s ≤ r.hand) (kept : ∃ p < n, R p ∧ 0 < h p s) : .lay a s ∉ ms := by
  induction ms generalizing h k with
  | nil => simp
  | cons m ms ih =>
    rw [forall_mem_cons] at keeps
    obtain ⟨now, keeps⟩ := keeps
    obtain ⟨p, hp, inside, has⟩ := kept
    cases m with
    | ask | hide => exact now.elim
    | no => simpa using plays.2.elim (ih ·.2 keeps total ⟨p, hp, inside, has⟩)
                (ih ·.2 keeps total ⟨p, hp, inside, has⟩)
    | yes c d t =>
      suffices .lay a s ∉ ms by simpa
      by_cases same : s = t
      · subst same
        obtain ⟨hc, hd, closed⟩ := now rfl
        refine ih plays.2.2 keeps (by rw [col_gain hc, col_lose hd plays.2.1]; exact total) ?_
        by_cases giver : p = d
        · exact ⟨c, hc, closed (giver ▸ inside), by simp [gain]⟩
        · exact ⟨p, hp, inside, by simp [gain, lose, giver]; omega⟩
      · exact ih plays.2.2 keeps (by simpa [col, gain, lose, same] using total)
          ⟨p, hp, inside, by simpa [gain, lose, same]⟩
    | lay q t =>
      by_cases same : s = t
      · subst same
        obtain ⟨hq, outside⟩ := now rfl
        have : _ ≤ col n h s := two_le_sum (h · s) hp hq fun same => outside (same ▸ inside)
        have := plays.1; omega
      · simpa [same] using ih plays.2 keeps (by simpa [col, lose, same] using total)
          ⟨p, hp, inside, by simpa [lose, same]⟩

theorem map_mute (heard : Hearing n ms hs) : hs.map Layout.mute = ms.map Layout.mute := by
  induction heard <;> simp [Layout.mute, *]

theorem mem_heard (heard : Hearing n ms hs) (mem : m ∈ ms) (named : ∀ a b, m ≠ .yes a b n) :
    m ∈ hs := by
  induction heard <;> grind

namespace Layout
open Seat
variable {L : Layout}

theorem heard_cases (heard : Hearing L.n (L.round (said L.n)) hs) (mem : m ∈ hs) :
    (∃ a ∈ L.seats, ∃ b ∈ L.givers a, ∃ s, m = .yes (L.num a) (L.num b) s) ∨
    (∃ k < L.parcels, m = .lay (L.num (target k)) k) ∨ ∃ a b s, m = .no a b s := by
  obtain ⟨_, spoken, same⟩ := mem_map.1 (map_mute heard ▸ mem_map_of_mem (f := mute) mem)
  obtain ⟨a, ha, hers⟩ := mem_flatMap.1 spoken
  rcases mem_turn.1 hers with ⟨b, hb, rfl⟩ | ⟨k, rfl, rfl⟩ | rfl <;> cases m <;> cases same
  · exact .inl ⟨a, ha, b, hb, _, rfl⟩
  · exact .inr (.inl ⟨_, mem_seats.1 ha, rfl⟩)
  · exact .inr (.inr ⟨_, _, _, rfl⟩)

/-- Parcel `k` is carried along lane `l` from where it may enter, up to place `i`. -/
def Travels (L : Layout) (hs : List Move) (k l i : Nat) : Prop :=
  ∀ j, L.entry k l ≤ j → j < i → .yes (L.num (lane l (j + 1))) (L.num (lane l j)) k ∈ hs

/-- Where the donor's finger of parcel `k` may get to, short of its target. -/
def Reaches (L : Layout) (hs : List Move) (k : Nat) : Seat → Prop
  | donor j | source j => j = k
  | lane l i => l ∈ L.choices k ∧ L.Travels hs k l i
  | target j => j ≠ k
  | _ => False

theorem Valid.travels (V : L.Valid) {lies : Nat} (heard : Hearing L.n (L.round (said L.n)) hs)
    (plays : Plays L.n r h lies hs) (hk : k < L.parcels) (total : col L.n h k ≤ r.hand) :
    ∃ l ∈ L.choices k, L.Travels hs k l (L.exit k l) := Classical.byContradiction fun stuck => by
  have big := L.parcels_lt
  have hd : donor k ∈ L.seats := mem_seats.2 hk
  have ht : target k ∈ L.seats := mem_seats.2 hk
  refine not_laid (R := fun i => L.Reaches hs k (L.seat i)) plays (fun m mem => ?_) total
    ⟨_, num_lt hd, by simp [seat_num hd, Reaches], ?_⟩
    (mem_heard heard (lay_mem.2 ⟨hk, rfl⟩) (by simp))
  · rcases heard_cases heard mem with ⟨a, ha, b, link, s, rfl⟩ | ⟨j, _, rfl⟩ | ⟨_, _, _, rfl⟩
    · rintro rfl
      have hb := (V.giver ha link).1
      refine ⟨num_lt ha, num_lt hb, ?_⟩
      simp only [seat_num ha, seat_num hb]
      cases a <;> cases b <;> simp only [mem_givers] at link <;> simp only [Reaches] <;>
        clear plays heard <;> grind [Travels]
    · rintro rfl; exact ⟨num_lt ht, by simp [seat_num ht, Reaches]⟩
    · trivial
  · refine held_from_start plays (mem_heard heard
      (yes_mem.2 ⟨source k, mem_seats.2 hk, donor k, .head _, rfl, rfl, rfl⟩)
      (by simp; omega)) fun c t mem => ?_
    rcases heard_cases heard mem with ⟨a, ha, b, link, s, same⟩ | ⟨_, _, ⟨⟩⟩ | ⟨_, _, _, ⟨⟩⟩
    obtain rfl := (num_inj hd ha).1 (Move.yes.inj same).1
    cases link

/-- **Each take carries one finger.** -/
theorem Valid.one_finger (V : L.Valid) (heard : Hearing L.n (L.round (said L.n)) hs)
    (one : .yes a b s ∈ hs) (other : .yes a b t ∈ hs) : s = t := by
  have once : hs.Pairwise (mute · ≠ mute ·) :=
    pairwise_map.1 (map_mute heard ▸ pairwise_map.2 V.once)
  clear heard
  induction once <;> grind [mute]

theorem Valid.routing (V : L.Valid) (world : (L.game r).SomeHearing Game.Consistent) :
    ∃ way, L.Routing way := by
  have big := L.parcels_lt
  obtain ⟨_, heard, x, deal, plays⟩ := world
  simp only [game] at heard deal plays
  cases heard with
  | same other => exact (other _ _ _ rfl).elim
  | @yes _ _ _ t _ _ _ _ heard =>
  cases heard with | @same _ _ hs _ heard =>
  obtain rfl : L.parcels = t := by omega
  have each : ∀ k, ∃ l, k < L.parcels → l ∈ L.choices k ∧ L.Travels hs k l (L.exit k l) := by
    intro k
    by_cases hk : k < L.parcels
    · refine (V.travels heard plays.2.2.2 hk ?_).imp fun _ way _ => way
      simp [col, gain, lose, Nat.ne_of_lt hk, deal.2.1 k (by omega)]
    · exact ⟨0, (hk ·|>.elim)⟩
  obtain ⟨way, spec⟩ := Classical.axiomOfChoice each
  exact ⟨way, fun k hk => (spec k hk).1, fun j hj k hk i same a b c d =>
    V.one_finger heard ((spec j hj).2 i a b) (same ▸ (spec k hk).2 i c d)⟩

end Layout
end QF.Unheard
