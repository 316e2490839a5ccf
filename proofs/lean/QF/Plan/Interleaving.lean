import QF.Library.Play
/-! # Interleaving

The order of different players' moves does not matter, as long as they only take and lay down, and
nobody gives away a suit that she takes. -/
namespace QF

def Move.mover : Move → Nat
  | .yes p .. | .no p .. | .ask p .. | .lay p _ | .hide p => p

/-- Each player makes the same moves in both lists, in the same order. -/
def interleaves : List Move → List Move → Bool
  | [], others => others.isEmpty
  | m :: ms, others => others.find? (·.mover = m.mover) = some m && interleaves ms (others.erase m)

variable {n k : Nat} {r : Rules} {h : Hands} {m m' : Move} {ms others rest : List Move}

theorem interleaves_self (ms : List Move) : interleaves ms ms := by
  induction ms <;> simp [interleaves, *]

theorem interleaves_cons (same : interleaves (m :: ms) others) : ∃ before after,
    others = before ++ m :: after ∧ (∀ b ∈ before, b.mover ≠ m.mover) ∧
      interleaves ms (before ++ after) := by
  simp only [interleaves, Bool.and_eq_true, decide_eq_true_eq] at same
  obtain ⟨-, before, after, rfl, first⟩ := List.find?_eq_some_iff_append.1 same.1
  have first : ∀ b ∈ before, b.mover ≠ m.mover := by simpa using first
  refine ⟨before, after, rfl, first, ?_⟩
  simpa [List.erase_append_right _ fun mem => first m mem rfl] using same.2

theorem perm_of_interleaves (same : interleaves ms others) : others.Perm ms := by
  induction ms generalizing others with
  | nil => simpa [interleaves] using same
  | cons m ms ih =>
    obtain ⟨before, after, rfl, -, later⟩ := interleaves_cons same
    exact List.perm_middle.trans ((ih later).cons m)

/-- The move takes `out` fingers of `s` from `q`, and its mover gets `got` of them. -/
def Move.Shifts (n : Nat) (r : Rules) (q s out got : Nat) : Move → Prop
  | .yes _ b t => q = b ∧ s = t ∧ out = 1 ∧ got = 1
  | .lay p t => q = p ∧ s = t ∧ out = r.hand ∧ got = 0
  | .hide p => q = p ∧ s < n ∧ out = r.hand ∧ got = 0
  | _ => False

/-- The moves are takes and lay-downs, and nobody gives away a suit that she takes. -/
structure Independent (r : Rules) (among : Move → Prop) : Prop where
  silent : r.askerHolds = false
  shifts : ∀ a b s, ¬ among (.no a b s) ∧ ¬ among (.ask a b s)
  no_regifting : ∀ a b c s, among (.yes a b s) → ¬ among (.yes c a s)

variable {among : Move → Prop}

theorem Independent.plays_cons (I : Independent r among) (hm : among m) :
    Plays n r h k (m :: ms) ↔ ∃ q s out got, m.Shifts n r q s out got ∧ out ≤ h q s ∧
      Plays n r (gain (lose h q s out) m.mover s got) k ms := by
  have nothing : ∀ (h : Hands) p s, gain h p s 0 = h := fun h p s => by funext q t; simp [gain]
  cases m with
  | no a b s => exact absurd hm (I.shifts a b s).1
  | ask a b s => exact absurd hm (I.shifts a b s).2
  | yes | lay | hide => simp [Plays, Move.Shifts, Move.mover, I.silent, and_assoc, nothing]

theorem Independent.apart (I : Independent r among) (hm : among m) (hm' : among m')
    (other : m.mover ≠ m'.mover) {q s out got q' s' out' got' : Nat}
    (first : m.Shifts n r q s out got) (second : m'.Shifts n r q' s' out' got') :
    got = 0 ∨ q' ≠ m.mover ∨ s' ≠ s := by
  have := I.no_regifting
  cases m <;> cases m' <;> simp only [Move.Shifts, Move.mover] at * <;> grind

theorem Independent.swap (I : Independent r among) (hm : among m) (hm' : among m')
    (other : m.mover ≠ m'.mover) (plays : Plays n r h k (m :: m' :: ms)) :
    Plays n r h k (m' :: m :: ms) := by
  simp only [I.plays_cons hm, I.plays_cons hm'] at plays ⊢
  obtain ⟨q, s, out, got, first, there, q', s', out', got', second, there', plays⟩ := plays
  have one := I.apart hm hm' other first second
  have two := I.apart hm' hm other.symm second first
  simp only [gain, lose] at there'
  refine ⟨q', s', out', got', second, by grind, q, s, out, got, first, by grind [gain, lose],
    cast ?_ plays⟩
  clear plays first second
  congr 1; funext p t; simp only [gain, lose]
  by_cases t = s <;> by_cases t = s' <;> grind

/-- A move can be brought forward past those of other players. -/
theorem Independent.bring_forward (I : Independent r among) (hm : among m) (before : List Move)
    (others : ∀ b ∈ before, among b ∧ b.mover ≠ m.mover) :
    Plays n r h k (before ++ m :: rest) ↔ Plays n r h k (m :: (before ++ rest)) := by
  induction before generalizing h with
  | nil => rfl
  | cons b before ih =>
    obtain ⟨⟨hb, other⟩, later⟩ := List.forall_mem_cons.1 others
    refine Iff.trans ?_ ⟨I.swap hb hm other, I.swap hm hb other.symm⟩
    simp only [List.cons_append, List.append_eq, I.plays_cons hb, ih later]

theorem Independent.plays_iff (I : Independent r among) (all : ∀ m ∈ ms, among m)
    (same : interleaves ms others) :
    Plays n r h k (others ++ rest) ↔ Plays n r h k (ms ++ rest) := by
  induction ms generalizing h others with
  | nil => rw [(perm_of_interleaves same).eq_nil]
  | cons m ms ih =>
    obtain ⟨before, after, rfl, first, later⟩ := interleaves_cons same
    have hm := all m (.head _)
    rw [List.append_assoc, List.cons_append, I.bring_forward hm before fun b hb =>
      ⟨all b ((perm_of_interleaves same).subset (by simp [hb])), first b hb⟩, ← List.append_assoc]
    simp only [List.cons_append, I.plays_cons hm, ih (fun b hb => all b (.tail _ hb)) later]

end QF
