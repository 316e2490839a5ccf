"""DSATUR (Brélaz) with backtracking, once the vertices of low degree are peeled off.

It finds a colouring if there is one. Exponential at worst; O(m log n) if it never backtracks.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random

from qfcore.base.errors import Deadline
from reductions.solvers import SAMPLES
from reductions.solvers.agenda import Agenda

Edges = Sequence[tuple[int, int]]


def solve(vertices: int, edges: Edges, colors: int, timeout: float | None) -> list[int] | None:
    deadline = Deadline(timeout)
    deadline.check()
    if (vertices and not colors) or any(one == other for one, other in edges):
        return None
    neighbours: dict[int, set[int]] = defaultdict(set)
    for one, other in edges:
        neighbours[one].add(other)
        neighbours[other].add(one)
    # A vertex with fewer neighbours than colours can wait: a colour will be left for it.
    degree = {vertex: len(around) for vertex, around in neighbours.items()}
    waiting = [vertex for vertex in degree if degree[vertex] < colors]
    for vertex in waiting:
        for other in neighbours[vertex]:
            degree[other] -= 1
            if degree[other] == colors - 1:
                waiting.append(other)
    core = neighbours.keys() - waiting
    color = _search({each: neighbours[each] & core for each in core}, colors, deadline)
    if color is None:
        return None
    for vertex in reversed(waiting):
        taken = {color.get(other) for other in neighbours[vertex]}
        color[vertex] = next(each for each in count(1) if each not in taken)
    return [color.get(vertex, 1) for vertex in range(1, vertices + 1)]


def _search(
    neighbours: Mapping[int, set[int]], colors: int, deadline: Deadline
) -> dict[int, int] | None:
    """Backtracking in DSATUR order: next is the vertex that sees the most colours."""
    seen: dict[int, Counter[int]] = {vertex: Counter() for vertex in neighbours}
    blank, color = set(neighbours), dict[int, int]()
    trail: list[tuple[int, list[int], int]] = []
    agenda = Agenda(blank, lambda each: (-len(seen[each]), -len(neighbours[each]), each))
    used = 0
    while blank:
        deadline.check()
        vertex = agenda.first()
        if not seen[vertex]:
            # A new component: no choice made so far can matter to it.
            trail, used = [], 0
        untried = [each for each in range(min(colors, used + 1), 0, -1) if each not in seen[vertex]]
        while not untried:
            if not trail:
                return None
            vertex, untried, used = trail.pop()
            blank.add(vertex)
            agenda.changed.update(neighbours[vertex], [vertex])
            for other in neighbours[vertex]:
                seen[other][color[vertex]] -= 1
                if not seen[other][color[vertex]]:
                    del seen[other][color[vertex]]
        color[vertex] = untried.pop()
        trail.append((vertex, untried, used))
        used = max(used, color[vertex])
        blank.remove(vertex)
        agenda.changed.update(neighbours[vertex])
        for other in neighbours[vertex]:
            seen[other][color[vertex]] += 1
    return color


def sample(vertices: int, edges: Edges, colors: int, random: Random) -> Iterator[list[int]]:
    for _ in range(SAMPLES):
        place = random.sample(range(1, vertices + 1), vertices)
        moved = tuple((place[one - 1], place[other - 1]) for one, other in edges)
        if (found := solve(vertices, moved, colors, None)) is not None:
            renamed = random.sample(range(1, colors + 1), max(found, default=0))
            yield [renamed[found[vertex - 1] - 1] for vertex in place]
