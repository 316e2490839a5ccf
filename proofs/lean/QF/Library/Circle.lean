/-! Numbers round a circle. -/
namespace QF

/-- The next number round a circle of `n`, in a form that `omega` can use. -/
theorem succ_mod {i n : Nat} (h : i < n) : (i + 1) % n = if i + 1 < n then i + 1 else 0 := by
  split
  · exact Nat.mod_eq_of_lt ‹_›
  · rw [show i + 1 = n by omega, Nat.mod_self]

end QF
