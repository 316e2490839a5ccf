"""SAT to clique, after Karp. Quadratic time.

Two literals are joined if they are in different clauses and can both be true. So a clique as large
as the number of clauses has a literal of each clause, and all of them can be made true.
"""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.gadgets.conflicts import Occurrences
from reductions.problems.clique import Clique
from reductions.problems.common.graphs import Graph
from reductions.problems.sat import Formula


def construct(formula: Formula) -> Built:
    found = Occurrences(formula)
    compatible = Graph(len(found.literal), tuple(found.conflicts())).non_edges()
    graph = Clique(len(found.literal), tuple(compatible), len(formula.clauses))
    return graph, found.one_true_a_clause, found.making_true


REDUCTION = Reduction(
    source="sat",
    target="clique",
    construct=construct,
    size={"vertices": "literals", "edges": "literals**2/2", "size": "clauses"},
    exact=("vertices", "size"),
    summary="a vertex per literal of a clause, joined to those that it can be chosen with",
)
