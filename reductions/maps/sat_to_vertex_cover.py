"""SAT to vertex cover, after Garey and Johnson, for clauses of any width.

A variable is an edge between its two literals, and a clause is a clique with a vertex for each of
its own. The size just allows one end of each such edge, and all but one vertex of each clique. The
vertex left out is joined to its literal, which must then be in the cover: those are the true ones.
The time is linear, but for the cliques.
"""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.gadgets.conflicts import Occurrences
from reductions.problems.sat import Formula
from reductions.problems.vertex_cover import VertexCover


def construct(formula: Formula) -> Built:
    if () in formula.clauses:
        return VertexCover(2, ((1, 2),), 0), lambda _: None, lambda _: None
    found, variables = Occurrences(formula), range(1, formula.variables + 1)
    literals = [literal for x in variables for literal in (x, -x)]
    vertex = {literal: i for i, literal in enumerate(literals, len(found.literal) + 1)}
    edges = [(vertex[x], vertex[-x]) for x in variables]
    edges += found.within_clauses()
    edges += [(occurrence, vertex[literal]) for occurrence, literal in found.literal.items()]
    size = formula.variables + len(found.literal) - len(formula.clauses)
    graph = VertexCover(len(found.literal) + len(vertex), tuple(edges), size)

    def forward(assignment: list[int]) -> list[int]:
        false = [vertex[-literal] for literal in assignment]
        return graph.others(false + found.one_true_a_clause(assignment))

    def backward(cover: list[int]) -> list[int]:
        chosen = set(cover)
        return [x if vertex[x] in chosen else -x for x in variables]

    return graph, forward, backward


REDUCTION = Reduction(
    source="sat",
    target="vertex-cover",
    construct=construct,
    size={
        "vertices": "2*variables + literals + 2",
        "edges": "variables + literals + literals**2/2 + 1",
        "size": "variables + literals",
    },
    estimate=lambda formula: {
        "edges": formula.variables + sum(len(c) * (len(c) + 1) // 2 for c in formula.clauses)
    },
    summary="an edge per variable, and a clique per clause that may leave out one true literal",
)
