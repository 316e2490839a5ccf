"""Small graphs to colour: (vertices, edges, colors)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    vertices, density = random.randint(2, 5), random.uniform(0.4, 1)
    pairs = combinations(range(1, vertices + 1), 2)
    edges = tuple(pair for pair in pairs if random.random() < density)
    return (vertices, edges, random.choice((2, 2, 3)))


def corner_cases() -> Iterator[Fields]:
    yield from ((0, (), 0), (0, (), 2), (1, (), 0), (2, (), 1))
    yield from ((1, ((1, 1),), 2), (2, ((1, 2),), 1), (2, ((1, 2),), 4))


def shrink(vertices: int, edges: Sequence[tuple[int, int]], colors: int) -> Iterator[Fields]:
    for gone in range(1, vertices + 1):
        kept = (edge for edge in edges if gone not in edge)
        fewer = tuple((one - (one > gone), other - (other > gone)) for one, other in kept)
        yield (vertices - 1, fewer, colors)
    for fewer in without_each(edges):
        yield (vertices, fewer, colors)
    if colors > 1:
        yield (vertices, edges, colors - 1)
