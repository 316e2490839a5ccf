"""Vertex cover, in DIMACS or as an edge list. A solution is a list of vertices."""

from __future__ import annotations

from random import Random

from qfcore.base.errors import Deadline
from reductions.core.problem import InvalidSolution
from reductions.problems.common.graphs import SizedGraph, as_vertices, sized_problem
from reductions.solvers.independent_set import independent_set


class VertexCover(SizedGraph):
    """Choose at most `size` of the vertices 1 to `vertices`, with an end of every edge."""


def check(graph: VertexCover, solution: list[int]) -> None:
    chosen = set(as_vertices(graph, solution))
    if len(chosen) > graph.size:
        raise InvalidSolution(f"it has {len(chosen)} vertices, and {graph.size} are allowed")
    for one, other in graph.edges:
        if one not in chosen and other not in chosen:
            raise InvalidSolution(f"neither end of edge {one}-{other} is chosen")


def search(graph: VertexCover, deadline: Deadline, random: Random | None) -> list[int] | None:
    """The vertices outside a cover are independent."""
    n = graph.vertices
    outside = independent_set(n, graph.edges, n - graph.size, deadline, random)
    return None if outside is None else graph.others(outside)


PROBLEM = sized_problem(
    VertexCover,
    search,
    name="vertex-cover",
    summary="choose K vertices that touch every edge",
    check=check,
)
