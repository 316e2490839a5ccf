"""Independent set to vertex cover: a set is independent just if the other vertices are a cover."""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.problems.common.graphs import SizedGraph
from reductions.problems.vertex_cover import VertexCover


def construct(graph: SizedGraph) -> Built:
    if graph.size > graph.vertices:
        return VertexCover(2, ((1, 2),), 0), lambda _: None, lambda _: None
    cover = VertexCover(graph.vertices, graph.edges, graph.vertices - graph.size)
    return cover, graph.others, graph.others


REDUCTION = Reduction(
    source="independent-set",
    target="vertex-cover",
    construct=construct,
    size={"vertices": "vertices + 2", "edges": "edges + 1", "size": "vertices"},
    summary="the same graph: the vertices outside an independent set touch every edge",
)
