import QF.Plan.Worlds
import QF.Sat.LemmaA
/-! # What the constructions of Theorems 5 and 7 share

| Seats, in order | Suits, in order |
|---|---|
| a *front* player for each variable | the two literals of each variable |
| a player for each clause | a private suit for each clause |
| `e` extra hosts | `e` spare suits |
| a *back* player for each variable | |

Each front player takes one finger of each of her literals. Each clause takes one of her private
suit from her host, lays that suit down, and denies the open suits that are not her literals. -/
namespace QF

structure Gadget where
  H : Nat
  φ : Formula
  /-- The front players are choosers, who lay down face-down. If not, the back players choose. -/
  buries : Bool
  /-- How many clauses the choosers and donors have room to host. -/
  room : Nat
  /-- Who hosts each of those clauses, and who gives the finger of each literal. A number `i` is
  front player `i`, and `v + i` is back player `i`. -/
  resident : Nat → Nat
  shower : Nat → Nat
  /-- How often back player `i` denies the open suit `s`. -/
  backDenials : Nat → Nat → Nat

namespace Gadget
section
variable (G : Gadget)

abbrev v : Nat := G.φ.variables
abbrev m : Nat := G.φ.clauses.length
def e : Nat := (G.m - G.room + (G.H - 2)) / (G.H - 1)
abbrev n : Nat := 2 * G.v + G.m + G.e
abbrev back (i : Nat) : Nat := G.v + G.m + G.e + i

/-- The seat of the `i`-th of the front and back players. -/
def outer (i : Nat) : Nat := if i < G.v then i else i + G.m + G.e

def host (j : Nat) : Nat :=
  if j < G.room then G.outer (G.resident j) else G.v + G.m + (j - G.room) / (G.H - 1)

/-- One finger of each literal and each private suit goes from its giver to its taker. -/
def giver (s : Nat) : Nat := if s < 2 * G.v then G.outer (G.shower s) else G.host (s - 2 * G.v)
def taker (s : Nat) : Nat := if s < 2 * G.v then s / 2 else s - G.v

abbrev IsClause (p : Nat) : Prop := G.v ≤ p ∧ p < G.v + G.m
abbrev Open (s : Nat) : Prop := s < 2 * G.v ∨ 2 * G.v + G.m ≤ s

def plan : Plan where
  n := G.n
  hand := G.H
  faceDown := G.buries
  lies := if G.buries then 0 else G.v
  turns := G.v + G.m
  takes t s := if s < 2 * G.v + G.m ∧ t = G.taker s then 1 else 0
  giver _ s := G.giver s
  lays t := if G.v ≤ t then .named (G.v + t) else if G.buries then .faceDown else .nothing
  denials p s :=
    if ¬ G.Open s then 0
    else if G.IsClause p then (if s ∈ G.φ.clause (p - G.v) then 0 else 1)
    else if G.back 0 ≤ p then G.backDenials (p - G.back 0) s else 0
  safe p s := G.IsClause p ∧ ¬ G.Open s ∧ s ≠ G.v + p
  pass p := if p = G.v then (G.v + 1, 2 * G.v) else (G.v, 2 * G.v + 1)

/-- How many fingers `p` gives away. -/
def load (p : Nat) : Nat := count (2 * G.v + G.m) (p = G.giver ·)

/-- Which of the front and back players are the chooser and the donor of variable `i`. -/
def chooser (i : Nat) : Nat := if G.buries then i else G.v + i
def donor (i : Nat) : Nat := if G.buries then G.v + i else i

/-- How many literals the `i`-th of the front and back players shows, and how many clauses she
hosts. -/
abbrev shows (i : Nat) : Nat := count (2 * G.v) (i = G.shower ·)
abbrev hosts (i : Nat) : Nat := count (min G.room G.m) (i = G.resident ·)

/-- What each of the two constructions shows about its choices. -/
structure Good : Prop extends G.φ.Limited G.H where
  roomy : G.v ≤ G.room
  resident_lt : ∀ j < G.room, G.resident j < 2 * G.v
  shower_lt : ∀ l < 2 * G.v, G.shower l < 2 * G.v
  shower_other : ∀ l < 2 * G.v, G.shower l ≠ l / 2 ∧ G.shower l ≠ G.chooser (l / 2)
  shows_le : ∀ i < 2 * G.v, G.shows i ≤ 2
  chooser_load : ∀ i < G.v, G.shows (G.chooser i) + G.hosts (G.chooser i) ≤ 1
  donor_load : ∀ i < G.v, G.shows (G.donor i) + G.hosts (G.donor i) + G.buries.toNat ≤ G.H
  denials_le : ∀ i s, G.backDenials i s ≤ 2
end

variable {G : Gadget}

@[simp] theorem plan_n : G.plan.n = G.n := rfl
@[simp] theorem plan_hand : G.plan.hand = G.H := rfl
@[simp] theorem plan_turns : G.plan.turns = G.v + G.m := rfl
@[simp] theorem plan_giver (t s : Nat) : G.plan.giver t s = G.giver s := rfl
theorem plan_takes (t s : Nat) :
    G.plan.takes t s = if s < 2 * G.v + G.m ∧ t = G.taker s then 1 else 0 := rfl
theorem plan_lays (t : Nat) : G.plan.lays t =
    if G.v ≤ t then .named (G.v + t) else if G.buries then .faceDown else .nothing := rfl
theorem plan_safe (p s : Nat) : G.plan.safe p s ↔ G.IsClause p ∧ ¬ G.Open s ∧ s ≠ G.v + p :=
  decide_eq_true_iff
theorem plan_seat {t : Nat} (h : t < G.v + G.m) : G.plan.seat t = t :=
  Plan.seat_of_lt (by simp only [plan_n, n]; omega)

/-! ## Who gives what -/

/-- The extra hosts have room for the clauses that remain, and each of them is needed. -/
theorem Good.extra_iff (good : G.Good) (k : Nat) : k < G.e ↔ G.room + k * (G.H - 1) < G.m := by
  have := good.three
  rw [e, Nat.lt_div_iff_mul_lt (by omega)]; omega

theorem Good.host_cases (good : G.Good) {j : Nat} (hj : j < G.m) :
    j < G.room ∧ G.resident j < 2 * G.v ∧ G.host j = G.outer (G.resident j) ∨
    G.room ≤ j ∧ G.v + G.m ≤ G.host j ∧ G.host j < G.back 0 := by
  have := good.resident_lt j
  have := good.extra_iff ((j - G.room) / (G.H - 1))
  have := Nat.div_mul_le_self (j - G.room) (G.H - 1)
  unfold host back; generalize (j - G.room) / (G.H - 1) = k at *; split <;> omega

theorem Good.giver_spec (good : G.Good) {s : Nat} (hs : s < 2 * G.v + G.m) :
    G.giver s < G.n ∧ ¬ G.IsClause (G.giver s) ∧ G.giver s ≠ G.taker s := by
  unfold giver taker; split
  · have := good.shower_lt s ‹_›; have := good.shower_other s ‹_›; grind [outer]
  · have := good.host_cases (j := s - 2 * G.v) (by omega); grind [outer]

theorem load_eq (p : Nat) :
    G.load p = count (2 * G.v) (fun l => p = G.outer (G.shower l)) + count G.m (p = G.host ·) := by
  rw [load, count, sum_split]; congr 1 <;> exact sum_congr (by grind [giver])

theorem count_outer (i k : Nat) (f : Nat → Nat) :
    count k (fun j => G.outer i = G.outer (f j)) = count k (i = f ·) :=
  sum_congr fun _ _ => by grind [outer]

theorem Good.load_outer (good : G.Good) (i : Nat) : G.load (G.outer i) = G.shows i + G.hosts i := by
  rw [load_eq, count_outer, count, count, sum_window (n := G.m) 0 (min G.room G.m) (by omega)
    fun j hj _ => by have := good.host_cases hj; grind [outer]]
  congr 1; exact sum_congr fun j _ => by grind [host, outer]

theorem Good.load_clause (good : G.Good) {p : Nat} (clause : G.IsClause p) : G.load p = 0 :=
  sum_zero fun s hs => by have := good.giver_spec hs; grind

theorem Good.load_extra (good : G.Good) {k : Nat} (hk : k < G.e) :
    G.load (G.v + G.m + k) ≤ G.H - 1 := by
  have := good.three
  refine count_le _ (2 * G.v + G.room + (G.H - 1) * k + ·) fun s _ gives =>
    ⟨(s - 2 * G.v - G.room) % (G.H - 1), Nat.mod_lt _ (by omega), ?_⟩
  have := Nat.div_add_mod (s - 2 * G.v - G.room) (G.H - 1)
  have : 2 * G.v + G.room ≤ s ∧ (s - 2 * G.v - G.room) / (G.H - 1) = k := by
    unfold giver host outer at gives; grind
  grind

/-- Every player has one of four roles. -/
theorem roles {p : Nat} (hp : p < G.n) : (∃ i < G.v, p = G.outer (G.chooser i)) ∨
    (∃ i < G.v, p = G.outer (G.donor i)) ∨ G.IsClause p ∨ ∃ k < G.e, p = G.v + G.m + k := by
  by_cases front : p < G.v
  · cases h : G.buries
    · exact .inr (.inl ⟨p, front, by simp [outer, donor, h, front]⟩)
    · exact .inl ⟨p, front, by simp [outer, chooser, h, front]⟩
  by_cases behind : G.back 0 ≤ p
  · cases h : G.buries
    · exact .inl ⟨p - G.back 0, by grind [outer, chooser]⟩
    · exact .inr (.inl ⟨p - G.back 0, by grind [outer, donor]⟩)
  by_cases p < G.v + G.m
  · exact .inr (.inr (.inl (by omega)))
  · exact .inr (.inr (.inr ⟨p - G.v - G.m, by grind⟩))

/-! ## It is a legal game -/

theorem row_takes {t : Nat} (ht : t < G.v + G.m) :
    row G.n G.plan.takes t = if t < G.v then 2 else 1 := by
  have : row G.n G.plan.takes t = sum G.n fun s =>
      if (if t < G.v then 2 * t else G.v + t) ≤ s ∧
        s < (if t < G.v then 2 * t + 2 else G.v + t + 1) then 1 else 0 :=
    sum_congr fun s _ => by grind [plan_takes, taker]
  rw [this, sum_between]; grind

/-- Until the clauses move, only literals are given away. -/
theorem given_le (T p : Nat) : sum T (G.plan.given · p) ≤
    if T ≤ G.v then count (2 * G.v) (fun l => p = G.outer (G.shower l)) else G.load p := by
  have : sum T (G.plan.given · p) =
      count (2 * G.v + G.m) fun s => p = G.giver s ∧ G.taker s < T := by
    simp only [Plan.given]
    rw [sum_comm, plan_n, sum_window 0 (2 * G.v + G.m) (by grind)
      fun s _ _ => sum_zero (by grind [plan_takes])]
    exact sum_congr fun s _ => by
      rw [sum_eq_single (G.taker s) (by grind [plan_takes])]; grind [plan_takes, plan_giver]
  rw [this]; split
  · rw [count, sum_window 0 (2 * G.v) (by omega) (by grind [taker])]
    exact sum_le (by grind [giver])
  · exact sum_le (by grind)

theorem Good.nobody_runs_out (good : G.Good) {T p : Nat} (hT : T ≤ G.v + G.m) (hp : p < G.n) :
    sum T (G.plan.given · p) + sum T (G.plan.laidDown · p) <
      G.H + sum T (G.plan.received · p) := by
  have three := good.three
  have seat := fun t (ht : t < T) => @plan_seat G t (by omega)
  have laid : sum T (G.plan.laidDown · p) = if p < T ∧ (G.buries ∨ G.v ≤ p) then G.H else 0 := by
    rw [sum_eq_single p (by grind [Plan.laidDown])]; grind [Plan.laidDown, plan_lays, plan_hand]
  have received : sum T (G.plan.received · p) = if p < T then if p < G.v then 2 else 1 else 0 := by
    rw [sum_eq_single p (by grind [Plan.received])]; grind [Plan.received, row_takes, plan_n]
  have given := @given_le G T p
  have split := @load_eq G p
  rw [laid, received]; clear laid received seat
  generalize sum T (G.plan.given · p) = gone at given
  rcases roles hp with ⟨i, hi, rfl⟩ | ⟨i, hi, rfl⟩ | clause | ⟨k, hk, rfl⟩
  · have := good.chooser_load i hi; have := good.load_outer (G.chooser i)
    have : gone ≤ 1 := by split at given <;> omega
    clear given split; grind [outer, chooser]
  · have load := good.donor_load i hi
    have : G.shows (G.donor i) ≤ 2 := good.shows_le _ (by grind [donor])
    rw [good.load_outer, count_outer] at given
    clear split; cases h : G.buries <;> simp only [h, Bool.toNat] at load <;> grind [outer, donor]
  · have := good.load_clause clause
    have : gone = 0 := by split at given <;> omega
    clear given split; grind
  · have := good.load_extra hk
    have : gone < G.H := by split at given <;> omega
    clear given split; grind

theorem count_open : count G.n G.Open = 2 * G.v + G.e := by
  have : count G.n G.Open + sum G.n (fun s => if 2 * G.v ≤ s ∧ s < 2 * G.v + G.m then 1 else 0) =
      sum G.n fun _ => 1 := sum_add.symm.trans (sum_congr (by grind))
  rw [sum_between, sum_const] at this; grind

/-- If `p` denies no suit more than `c` times. -/
theorem row_denials_le {p : Nat} (c : Nat) (most : ∀ s, G.plan.denials p s ≤ c) :
    row G.n G.plan.denials p ≤ c * (2 * G.v + G.e) := by
  rw [← count_open, ← sum_mul]
  refine sum_le fun s _ => ?_
  by_cases h : G.Open s
  · simpa only [if_pos h, Nat.mul_one] using most s
  · simp only [plan, if_pos h, Nat.zero_le]

theorem Good.valid_plan (good : G.Good) : G.plan.Valid :=
  have := good.three
  have := good.two_clauses
  { two_players := by grind [plan_n]
    two_fingers := by grind [plan_hand]
    takes_exist := fun t _ s taken => by
      have := good.giver_spec (s := s); grind [plan_takes, plan_n, plan_giver]
    no_regifting := fun t ht u _ s _ _ => by
      have := good.giver_spec (s := s); rw [plan_seat ht]; grind [plan_takes, plan_giver]
    named_exists := by grind [plan_lays, plan_n, plan_turns]
    faceDown_allowed := fun t _ => show _ → G.buries = true by grind [plan_lays]
    one_round := .inl (by grind [plan_n, plan_turns])
    nobody_runs_out := fun _ hT _ hp => good.nobody_runs_out hT hp
    pass_safe := fun p _ => by rw [plan_safe]; simp only [plan]; grind
    safe_not_taken := fun t ht s => by rw [plan_seat ht, plan_safe]; grind [plan_takes, taker]
    few_denials := fun p _ => Nat.le_trans
      (row_denials_le 2 fun s => by have := good.denials_le (p - G.back 0) s; grind [plan])
      (by grind [plan_n]) }

/-! ## The size -/

theorem longest_le (c : Nat) (most : ∀ i s, G.backDenials i s ≤ c) :
    G.plan.longest ≤ (G.m + c * G.v) * (2 * G.v + G.e) + 5 * G.n := by
  have turns : sum (G.v + G.m) (fun t => row G.n G.plan.takes t +
      (if G.plan.lays t = .nothing then 0 else 1) + 1) ≤ sum (G.v + G.m) fun t =>
      3 + if 0 ≤ t ∧ t < G.v then 1 else 0 := sum_le fun t ht => by rw [row_takes ht]; grind
  have denials : sum G.n
      (fun p => if row G.n G.plan.denials p = 0 then 0 else row G.n G.plan.denials p + 2) ≤
      sum G.n fun p => (if G.v ≤ p ∧ p < G.v + G.m then 2 * G.v + G.e + 2 else 0) +
        if G.back 0 ≤ p ∧ p < G.n then c * (2 * G.v + G.e) + 2 else 0 := sum_le fun p _ => by
    by_cases G.IsClause p
    · have := @row_denials_le G p 1 (by grind [plan]); grind
    by_cases G.back 0 ≤ p
    · have := @row_denials_le G p c (by grind [plan]); grind
    · have := @row_denials_le G p 0 (by grind [plan]); grind
  refine Nat.le_trans (Nat.add_le_add turns denials) ?_
  simp only [sum_add, sum_between, sum_const]
  rw [show min (G.v + G.m) G.n - G.v = G.m by grind, show min G.n G.n - G.back 0 = G.v by grind]
  clear turns denials; grind

theorem allTakes_le : G.plan.allTakes ≤ G.n := by
  refine Nat.le_trans (sum_le (g := fun t => 1 + if 0 ≤ t ∧ t < G.v then 1 else 0)
    fun t ht => by rw [plan_n, row_takes ht]; grind) ?_
  simp only [sum_add, sum_between, sum_const, plan_turns, n]; omega

/-- The choosers and donors have room for the clauses that Lemma A adds. -/
theorem Good.extra_le (good : G.Good) {clauses : Nat} (few : G.m ≤ clauses + G.v) :
    G.e ≤ clauses / (G.H - 1) + 1 := by
  have := good.three; have := good.roomy
  rw [← Nat.add_div_right _ (by omega)]
  exact Nat.div_le_div_right (by omega)

/-- The size of the game, from bounds on its parts. -/
theorem size_le {r : Rules} {g : Game} (A : G.plan.Accepts r g) (c : Nat)
    (most : ∀ i s, G.backDenials i s ≤ c) {v m e : Nat} (hv : G.v ≤ v) (hm : G.m ≤ m)
    (he : G.e ≤ e) : g.players ≤ 2 * v + m + e ∧ g.moves.length ≤
      (m + c * v) * (2 * v + e) + 5 * (2 * v + m + e) +
        r.returns (2 * v + m + e) (2 * v + m + e) := by
  have players : G.n ≤ 2 * v + m + e := by simp only [n]; omega
  refine ⟨A.players ▸ players,
    A.length_le (Nat.le_trans (longest_le c most) ?_) (Nat.le_trans allTakes_le players) players⟩
  have := Nat.mul_le_mul_left c hv
  exact Nat.add_le_add (Nat.mul_le_mul (by omega) (by omega)) (by omega)

end Gadget
end QF
