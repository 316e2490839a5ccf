"""Small graphs, about half of which have a Hamiltonian cycle: (vertices, edges)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from reductions.small import Fields, colorings


def random_graph(random: Random, vertices: int, sparsest: float, densest: float) -> Fields:
    density, pairs = random.uniform(sparsest, densest), combinations(range(1, vertices + 1), 2)
    return (vertices, tuple(pair for pair in pairs if random.random() < density))


def generate(random: Random) -> Fields:
    return random_graph(random, random.randint(3, 6), 0.5, 0.9)


def corner_cases() -> Iterator[Fields]:
    yield from ((0, ()), (1, ()), (1, ((1, 1),)), (2, ((1, 2),)), (3, ((1, 1), (1, 2), (3, 3))))
    yield (3, ((1, 2), (1, 3), (2, 2), (2, 3)))
    # Two triangles: every vertex has two neighbours, and there is no one cycle.
    yield (6, ((1, 2), (1, 3), (2, 3), (4, 5), (4, 6), (5, 6)))


def shrink(vertices: int, edges: Sequence[tuple[int, int]]) -> Iterator[Fields]:
    return (fields[:2] for fields in colorings.shrink(vertices, edges, 1))
