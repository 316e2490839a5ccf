import QF.Plan.Worlds
import QF.Partition.Sizes
/-! # The construction of Theorem 8

The `2m` holders sit first, and the `m` bins after them. The surpluses of the items are laid end to
end, and the line is cut into one piece for each holder. Partners swap their pieces. -/
namespace QF.Packing
section
variable (K : Packing)

/-- Where on the line the surplus of item `s` begins. -/
def start (s : Nat) : Nat := sum s fun i => K.H - K.a i

/-- How many fingers of item `s` lie on the line from `low` to `high`. -/
def span (low high s : Nat) : Nat :=
  if s < 3 * K.m then min high (K.start (s + 1)) - max low (K.start s) else 0

/-- A holder's piece, which is her last finger and a body of all the others. -/
def piece (p s : Nat) : Nat := K.span (p * K.H) (p * K.H + K.H) s
def body (p s : Nat) : Nat := K.span (p * K.H) (p * K.H + (K.H - 1)) s
def last (p s : Nat) : Nat := K.span (p * K.H + (K.H - 1)) (p * K.H + K.H) s

def partner (p : Nat) : Nat := if p < K.m then p + K.m else p - K.m

/-- The turn goes once round the table, and then to the first partners again. -/
@[reducible] def plan : Plan where
  n := 3 * K.m
  hand := K.H
  faceDown := false
  lies := 3 * K.m
  turns := 4 * K.m
  takes t s :=
    if t < K.m then K.body (t + K.m) s else if t < 2 * K.m then K.piece (t - K.m) s
    else if t < 3 * K.m then 0 else K.last (t - 2 * K.m) s
  giver t _ := if t < 2 * K.m then K.partner t else t - 2 * K.m
  lays _ := .nothing
  denials p _ := if 2 * K.m ≤ p then 1 else 0
  safe p s := p < 2 * K.m ∧ s < 3 * K.m ∧ K.piece p s = 0 ∧ K.piece (K.partner p) s = 0
  pass p := (if p = 0 then K.m else 0, 3 * K.m - 1)
end

variable {K : Packing} {σ : Nat → Nat}

/-! ## The pieces -/

theorem start_succ (s : Nat) : K.start (s + 1) = K.start s + (K.H - K.a s) := rfl

theorem Good.three (good : K.Good) : 3 ≤ K.H := by
  have := good.between 0 (by have := good.two; omega); omega

theorem Good.start_all (good : K.Good) : K.start (3 * K.m) = 2 * K.m * K.H := by
  have : K.start (3 * K.m) + sum (3 * K.m) K.a = sum (3 * K.m) fun _ => K.H :=
    sum_add.symm.trans (sum_congr fun i hi => by have := good.between i hi; omega)
  rw [good.total, sum_const] at this; grind

theorem sum_span (low high : Nat) {k : Nat} (hk : k ≤ 3 * K.m) :
    sum k (K.span low high) = min high (K.start k) - low := by
  induction k with
  | zero => simp [sum, start]
  | succ k ih => rw [sum, ih (by omega), span, if_pos (by omega), start_succ]; omega

theorem Good.row_pieces (good : K.Good) {p : Nat} (hp : p < 2 * K.m) :
    sum (3 * K.m) (K.piece p) = K.H ∧ sum (3 * K.m) (K.body p) = K.H - 1 ∧
      sum (3 * K.m) (K.last p) = 1 := by
  have := good.three
  have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right K.H hp
  unfold piece body last
  simp only [sum_span _ _ (Nat.le_refl _), good.start_all]; omega

theorem Good.col_piece (good : K.Good) {s : Nat} (hs : s < 3 * K.m) :
    sum (2 * K.m) (K.piece · s) = K.H - K.a s := by
  have upTo : ∀ k, sum k (K.piece · s) = min (k * K.H) (K.start (s + 1)) - K.start s := fun k => by
    induction k with
    | zero => simp [sum]
    | succ k ih => rw [sum, ih, piece, span, if_pos hs, Nat.succ_mul]; omega
  have : K.start (s + 1) ≤ K.start (3 * K.m) := sum_mono _ hs
  rw [upTo, ← good.start_all, start_succ] at *; omega

theorem body_add_last (p s : Nat) : K.body p s + K.last p s = K.piece p s := by
  unfold body last piece span; split <;> omega

theorem piece_le (p s : Nat) : K.piece p s ≤ if s < 3 * K.m then K.H - K.a s else 0 := by
  rw [piece, span, start_succ]; split <;> omega

/-- A whole piece lies between those of partners, so they share no item. -/
theorem Good.apart (good : K.Good) (p s : Nat) :
    K.piece p s = 0 ∨ K.piece (K.partner p) s = 0 := by
  have far : ∀ q, K.piece q s = 0 ∨ K.piece (q + K.m) s = 0 := fun q => by
    have := Nat.mul_le_mul_right K.H good.two
    simp only [piece, span, start_succ, Nat.add_mul]; split <;> omega
  unfold partner; split
  · exact far p
  · have := far (p - K.m); rw [Nat.sub_add_cancel (by omega)] at this; exact this.symm

/-- The last item lies within the last piece. -/
theorem Good.last_item (good : K.Good) {p : Nat} (hp : p + 2 ≤ 2 * K.m) :
    K.piece p (3 * K.m - 1) = 0 := by
  have := Nat.add_mul .. ▸ Nat.mul_le_mul_right K.H hp
  have := @start_succ K (3 * K.m - 1)
  rw [Nat.sub_add_cancel (by omega), good.start_all] at this
  unfold piece span; split <;> omega

/-! ## It is a legal game -/

theorem seat_eq {t : Nat} (ht : t < 4 * K.m) :
    K.plan.seat t = if t < 3 * K.m then t else t - 3 * K.m := by
  split
  · exact Nat.mod_eq_of_lt ‹_›
  · exact (Nat.mod_eq_sub_mod (Nat.le_of_not_lt ‹_›)).trans (Nat.mod_eq_of_lt (by simp only; omega))

/-- Only holders take, and only from their partners' pieces. -/
theorem takes_spec {t s : Nat} (ht : t < 4 * K.m) (taken : 0 < K.plan.takes t s) :
    K.plan.seat t < 2 * K.m ∧ K.plan.giver t s = K.partner (K.plan.seat t) ∧
      0 < K.piece (K.plan.giver t s) s := by
  have := @body_add_last K (t + K.m) s; have := @body_add_last K (t - 2 * K.m) s
  rw [seat_eq ht]; grind [partner]

theorem Good.row_takes (good : K.Good) {t : Nat} (ht : t < 4 * K.m) : row (3 * K.m) K.plan.takes t =
    if t < K.m then K.H - 1 else if t < 2 * K.m then K.H else if t < 3 * K.m then 0 else 1 := by
  unfold row; repeat' split
  all_goals simp only [*, if_true, if_false]
  · exact (good.row_pieces (by omega)).2.1
  · exact (good.row_pieces (by omega)).1
  · simp
  · exact (good.row_pieces (by omega)).2.2

theorem Good.nobody_runs_out (good : K.Good) {T p : Nat} (hT : T ≤ 4 * K.m) :
    sum T (K.plan.given · p) < K.H + sum T (K.plan.received · p) := by
  have := good.three
  have given : sum T (K.plan.given · p) ≤ sum T fun t =>
      (if t = K.partner p then if p < K.m then K.H else if p < 2 * K.m then K.H - 1 else 0 else 0) +
      if t = p + 2 * K.m then if K.m ≤ p then 1 else 0 else 0 := sum_le fun t ht => by
    by_cases gives : p = K.plan.giver t 0
    · rw [show K.plan.given t p = row (3 * K.m) K.plan.takes t from
        sum_congr fun _ _ => if_pos gives, good.row_takes (by omega)]
      grind [partner]
    · rw [show K.plan.given t p = 0 from sum_zero fun _ _ => if_neg gives]; omega
  have received : p < T → p < 2 * K.m →
      (if p < K.m then K.H - 1 else K.H) ≤ sum T (K.plan.received · p) := fun moved _ => by
    refine Nat.le_trans ?_ (le_sum _ moved)
    rw [Plan.received, seat_eq (by omega), good.row_takes (by omega)]; grind
  rw [sum_add, sum_single, sum_single] at given
  generalize sum T (K.plan.given · p) = out, sum T (K.plan.received · p) = taken at *
  grind [partner]

theorem row_denials (p : Nat) :
    row (3 * K.m) K.plan.denials p = if 2 * K.m ≤ p then 3 * K.m else 0 := by
  unfold row; split <;> simp [*]

theorem Good.valid_plan (good : K.Good) : K.plan.Valid :=
  have := good.two
  have := good.three
  { two_players := by grind
    two_fingers := by grind
    takes_exist := fun t ht s taken => by
      obtain ⟨holder, giver, some⟩ := takes_spec ht taken
      have := @piece_le K (K.plan.giver t s) s
      generalize K.plan.giver t s = q at *; clear taken; grind [partner]
    no_regifting := fun t ht u hu s taken given same => by
      obtain ⟨-, giver, hers⟩ := takes_spec ht taken
      have own := (takes_spec hu given).2.2
      have := good.apart (K.plan.seat t) s
      rw [giver] at hers; rw [same] at own; omega
    named_exists := nofun
    faceDown_allowed := nofun
    one_round := .inr fun _ => rfl
    nobody_runs_out := fun T hT p _ => by
      simpa [Plan.laidDown] using good.nobody_runs_out (p := p) hT
    pass_safe := fun p _ => by
      have := good.last_item (p := 0); have := good.last_item (p := K.m); grind [partner]
    safe_not_taken := fun t ht s safe => Nat.eq_zero_of_not_pos fun taken => by
      obtain ⟨-, giver, hers⟩ := takes_spec ht taken
      rw [giver, (of_decide_eq_true safe).2.2.2] at hers; omega
    few_denials := fun p _ => by rw [row_denials]; grind }

theorem Good.longest_le (good : K.Good) :
    K.plan.longest ≤ 2 * K.m * K.H + 3 * K.m * K.m + 6 * K.m := by
  have := good.three
  refine Nat.le_trans (Nat.add_le_add
    (sum_le (g := fun t => (if 0 ≤ t ∧ t < K.m then K.H else 0) +
      (if K.m ≤ t ∧ t < 2 * K.m then K.H else 0) + (if K.m ≤ t ∧ t < 4 * K.m then 1 else 0) +
      if 3 * K.m ≤ t ∧ t < 4 * K.m then 1 else 0) fun t ht => ?_)
    (sum_le (g := fun p => if 2 * K.m ≤ p ∧ p < 3 * K.m then 3 * K.m + 2 else 0) fun p _ => ?_)) ?_
  · rw [good.row_takes ht]; grind
  · rw [row_denials]; grind
  · simp only [sum_add, sum_between]
    rw [show min K.m (4 * K.m) - 0 = K.m by omega,
      show min (2 * K.m) (4 * K.m) - K.m = K.m by omega,
      show min (3 * K.m) (3 * K.m) - 2 * K.m = K.m by omega]
    grind

theorem Good.allTakes_le (good : K.Good) : K.plan.allTakes ≤ 2 * K.m * K.H := by
  have := good.three
  refine Nat.le_trans (sum_le (g := fun t => (if 0 ≤ t ∧ t < K.m then K.H - 1 else 0) +
    (if K.m ≤ t ∧ t < 2 * K.m then K.H else 0) + if 3 * K.m ≤ t ∧ t < 4 * K.m then 1 else 0)
    fun t ht => by rw [good.row_takes ht]; grind) ?_
  simp only [sum_add, sum_between]
  rw [show min K.m (4 * K.m) - 0 = K.m by omega, show min (2 * K.m) (4 * K.m) - K.m = K.m by omega,
    Nat.mul_sub_one, Nat.mul_assoc]
  have := Nat.mul_le_mul_left K.m this; omega

/-! ## What the turns show -/

/-- A holder gives away her piece. -/
theorem Good.shown_eq (good : K.Good) (p s : Nat) :
    K.plan.shown σ p s = if p < 2 * K.m then K.piece p s else 0 := by
  have gives : ∀ t < 4 * K.m, K.plan.leaves t (σ t) p s - K.plan.enters t p s =
      (if t = K.partner p then
        if p < K.m then K.piece p s else if p < 2 * K.m then K.body p s else 0 else 0) +
      if t = p + 2 * K.m then if K.m ≤ p then K.last p s else 0 else 0 := fun t ht => by
    have := good.two
    simp only [Plan.leaves, Plan.enters, Plan.laid, seat_eq ht, reduceCtorEq, and_false, if_false]
    grind (splits := 30) [partner]
  refine (sum_congr gives).trans ?_
  have := @body_add_last K p s
  rw [sum_add, sum_single, sum_single]; clear gives; grind [partner]

/-- The hand of a bin never changes. -/
theorem Good.held_bin (good : K.Good) (x : Hands) {p : Nat} (bin : 2 * K.m ≤ p) (s : Nat) :
    K.plan.held σ x p s = x p s := by
  have kept : K.plan.kept σ p s = 0 := sum_zero fun t ht => by
    have := fun taken => (takes_spec (s := s) ht taken).1
    unfold Plan.enters; split <;> omega
  rw [Plan.held, kept, good.shown_eq, if_neg (by omega)]; rfl

end QF.Packing
