"""Clique, in DIMACS or as an edge list. A solution is a list of vertices."""

from __future__ import annotations

from itertools import combinations
from random import Random

from qfcore.base.errors import Deadline
from reductions.core.problem import InvalidSolution
from reductions.problems.common.graphs import SizedGraph, as_vertices, sized_problem
from reductions.solvers.independent_set import clique


class Clique(SizedGraph):
    """Choose at least `size` of the vertices 1 to `vertices`, with an edge between every two."""


def check(graph: Clique, solution: list[int]) -> None:
    chosen, edges = sorted(as_vertices(graph, solution)), set(graph.edges)
    if len(chosen) < graph.size:
        raise InvalidSolution(f"it has {len(chosen)} of the {graph.size} vertices that are needed")
    for one, other in combinations(chosen, 2):
        if (one, other) not in edges:
            raise InvalidSolution(f"there is no edge {one}-{other}")


def search(graph: Clique, deadline: Deadline, random: Random | None) -> list[int] | None:
    return clique(graph.vertices, graph.edges, graph.size, deadline, random)


PROBLEM = sized_problem(
    Clique, search, name="clique", summary="choose K vertices that are all joined", check=check
)
