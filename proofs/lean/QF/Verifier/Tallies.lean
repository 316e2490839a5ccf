import Std.Sat.CNF
import QF.Library.Sums
/-! # Counting in clauses: the totalizer (Bailleux and Boufkhad, 2003)

A counter's variables are named after what they mean, so that none needs to be fresh:
`name start length i` says that `length` numbers, from the one at `start`, add up to more than `i`.
-/
namespace QF.Verifier
open List (range)
open Std.Sat (CNF)
variable {V α : Type} {a : V → Bool}

abbrev Clauses (V : Type) := List (CNF.Clause V)

def Satisfies (a : V → Bool) (clauses : Clauses V) : Prop := ∀ c ∈ clauses, c.eval a

theorem Satisfies.append {first second : Clauses V} (h : Satisfies a first)
    (k : Satisfies a second) : Satisfies a (first ++ second) := List.forall_mem_append.2 ⟨h, k⟩

theorem Satisfies.flatMap {l : List α} {f : α → Clauses V} (h : ∀ x ∈ l, Satisfies a (f x)) :
    Satisfies a (l.flatMap f) := List.forall_mem_flatMap.2 h

structure Tally (V : Type) where
  size : Nat
  var : Nat → V

/-- Variable `i` of the tally is true only if the number is more than `i`. -/
def Tally.Stands (t : Tally V) (a : V → Bool) (number : Nat) : Prop :=
  ∀ i < t.size, a (t.var i) → i < number

def Tally.one (v : V) : Tally V := ⟨1, fun _ => v⟩

theorem Tally.one_stands (v : V) : (one v).Stands a (a v).toNat := fun i hi h => by
  simp_all [one]

def Tally.excess (t : Tally V) (need price : Nat) : Tally V :=
  ⟨(t.size - need) * price, fun i => t.var (need + i / price)⟩

theorem Tally.Stands.excess {t : Tally V} {number : Nat} (h : t.Stands a number)
    (need price : Nat) : (t.excess need price).Stands a ((number - need) * price) := by
  intro i hi true
  have pos : 0 < price := Nat.pos_of_lt_mul_left hi
  have inside := Nat.lt_sub_iff_add_lt'.1 ((Nat.div_lt_iff_lt_mul pos).2 hi)
  exact (Nat.div_lt_iff_lt_mul pos).1 (Nat.lt_sub_iff_add_lt'.2 (h _ inside true))

/-- The literal that says "fewer than `i`", unless nothing is. -/
def Tally.fewer (t : Tally V) (i : Nat) : CNF.Clause V :=
  if i = 0 then [] else [(t.var (i - 1), false)]

def merge (left right total : Tally V) : Clauses V :=
  (range (left.size + 1)).flatMap fun i =>
    ((range (min right.size (total.size - i) + 1)).filter (0 < i + ·)).map fun j =>
      left.fewer i ++ right.fewer j ++ [(total.var (i + j - 1), true)]

theorem merge_sound {left right total : Tally V} {x y : Nat} (hx : left.Stands a x)
    (hy : right.Stands a y) (means : ∀ i, a (total.var i) ↔ i < x + y) :
    Satisfies a (merge left right total) := by
  refine .flatMap fun i hi => List.forall_mem_map.2 fun j hj => ?_
  have fewer {t : Tally V} {x i} (h : t.Stands a x) (hi : i ≤ t.size) (less : x < i) :
      (t.fewer i).eval a := by
    have := h (i - 1) (by omega)
    rw [Tally.fewer, if_neg (by omega)]; simp; grind
  simp only [List.mem_filter, List.mem_range, decide_eq_true_eq] at hi hj
  simp only [CNF.Clause.eval, List.any_append, Bool.or_eq_true]
  by_cases x < i
  · exact .inl (.inl (fewer hx (by omega) ‹_›))
  by_cases y < j
  · exact .inl (.inr (fewer hy (by omega) ‹_›))
  · exact .inr (by simp [means]; omega)

def addRange (name : Nat → Nat → Nat → V) (tallies : Array (Tally V)) (width start length : Nat) :
    Tally V × Clauses V :=
  if 2 ≤ length then
    let left := addRange name tallies width start (length / 2)
    let right := addRange name tallies width (start + length / 2) (length - length / 2)
    let total : Tally V := ⟨min width (left.1.size + right.1.size), name start length⟩
    (total, left.2 ++ (right.2 ++ merge left.1 right.1 total))
  else match tallies[start]?, length with
    | some t, 1 => (⟨min width t.size, t.var⟩, [])
    | _, _ => (⟨0, name start length⟩, [])

/-- `Sum(width)` of docs/refutation-by-search.md, and its clauses. -/
def addAll (name : Nat → Nat → Nat → V) (tallies : List (Tally V)) (width : Nat) :=
  addRange name tallies.toArray width 0 tallies.length

/-- The names mean what they say of these numbers. -/
def Names (a : V → Bool) (name : Nat → Nat → Nat → V) (numbers : List Nat) : Prop :=
  ∀ start length i, a (name start length i) ↔ i < sum length fun j => numbers.getD (start + j) 0

variable {name : Nat → Nat → Nat → V} {terms : List α} {tally : α → Tally V} {number : α → Nat}

theorem addAll_sound (names : Names a name (terms.map number))
    (each : ∀ t ∈ terms, (tally t).Stands a (number t)) (width : Nat) :
    (addAll name (terms.map tally) width).1.Stands a (terms.map number).sum ∧
      Satisfies a (addAll name (terms.map tally) width).2 := by
  suffices ∀ start length,
      let (t, clauses) := addRange name (terms.map tally).toArray width start length
      t.Stands a (sum length fun j => (terms.map number).getD (start + j) 0) ∧
        Satisfies a clauses by
    have all := sum_map (terms.map number) 0 id
    simp only [List.map_id, id, List.length_map] at all
    simpa only [Nat.zero_add, addAll, all, List.length_map] using this 0 terms.length
  intro start length
  fun_induction addRange with
  | case1 start length _ left right total ihl ihr =>
    refine ⟨fun i _ => (names ..).1,
      ihl.2.append (ihr.2.append (merge_sound ihl.1 ihr.1 fun i => ?_))⟩
    simp only [Nat.add_assoc]
    rw [← sum_split (f := fun j => (terms.map number).getD (start + j) 0),
      Nat.add_sub_cancel' (Nat.div_le_self ..)]
    exact names ..
  | case2 start t found =>
    simp only [List.getElem?_toArray, List.getElem?_map, Option.map_eq_some_iff] at found
    obtain ⟨term, found, rfl⟩ := found
    refine ⟨fun i hi h => ?_, by simp [Satisfies]⟩
    simpa [sum, found] using each term (List.mem_of_getElem? found) i (Nat.lt_min.1 hi).2 h
  | case3 => exact ⟨fun _ h => absurd h (Nat.not_lt_zero _), by simp [Satisfies]⟩

/-- `AtMost(most)` of docs/refutation-by-search.md. -/
def atMost (name : Nat → Nat → Nat → V) (tallies : List (Tally V)) (most : Nat) : Clauses V :=
  if (tallies.map (·.size)).sum ≤ most then [] else
  let total := addAll name tallies (most + 1)
  if most < total.1.size then total.2 ++ [[(total.1.var most, false)]] else []

theorem atMost_sound (names : Names a name (terms.map number))
    (each : ∀ t ∈ terms, (tally t).Stands a (number t)) {most : Nat}
    (few : (terms.map number).sum ≤ most) : Satisfies a (atMost name (terms.map tally) most) := by
  have ⟨stands, clauses⟩ := addAll_sound names each (most + 1)
  simp only [atMost]
  repeat' split
  · exact nofun
  · have := stands most ‹_›
    exact clauses.append (by simp [Satisfies]; grind)
  · exact nofun

end QF.Verifier
