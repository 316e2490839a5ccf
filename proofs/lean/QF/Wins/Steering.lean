import QF.Wins.Turns
/-! A team steers the game along a line that is true of one deal, move by move. -/
namespace QF.Wins

abbrev rules (H : Nat) (e : Ending) : Rules := { hand := H, ending := e }

/-- The team can steer the game from `start` to `ms`. The table is then `t`, and the hands are `h`
in some world. -/
structure Steers (n H : Nat) (e : Ending) (team : Nat → Prop) (start ms : List Move) (t : Table)
    (h : Hands) : Prop where
  table : tableAfter n (rules H e) ms = t
  legal : Game.Legal ⟨n, rules H e, ms⟩
  world : ∀ more, Plays n (rules H e) h 0 more → Game.Consistent ⟨n, rules H e, ms ++ more⟩
  back : ForcesWin n (rules H e) team ms → ForcesWin n (rules H e) team start

/-- The fingers, and the hands, once `a` has taken `k` fingers from `b`. -/
def handedOver (z : Nat → Int) (a b k : Nat) : Nat → Int :=
  fun q => z q + (if q = a then (k : Int) else 0) - (if q = b then (k : Int) else 0)
def taken (h : Hands) (a b s k : Nat) : Hands := gain (lose h b s k) a s k

theorem taken_cell (h : Hands) (a b s k q t : Nat) : taken h a b s k q t =
    h q t - (if q = b ∧ t = s then k else 0) + if q = a ∧ t = s then k else 0 := rfl

theorem taken_zero {h : Hands} {a b s : Nat} : taken h a b s 0 = h := by
  funext q t; simp [taken_cell]

theorem taken_succ {h : Hands} {a b s k : Nat} (ne : a ≠ b) :
    taken (taken h a b s k) a b s 1 = taken h a b s (k + 1) := by
  funext q t; simp only [taken_cell]; grind

theorem nextSeat_succ {n a : Nat} {z : Nat → Int} (seat : a + 1 < n) (alive : 0 < z (a + 1)) :
    nextSeat n z a = a + 1 := by
  obtain ⟨k, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  simp [nextSeat, List.range_succ_eq_map, Nat.mod_eq_of_lt seat, alive]

namespace Steers
variable {n H a b s k : Nat} {e : Ending} {team : Nat → Prop} {start ms : List Move} {t : Table}
  {h h' : Hands} {z : Nat → Int} {m : Move}

theorem opening (two : 2 ≤ n) (hand : 2 ≤ H) (deal : IsDeal n (rules H e) h) :
    Steers n H e team [] [] ⟨0, fun _ => H, false⟩ h :=
  ⟨rfl, ⟨two, hand, trivial⟩, fun _ plays => ⟨h, deal, plays⟩, id⟩

theorem may {p : Nat} {before : List Move} (S : Steers n H e team start ms t h)
    (says : Says p before (ms ++ [m])) (ok : t.Allows n (rules H e) m)
    (plays : Plays n (rules H e) h 0 [m]) : MaySay n (rules H e) p before (ms ++ [m]) :=
  ⟨says, legal_snoc.2 ⟨S.legal, S.table ▸ ok⟩, S.world _ plays⟩

theorem step {root : List Move} (S : Steers n H e team start ms t h) (ok : t.Allows n (rules H e) m)
    (plays : ∀ more, Plays n (rules H e) h' 0 more → Plays n (rules H e) h 0 (m :: more))
    (back : ForcesWin n (rules H e) team (ms ++ [m]) → ForcesWin n (rules H e) team root) :
    Steers n H e team root (ms ++ [m]) (t.after n (rules H e) m) h' :=
  ⟨S.table ▸ tableAfter_snoc, legal_snoc.2 ⟨S.legal, S.table ▸ ok⟩,
    fun more rest => by simpa using S.world _ (plays more rest), back⟩

/-- A member takes a finger from a partner, or from an opponent who cannot deny it. -/
theorem yes (S : Steers n H e team start ms t h) (asker : team a)
    (gives : team b ∨ ¬ Game.Consistent ⟨n, rules H e, ms ++ [.no a b s]⟩)
    (ok : t.Allows n (rules H e) (.yes a b s)) (has : 1 ≤ h b s) :
    Steers n H e team start (ms ++ [.yes a b s]) (t.after n (rules H e) (.yes a b s))
      (taken h a b s 1) := by
  have answer := S.may .yes ok ⟨nofun, has, trivial⟩
  refine S.step ok (fun _ rest => ⟨nofun, has, rest⟩) fun wins =>
    S.back (.choose asker (S.may (m := .ask a b s) .ask ok ⟨nofun, trivial⟩) ?_)
  rcases gives with partner | must
  · exact .choose partner answer wins
  · refine .whatever answer fun _ _ may => ?_
    rcases answers may with rfl | rfl
    · exact wins
    · exact absurd may.2.2 must

/-- A member is asked for a suit that she lacks. -/
theorem denies (S : Steers n H e team start ms t h) (asked : team b)
    (ok : t.Allows n (rules H e) (.no a b s)) (lacks : h b s = 0) :
    Steers n H e team (ms ++ [.ask a b s]) (ms ++ [.no a b s])
      (t.after n (rules H e) (.no a b s)) h :=
  S.step ok (fun _ rest => ⟨nofun, .inl ⟨lacks, rest⟩⟩)
    (.choose asked (S.may .no ok ⟨nofun, .inl ⟨lacks, trivial⟩⟩))

/-- A partner's "no" passes the turn to the next seat. -/
theorem pass (S : Steers n H e team start ms ⟨a, z, false⟩ h) (s : Nat) (asker : team a)
    (asked : team (a + 1)) (fits : a + 1 < n ∧ s < n ∧ 0 < z a ∧ 0 < z (a + 1) ∧ h (a + 1) s = 0) :
    Steers n H e team start (ms ++ [.no a (a + 1) s]) ⟨a + 1, z, false⟩ h := by
  have ok : Table.Allows ⟨a, z, false⟩ n (rules H e) (.no a (a + 1) s) := by grind [Table.Allows]
  have next := S.denies asked ok (by omega)
  rw [Table.after, nextSeat_succ fits.1 fits.2.2.2.1] at next
  have question := S.may (m := .ask a (a + 1) s) .ask ok ⟨nofun, trivial⟩
  exact { next with back := fun wins => S.back (.choose asker question (next.back wins)) }

/-- A member takes `k` fingers of one suit, and the game goes on. -/
theorem take (S : Steers n H e team start ms ⟨a, z, false⟩ h) (b s k : Nat) (asker : team a)
    (gives : team b ∨ ∀ j < k,
      ¬ Game.Consistent ⟨n, rules H e, ms ++ List.replicate j (.yes a b s) ++ [.no a b s]⟩)
    (fits : a < n ∧ b < n ∧ s < n ∧ a ≠ b ∧ 0 < z a ∧ k ≤ h b s ∧ k ≤ z b ∧
      (e = .emptyHand → k < z b)) :
    Steers n H e team start (ms ++ List.replicate k (.yes a b s)) ⟨a, handedOver z a b k, false⟩
      (taken h a b s k) := by
  induction k with
  | zero => unfold handedOver; simpa [taken_zero] using S
  | succ k ih =>
    have next := (ih (gives.imp_right fun must j _ => must j (by omega)) (by grind)).yes
      (b := b) (s := s) asker (gives.imp_right (· k (by omega)))
      (by grind [Table.Allows, handedOver]) (by grind [taken_cell])
    rw [taken_succ (by omega), List.append_assoc, ← List.replicate_succ'] at next
    refine cast (congrArg (Steers _ _ _ _ _ _ · _) ?_) next
    simp only [Table.after, Table.mk.injEq]
    exact ⟨rfl, by funext q; grind [handedOver], by grind [handedOver]⟩

theorem lays (S : Steers n H e team start ms ⟨a, z, false⟩ h) (s : Nat) (member : team a)
    (fits : e ≠ .deduction ∧ a < n ∧ s < n ∧ 0 < z a ∧ H ≤ h a s) :
    Steers n H e team start (ms ++ [.lay a s])
      ⟨a, fun q => z q - (if q = a then (H : Int) else 0), z a = H⟩ (lose h a s H) := by
  have ok : Table.Allows ⟨a, z, false⟩ n (rules H e) (.lay a s) := by grind [Table.Allows]
  have set : H ≤ h a s := by omega
  simpa [Table.after, apply_ite Nat.cast] using S.step ok (fun _ rest => ⟨set, rest⟩)
    fun wins => S.back (.choose member (S.may .lay ok ⟨set, trivial⟩) wins)

/-- A member lays down a set, and has fingers left. -/
theorem lay (S : Steers n H e team start ms ⟨a, z, false⟩ h) (s : Nat) (member : team a)
    (fits : e ≠ .deduction ∧ a < n ∧ s < n ∧ H < z a ∧ H ≤ h a s) :
    Steers n H e team start (ms ++ [.lay a s])
      ⟨a, fun q => z q - (if q = a then (H : Int) else 0), false⟩ (lose h a s H) := by
  simpa only [show z a ≠ H by omega, decide_false] using S.lays s member (by grind)

/-- A member lays down her last fingers, and wins. -/
theorem lay_last (S : Steers n H e team start ms ⟨a, z, false⟩ h) (s : Nat) (member : team a)
    (fits : e ≠ .deduction ∧ a < n ∧ s < n ∧ z a = H ∧ H ≤ h a s) :
    ForcesWin n (rules H e) team start := by
  have : 2 ≤ H := S.legal.2.1
  have last := S.lays s member (by grind)
  exact last.back (.won member (by simp [emptyHanded, last.table, fits]))

/-- Under `empty-hand`, a partner gives up her last finger, and wins. -/
theorem take_last (S : Steers n H .emptyHand team start ms ⟨a, z, false⟩ h) (s : Nat)
    (asker : team a) (partner : team b)
    (fits : a < n ∧ b < n ∧ s < n ∧ b ≠ a ∧ 0 < z a ∧ z b = 1 ∧ 1 ≤ h b s) :
    ForcesWin n (rules H .emptyHand) team start := by
  have last := S.yes (s := s) asker (.inl partner) (by grind [Table.Allows]) (by omega)
  exact last.back (.won partner (by simp [emptyHanded, last.table, Table.after, fits]))

end Steers
end QF.Wins
