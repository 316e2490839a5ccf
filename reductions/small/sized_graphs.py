"""Small graphs with a number of vertices to choose: (vertices, edges, size)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from reductions.small import Fields, plain_graphs


def generate(random: Random) -> Fields:
    vertices, edges = plain_graphs.random_graph(random, random.randint(2, 6), 0.2, 0.8)
    return (vertices, edges, random.randint(1, vertices // 2 + 1))


def corner_cases() -> Iterator[Fields]:
    for vertices, edges in plain_graphs.corner_cases():
        for size in sorted({0, 1, vertices, vertices + 1}):
            yield (vertices, edges, size)


def shrink(vertices: int, edges: Sequence[tuple[int, int]], size: int) -> Iterator[Fields]:
    for smaller in [*plain_graphs.shrink(vertices, edges), (vertices, edges)]:
        for lower in sorted({size, max(0, size - 1)}):
            yield (*smaller, lower)
