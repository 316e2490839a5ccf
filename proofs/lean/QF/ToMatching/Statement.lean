import QF.Statements
namespace QF

def Graph.edges (G : Graph) : Nat :=
  sum G.left fun i => sum G.right fun j => if G.edge i j then 1 else 0

/-- Part 2: the named game reduces to bipartite perfect matching, under any rules. -/
def Theorem4Part2 (reduce : Game → Graph) : Prop :=
  ∀ g : Game, g.Legal → g.rules.lies = 0 → (∀ p, .hide p ∉ g.moves) →
    let (G, H, n) := (reduce g, g.rules.hand, g.players)
    (G.HasPerfectMatching ↔ g.Consistent) ∧
    G.left ≤ H * n * (n + 1) ∧ G.right ≤ H * n * (n + 1) ∧ G.edges ≤ H * (2 * H + 1) * n ^ 2

end QF
