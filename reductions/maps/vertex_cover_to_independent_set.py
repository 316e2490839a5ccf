"""Vertex cover to independent set: a set is a cover just if the other vertices are independent."""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.problems.independent_set import IndependentSet
from reductions.problems.vertex_cover import VertexCover


def construct(graph: VertexCover) -> Built:
    image = IndependentSet(graph.vertices, graph.edges, max(0, graph.vertices - graph.size))
    return image, graph.others, graph.others


REDUCTION = Reduction(
    source="vertex-cover",
    target="independent-set",
    construct=construct,
    size={"vertices": "vertices", "edges": "edges", "size": "vertices"},
    exact=("vertices", "edges"),
    summary="the same graph: the vertices outside a cover have no edge among them",
)
