import QF.Sat.GadgetWorlds
/-! # Theorem 7. SAT reduces to the game with lies

The donors sit in front, and the choosers at the back. Each chooser denies her own literals once and
the other open suits twice, so her one lie hides all her fingers of the false literal. -/
namespace QF.SatLies
open Gadget

/-- The donors host `H - 1` clauses each, in rounds. The next chooser shows a positive literal, and
the next donor a negative one. -/
@[reducible] def gadget (H : Nat) (φ : Formula) : Gadget where
  H := H
  φ := φ
  buries := false
  room := φ.variables * (H - 1)
  resident j := j % φ.variables
  shower l := (if l % 2 = 0 then φ.variables else 0) + (l / 2 + 1) % φ.variables
  backDenials i s := if s / 2 = i then 1 else 2

def reduce (H : Nat) (φ : Formula) : Image := (gadget H (φ.limit H)).plan.image

variable {H : Nat} {φ : Formula} {σ : Nat → Nat} {x : Hands}

/-- Every chooser and every donor shows one literal, of the variable before her own. -/
theorem shows_one {i : Nat} (hi : i < 2 * φ.variables) : (gadget H φ).shows i = 1 := by
  obtain ⟨k, hk, shows⟩ : ∃ k < 2 * φ.variables, ∀ l < 2 * φ.variables,
      i = (gadget H φ).shower l ↔ l = k := by
    refine ⟨if i = 0 then 2 * φ.variables - 1 else if i < φ.variables then 2 * i - 1
      else if i = φ.variables then 2 * i - 2 else 2 * (i - φ.variables) - 2, by grind,
      fun l hl => ?_⟩
    simp only [succ_mod (show l / 2 < φ.variables by omega)]; grind
  exact (sum_congr fun l hl => by simp only [shows l hl]).trans ((sum_single k 1).trans (if_pos hk))

theorem chooser_hosts (pos : 0 < φ.variables) (i : Nat) : (gadget H φ).hosts (φ.variables + i) = 0 :=
  sum_zero fun j _ => if_neg (by have := Nat.mod_lt j pos; simp only; omega)

/-- A donor hosts at most one clause in each round. -/
theorem donor_hosts (i rounds : Nat)
    (enough : min (φ.variables * (H - 1)) φ.clauses.length ≤ φ.variables * rounds) :
    (gadget H φ).hosts i ≤ rounds :=
  count_le _ (φ.variables * · + i) fun j hj (hosts : i = j % φ.variables) =>
    ⟨j / φ.variables, Nat.div_lt_of_lt_mul (Nat.lt_of_lt_of_le hj enough),
      hosts ▸ (Nat.div_add_mod ..).symm⟩

theorem chooser_eq (i : Nat) : (gadget H φ).chooser i = φ.variables + i := rfl
theorem donor_eq (i : Nat) : (gadget H φ).donor i = i := rfl

theorem good (limited : φ.Limited H) : (gadget H φ).Good :=
  have := limited.three
  have := limited.two_variables
  { limited with
    roomy := Nat.le_mul_of_pos_right _ (by omega)
    resident_lt := fun j _ => by
      have := Nat.mod_lt j (show 0 < φ.variables by omega); simp only [v]; omega
    shower_lt := fun l (hl : l < 2 * φ.variables) => by
      simp only [succ_mod (show l / 2 < φ.variables by omega), v]; grind
    shower_other := fun l (hl : l < 2 * φ.variables) => by
      simp only [succ_mod (show l / 2 < φ.variables by omega), chooser_eq]; grind
    shows_le := fun i hi => by rw [shows_one hi]; omega
    chooser_load := fun i (hi : i < φ.variables) => by
      rw [chooser_eq, shows_one (by omega), chooser_hosts (by omega)]; omega
    donor_load := fun i (hi : i < φ.variables) => by
      have := @donor_hosts H φ i (H - 1) (Nat.min_le_left ..)
      rw [donor_eq, shows_one (by omega)]; simp only [Bool.toNat_false]; omega
    denials_le := fun i s => by simp only; split <;> omega }

/-! ## A world gives a satisfying assignment -/

theorem buries_nothing : (gadget H φ).Buries σ := nofun

theorem back_eq (i : Nat) : (gadget H φ).back i = (gadget H φ).outer (φ.variables + i) := by
  grind [outer]

theorem chooser_shown (limited : φ.Limited H) {i : Nat} (hi : i < φ.variables) :
    row (gadget H φ).n ((gadget H φ).plan.shown σ) ((gadget H φ).back i) = 1 := by
  rw [(good limited).row_shown buries_nothing, if_neg (by grind), back_eq,
    (good limited).load_outer, shows_one (by omega), chooser_hosts (by omega)]

/-- A chooser lies about each suit that she has not shown, and twice if it is not her own. -/
theorem chooser_denies (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x) {i s : Nat}
    (hi : i < φ.variables)
    (more : (gadget H φ).plan.shown σ ((gadget H φ).back i) s < x ((gadget H φ).back i) s) :
    (if (gadget H φ).plan.held σ x ((gadget H φ).back i) s = 0 then 0
      else (gadget H φ).plan.denials ((gadget H φ).back i) s) = if s / 2 = i then 1 else 2 := by
  have inPlay : ¬ (gadget H φ).Laid σ s := fun laid =>
    Nat.ne_of_gt more ((good limited).laid_gone buries_nothing fits (by grind) laid)
  rw [if_neg (by unfold Plan.held; omega)]
  clear more; simp only [plan]; grind

/-- Each chooser lies exactly once, and nobody else lies. -/
theorem one_lie_each (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x) {p : Nat}
    (hp : p < (gadget H φ).n) : (gadget H φ).plan.liesOf ((gadget H φ).plan.held σ x) p =
      if (gadget H φ).back 0 ≤ p ∧ p < (gadget H φ).n then 1 else 0 := by
  have := limited.three
  refine eq_of_sum_le (f := fun p => if (gadget H φ).back 0 ≤ p ∧ p < (gadget H φ).n then 1 else 0)
    (fun p hp => ?_) (Nat.le_trans fits.lies ?_) hp
  · split
    case isFalse => omega
    obtain ⟨i, hi, rfl⟩ : ∃ i < φ.variables, p = (gadget H φ).back i :=
      ⟨p - (gadget H φ).back 0, by grind⟩
    obtain ⟨s, hs, -, more⟩ := (good limited).holds_open buries_nothing fits hp
      (by rw [chooser_shown limited hi]; simp only; omega)
    refine Nat.le_trans ?_ (le_sum _ hs)
    rw [chooser_denies limited fits hi more]; split <;> omega
  · rw [sum_between]; show φ.variables ≤ _; simp only [plan_n, n, back, v]; omega

/-- Besides the finger that she shows, a chooser starts with `H - 1` of one of her own literals. -/
theorem chooser_hoards (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x) {i : Nat}
    (hi : i < φ.variables) : ∃ l, l / 2 = i ∧
      (gadget H φ).plan.shown σ ((gadget H φ).back i) l + (H - 1) ≤ x ((gadget H φ).back i) l := by
  have := limited.three
  have seated : (gadget H φ).back i < (gadget H φ).n := by grind
  have once := (one_lie_each limited fits seated).trans (if_pos (by grind))
  have shown := chooser_shown (σ := σ) limited hi
  obtain ⟨l, hl, -, more⟩ := (good limited).holds_open buries_nothing fits seated
    (by rw [shown]; simp only; omega)
  have cost := chooser_denies limited fits hi more
  refine ⟨l, ?_, ?_⟩
  · have := Nat.le_trans (le_sum _ hl) (Nat.le_of_eq once)
    rw [cost] at this; split at this <;> omega
  have only : row (gadget H φ).n x ((gadget H φ).back i) ≤ row (gadget H φ).n
      (gain ((gadget H φ).plan.shown σ) ((gadget H φ).back i) l
        (x ((gadget H φ).back i) l - (gadget H φ).plan.shown σ ((gadget H φ).back i) l))
      ((gadget H φ).back i) := sum_le fun s hs => by
    by_cases same : s = l
    · simp only [gain, same, and_self, if_true]; omega
    refine Nat.le_trans (Nat.le_of_not_lt fun also => ?_) (Nat.le_add_right ..)
    have := Nat.le_trans (two_le_sum _ hs hl same) (Nat.le_of_eq once)
    rw [cost, chooser_denies limited fits hi also] at this
    split at this <;> split at this <;> omega
  have whole : row (gadget H φ).n x _ = H := fits.deal.rows _ seated
  rw [row_gain hl, shown, whole, if_pos rfl] at only; omega

/-- **A world gives a satisfying assignment**: the hoarded literals are false. -/
theorem satisfiable_of_world (limited : φ.Limited H) (fits : (gadget H φ).plan.Fits σ x) :
    φ.Satisfiable := by
  have := limited.three
  refine limited.valid.satisfiable (fun l => (gadget H φ).plan.shown σ ((gadget H φ).back (l / 2)) l
      + (H - 1) ≤ x ((gadget H φ).back (l / 2)) l)
    (fun i hi => (chooser_hoards limited fits hi).imp fun l ⟨own, h⟩ => ⟨own, own ▸ h⟩) fun j hj => ?_
  have seated : φ.variables + j < (gadget H φ).n := by grind
  obtain ⟨l, hl, inPlay, more⟩ := (good limited).clause_holds buries_nothing fits hj
    ((one_lie_each limited fits seated).trans (if_neg (by grind)))
  have literal := limited.valid.lt hj hl
  refine ⟨l, hl, fun hoard => ?_⟩
  -- The chooser's fingers and the one shown are all there are.
  have over : col (gadget H φ).n
      (gain ((gadget H φ).plan.shown σ) ((gadget H φ).back (l / 2)) l (H - 1)) l <
      col (gadget H φ).n x l :=
    sum_lt (fun p _ => by have := fits.deal.above p l; grind [gain]) seated (by grind [gain])
  have whole : col (gadget H φ).n x l = H := fits.deal.cols l (by grind [plan_n])
  rw [col_gain (by grind), (good limited).col_shown buries_nothing, if_neg inPlay,
    if_pos (by grind), if_pos rfl, whole] at over
  omega

/-! ## A satisfying assignment gives a world -/

theorem world_of_satisfiable (limited : φ.Limited H) (sat : φ.Satisfiable) :
    (gadget H φ).plan.Solved := by
  have good := good limited
  have := limited.three; have := limited.two_variables
  obtain ⟨bad, pick, picks⟩ := good.picks sat
  refine good.solved picks (fun i (hi : i < φ.variables) => ?_) (fun i hi _ _ => ?_) ?_
  · by_cases hosts : i < φ.clauses.length
    · have := (good.mixes_host picks hosts).2
      rw [host, if_pos (Nat.lt_of_lt_of_le hi good.roomy)] at this
      simpa only [Nat.mod_eq_of_lt hi, donor_eq] using this
    -- She hosts nothing, so no donor hosts twice, and she can swap with the first.
    have room : ∀ k < φ.variables, row (gadget H φ).n ((gadget H φ).deal bad pick)
        ((gadget H φ).outer ((gadget H φ).donor k)) < H := fun k hk => by
      have := @donor_hosts H φ k 1 (by omega)
      rw [good.row_donor picks hk, donor_eq, shows_one (by omega)]; omega
    have := limited.two_clauses
    exact .swaps _ (by grind [outer, donor]) (by grind [outer, donor]) (room i hi) (room 0 (by omega))
  · rw [back_eq, ← chooser_eq (H := H), good.row_chooser picks hi, chooser_eq,
      shows_one (by grind), chooser_hosts (by omega)]
    simp only; omega
  · rw [sum_congr (g := fun _ => 1) fun i hi => if_pos (picks.own i hi)]; simp [plan]

end SatLies

open SatLies in
theorem theorem7 : Theorem7 reduce := by
  intro H three φ valid
  obtain ⟨limited, same, -⟩ := Formula.lemmaA three valid
  refine (good limited).valid_plan.correct
    (fun _ _ fits => same.1 (satisfiable_of_world limited fits))
    (fun sat => world_of_satisfiable limited (same.2 sat)) fun g A => ?_
  obtain ⟨v, m, e⟩ := (good limited).parts_le valid rfl
  have twice := Nat.mul_le_mul_left 2 v
  have players := Nat.add_le_add (Nat.add_le_add twice m) e
  exact ⟨⟨_, v, A.rules⟩, A.players ▸ players, Nat.le_trans A.short <|
    Nat.le_trans (Gadget.longest_le 2 (good limited).denials_le) <|
    Nat.add_le_add (Nat.mul_le_mul (Nat.add_le_add m twice) (Nat.add_le_add twice e))
      (Nat.mul_le_mul_left 5 players)⟩

end QF
