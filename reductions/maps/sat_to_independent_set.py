"""SAT to independent set, by the complement of Karp's graph for clique. Quadratic time.

An independent set has at most one literal of a clause, so one as large as the number of clauses
has a literal of each. It has no literal together with its negation, so all can be made true.
"""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.gadgets.conflicts import Occurrences, count_conflicts
from reductions.problems.independent_set import IndependentSet
from reductions.problems.sat import Formula


def construct(formula: Formula) -> Built:
    found = Occurrences(formula)
    graph = IndependentSet(len(found.literal), tuple(found.conflicts()), len(formula.clauses))
    return graph, found.one_true_a_clause, found.making_true


REDUCTION = Reduction(
    source="sat",
    target="independent-set",
    construct=construct,
    size={"vertices": "literals", "edges": "literals**2/2", "size": "clauses"},
    exact=("vertices", "size"),
    estimate=lambda formula: {"edges": count_conflicts(formula)},
    summary="a vertex per literal of a clause, joined to those that it cannot be chosen with",
)
