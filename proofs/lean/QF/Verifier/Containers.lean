import Std.Data.HashMap
import Std.Data.HashSet
import QF.Verifier.Totals
/-! Arrays and hash maps, each with the one fact that the proofs need of it. -/
namespace QF.Verifier
open List (range)
open Std (HashMap HashSet)
variable {α κ : Type} {n p s : Nat}

@[inline] def tabulate (n : Nat) (f : Nat → α) : Array α := (Array.range n).map f

theorem tabulate_get [Inhabited α] {f : Nat → α} (h : p < n) : (tabulate n f)[p]! = f p := by
  simp [tabulate, h]

def valuesAt (items : List (Nat × α)) (key : Nat) : List α :=
  (items.filter (·.1 = key)).map (·.2)

@[simp] theorem mem_valuesAt {items : List (Nat × α)} {a : α} :
    a ∈ valuesAt items p ↔ (p, a) ∈ items := by
  simp [valuesAt]

def grouped (items : List (Nat × α)) : HashMap Nat (List α) :=
  items.reverse.foldl (fun groups item => groups.insert item.1 (item.2 :: groups.getD item.1 [])) ∅

theorem grouped_get (items : List (Nat × α)) : (grouped items).getD p [] = valuesAt items p := by
  induction items <;> simp_all [grouped, valuesAt, HashMap.getD_insert] <;> grind

theorem total_valuesAt {items : List (Nat × α)} (inside : ∀ item ∈ items, item.1 < n)
    (f : Nat × α → Int) :
    total items f = total (range n) fun key => total (valuesAt items key) fun a => f (key, a) := by
  induction items with
  | nil => simp [valuesAt]
  | cons item items ih =>
    rw [List.forall_mem_cons] at inside
    have first := total_single (@List.nodup_range n) item.1 fun key => f (key, item.2)
    rw [if_pos (List.mem_range.2 inside.1)] at first
    rw [total_cons, ih inside.2, ← first, ← total_add]
    exact total_congr fun key _ => by by_cases h : item.1 = key <;> simp [valuesAt, h]

/-- Something about the cell of a player and a suit. -/
abbrev At (α : Type) := Nat × Nat × α

def At.inside (n : Nat) (item : At α) : Bool := item.1 < n && item.2.1 < n

abbrev inCell (items : List (At α)) (p s : Nat) : List α := valuesAt (valuesAt items p) s

def byCell (n : Nat) (items : List (At α)) : Array (HashMap Nat (List α)) :=
  let rows := grouped items
  tabulate n fun p => grouped (rows.getD p [])

theorem byCell_get {items : List (At α)} (hp : p < n) :
    (byCell n items)[p]!.getD s [] = inCell items p s := by
  simp only [byCell, tabulate_get hp, grouped_get]

theorem total_inCell {items : List (At α)} (inside : items.all (At.inside n)) (f : At α → Int) :
    total items f = overCells n fun p s => total (inCell items p s) fun a => f (p, s, a) := by
  simp only [List.all_eq_true, At.inside, Bool.and_eq_true, decide_eq_true_eq] at inside
  rw [total_valuesAt fun item h => (inside item h).1]
  exact total_congr fun p _ => total_valuesAt (fun item h => (inside _ (mem_valuesAt.1 h)).2) _

theorem countP_inCell {items : List (At α)} (inside : items.all (At.inside n)) (P : At α → Bool) :
    items.countP P = overCells n fun p s => (inCell items p s).countP fun a => P (p, s, a) := by
  simp only [← total_countP, total_inCell inside]

variable [BEq κ] [Hashable κ]

/-- Each item once, in the order of first appearance. -/
@[specialize] def distinct (items : List κ) (seen : HashSet κ := ∅) (kept : List κ := []) :
    List κ :=
  match items with
  | [] => kept.reverse
  | a :: rest =>
    if seen.contains a then distinct rest seen kept else distinct rest (seen.insert a) (a :: kept)

theorem nodup_distinct [LawfulBEq κ] (items : List κ) : (distinct items).Nodup := by
  suffices ∀ seen kept, kept.Nodup → (∀ a ∈ kept, a ∈ seen) → (distinct items seen kept).Nodup from
    this _ _ (by simp) (by simp)
  induction items with
  | nil => exact fun _ kept once _ => (List.reverse_perm kept).nodup_iff.2 once
  | cons a rest ih =>
    intro seen kept once known
    rw [distinct]; split <;> apply ih <;> grind

end QF.Verifier
