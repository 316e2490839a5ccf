"""Clique to vertex cover, after Karp: a clique is an independent set of the complement."""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.maps import independent_set_to_vertex_cover
from reductions.problems.clique import Clique
from reductions.problems.independent_set import IndependentSet


def construct(graph: Clique) -> Built:
    complement = IndependentSet(graph.vertices, tuple(graph.non_edges()), graph.size)
    return independent_set_to_vertex_cover.construct(complement)


REDUCTION = Reduction(
    source="clique",
    target="vertex-cover",
    construct=construct,
    size={"vertices": "vertices + 2", "edges": "vertices**2/2 + 1", "size": "vertices"},
    summary="the vertices outside a clique touch every edge of the complement",
)
