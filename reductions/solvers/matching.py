"""Augmenting paths, after Pothen and Fan. O(nm).

A matching is largest exactly if no path augments it (Berge). networkx's matchings recurse, so long
paths overflow the stack, and they cannot time out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from qfcore.base.errors import Deadline
from reductions.solvers import SAMPLES

Pair = tuple[str, str]


def solve(
    lefts: Sequence[str], rights: Sequence[str], edges: Sequence[Pair], timeout: float | None
) -> list[Pair] | None:
    deadline = Deadline(timeout)
    deadline.check()
    if len(lefts) != len(rights):
        return None
    neighbours: dict[str, list[str]] = {vertex: [] for vertex in lefts}
    for left, right in edges:
        neighbours[left].append(right)
    owner: dict[str, str] = {}
    unmatched = list(lefts)
    while unmatched:
        visited: set[str] = set()
        still = [v for v in unmatched if not _augment(v, neighbours, owner, visited, deadline)]
        if len(still) == len(unmatched):
            return None
        unmatched = still
        for around in neighbours.values():
            around.reverse()
    partner = {left: right for right, left in owner.items()}
    return [(left, partner[left]) for left in lefts]


def _augment(
    start: str,
    neighbours: dict[str, list[str]],
    owner: dict[str, str],
    visited: set[str],
    deadline: Deadline,
) -> bool:
    path: list[tuple[str, Iterator[str]]] = []
    steps: list[str] = []
    vertex = start
    while True:
        deadline.check()
        path.append((vertex, iter(neighbours[vertex])))
        free = next((right for right in neighbours[vertex] if right not in owner), None)
        if free is not None:
            owner.update(zip([*steps, free], (left for left, _ in path), strict=True))
            return True
        while (step := next((each for each in path[-1][1] if each not in visited), None)) is None:
            path.pop()
            if not path:
                return False
            steps.pop()
        visited.add(step)
        steps.append(step)
        vertex = owner[step]


def sample(
    lefts: Sequence[str], rights: Sequence[str], edges: Sequence[Pair], random: Random
) -> Iterator[list[Pair]]:
    for _ in range(SAMPLES):
        order = tuple(random.sample(lefts, len(lefts)))
        shuffled = tuple(random.sample(edges, len(edges)))
        if (pairs := solve(order, rights, shuffled, None)) is not None:
            yield sorted(pairs, key=lambda pair: lefts.index(pair[0]))
