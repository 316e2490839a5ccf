"""Branch and bound for an independent set, after Tomita's search for cliques. Exponential at worst.

An independent set has at most one vertex of a clique. So the candidates are covered with cliques,
greedily, and only a vertex beyond the first k - 1 of those can be needed to reach size k.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from qfcore.base.errors import Deadline
from reductions.core.problem import refuse_excess

Edges = Iterable[tuple[int, int]]
_LIMITS = {"vertices": 30_000}


def independent_set(
    vertices: int, edges: Edges, size: int, deadline: Deadline, random: Random | None
) -> list[int] | None:
    """At least `size` vertices with no edge among them. A vertex with a loop is never one."""
    neighbours = _neighbours(vertices, edges, without_looped=True)
    chosen = [] if random else _take_leaves(neighbours)
    order = _order(neighbours, random, sign=1)
    found = _search(_masks(neighbours, order), size - len(chosen), deadline)
    return None if found is None else sorted(chosen + [order[i] for i in found])


def clique(
    vertices: int, edges: Edges, size: int, deadline: Deadline, random: Random | None
) -> list[int] | None:
    """An independent set of the complement, among the vertices that have enough neighbours."""
    neighbours = _neighbours(vertices, edges, without_looped=False)
    waiting = list(neighbours)
    while waiting:
        if (vertex := waiting.pop()) in neighbours and len(neighbours[vertex]) < size - 1:
            waiting += _remove(neighbours, vertex)
    order = _order(neighbours, random, sign=-1)
    everything = (1 << len(order)) - 1
    apart = [everything ^ mask ^ (1 << i) for i, mask in enumerate(_masks(neighbours, order))]
    found = _search(apart, size, deadline)
    return None if found is None else sorted(order[i] for i in found)


def _neighbours(vertices: int, edges: Edges, *, without_looped: bool) -> dict[int, set[int]]:
    neighbours: dict[int, set[int]] = {vertex: set() for vertex in range(1, vertices + 1)}
    for one, other in edges:
        neighbours[one].add(other)
        neighbours[other].add(one)
    for vertex in [vertex for vertex, near in neighbours.items() if vertex in near]:
        neighbours[vertex].remove(vertex)
        if without_looped:
            _remove(neighbours, vertex)
    return neighbours


def _remove(neighbours: dict[int, set[int]], vertex: int) -> set[int]:
    for other in neighbours[vertex]:
        neighbours[other].remove(vertex)
    return neighbours.pop(vertex)


def _take_leaves(neighbours: dict[int, set[int]]) -> list[int]:
    """A vertex with one neighbour or none is in some largest independent set."""
    chosen, waiting = [], list(neighbours)
    while waiting:
        if (vertex := waiting.pop()) in neighbours and len(neighbours[vertex]) <= 1:
            chosen.append(vertex)
            for other in _remove(neighbours, vertex):
                waiting += _remove(neighbours, other)
    return chosen


def _order(neighbours: dict[int, set[int]], random: Random | None, *, sign: int) -> list[int]:
    refuse_excess("the direct solver would search", {"vertices": len(neighbours)}, _LIMITS)
    if random:
        return random.sample(list(neighbours), len(neighbours))
    return sorted(neighbours, key=lambda vertex: sign * len(neighbours[vertex]))


def _masks(neighbours: dict[int, set[int]], order: Sequence[int]) -> list[int]:
    place = {vertex: i for i, vertex in enumerate(order)}
    return [sum(1 << place[other] for other in neighbours[vertex]) for vertex in order]


def _search(near: Sequence[int], size: int, deadline: Deadline) -> list[int] | None:
    """Sets of vertices are bit masks. Each level has its candidates, and those left to try."""
    chosen: list[int] = []
    candidates = [(1 << len(near)) - 1]
    branches = [_beyond_cliques(near, candidates[0], size - 1)]
    while len(chosen) < size:
        deadline.check()
        if branches[-1]:
            chosen.append(vertex := branches[-1].pop())
            candidates[-1] &= ~(1 << vertex)
            candidates.append(candidates[-1] & ~near[vertex])
            branches.append(_beyond_cliques(near, candidates[-1], size - len(chosen) - 1))
        elif chosen:
            del chosen[-1], candidates[-1], branches[-1]
        else:
            return None
    return chosen


def _beyond_cliques(near: Sequence[int], uncovered: int, cliques: int) -> list[int]:
    beyond = []
    while uncovered:
        joinable, cliques = uncovered, cliques - 1
        while joinable:
            vertex = (joinable & -joinable).bit_length() - 1
            uncovered ^= 1 << vertex
            joinable &= near[vertex]
            if cliques < 0:
                beyond.append(vertex)
    return beyond
