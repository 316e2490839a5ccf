"""Independent set to clique: the complement, less the vertices with loops, which are of no use."""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.problems.clique import Clique
from reductions.problems.independent_set import IndependentSet


def construct(graph: IndependentSet) -> Built:
    kept = graph.others(one for one, other in graph.edges if one == other)
    number = {vertex: i for i, vertex in enumerate(kept, 1)}
    edges = [(number[u], number[v]) for u, v in graph.non_edges() if u in number and v in number]
    return (
        Clique(len(kept), tuple(edges), graph.size),
        lambda chosen: [number[vertex] for vertex in chosen],
        lambda clique: [kept[i - 1] for i in clique],
    )


REDUCTION = Reduction(
    source="independent-set",
    target="clique",
    construct=construct,
    size={"vertices": "vertices", "edges": "vertices**2/2", "size": "size"},
    exact=("size",),
    summary="an independent set is a clique of the complement",
)
