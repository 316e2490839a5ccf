import QF.Library.Sums
/-! # Graphs whose vertices have names

A `Graph` numbers its vertices. Here they are listed by name, and numbered by their positions. -/
namespace QF.ToMatching
variable {V : Type} [Inhabited V] {left right : List V} {joined : V → V → Bool}

def graphOn (left right : List V) (joined : V → V → Bool) : Graph :=
  ⟨left.length, right.length, fun i j => joined (left.getD i default) (right.getD j default)⟩

/-- The sum of `f` over a list of vertices. -/
def total (vertices : List V) (f : V → Nat) : Nat := (vertices.map f).sum

/-- Only edges have weight. -/
def OnEdges (joined : V → V → Bool) (m : V → V → Nat) : Prop :=
  ∀ v w, joined v w = false → m v w = 0

theorem total_eq_sum (vertices : List V) (f : V → Nat) :
    total vertices f = sum vertices.length fun i => f (vertices.getD i default) := sum_map ..

theorem getD_mem {i : Nat} (hi : i < left.length) : left.getD i default ∈ left := by simp [hi]

theorem edges_graphOn : (graphOn left right joined).edges =
    total left fun v => total right fun w => if joined v w then 1 else 0 := by
  simp only [total_eq_sum]; rfl

variable [DecidableEq V]

theorem idxOf_getD (distinct : left.Nodup) {i : Nat} (hi : i < left.length) :
    left.idxOf (left.getD i default) = i := by
  simpa [hi] using distinct.idxOf_getElem i hi

theorem exists_position {v : V} (hv : v ∈ left) : ∃ i < left.length, left.getD i default = v :=
  have hi := List.idxOf_lt_length_of_mem hv
  ⟨_, hi, by simp [hi]⟩

/-- A perfect matching, told by the names of the vertices. -/
theorem hasPerfectMatching_graphOn (distinctLeft : left.Nodup) (distinctRight : right.Nodup) :
    (graphOn left right joined).HasPerfectMatching ↔ ∃ m, OnEdges joined m ∧
      (∀ v ∈ left, total right (m v) = 1) ∧ ∀ w ∈ right, total left (m · w) = 1 := by
  simp only [Graph.HasPerfectMatching, graphOn, total_eq_sum]
  constructor
  · intro ⟨matched, edges, rows, columns⟩
    let m v w := if joined v w then matched (left.idxOf v) (right.idxOf w) else 0
    have same : ∀ i < left.length, ∀ j < right.length,
        m (left.getD i default) (right.getD j default) = matched i j := fun i hi j hj => by
      simp only [m, idxOf_getD distinctLeft hi, idxOf_getD distinctRight hj]
      split
      · rfl
      · have := mt (edges i hi j hj) ‹_›; omega
    refine ⟨m, fun v w apart => by simp [m, apart], fun v hv => ?_, fun w hw => ?_⟩
    · obtain ⟨i, hi, rfl⟩ := exists_position hv
      exact (sum_congr (same i hi)).trans (rows i hi)
    · obtain ⟨j, hj, rfl⟩ := exists_position hw
      exact (sum_congr fun i hi => same i hi j hj).trans (columns j hj)
  · intro ⟨m, edges, rows, columns⟩
    refine ⟨fun i j => m (left.getD i default) (right.getD j default), fun i _ j _ positive => ?_,
      fun i hi => rows _ (getD_mem hi), fun j hj => columns _ (getD_mem hj)⟩
    exact Bool.of_not_eq_false fun apart => Nat.ne_of_gt positive (edges _ _ apart)

end QF.ToMatching
