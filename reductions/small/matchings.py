"""Small bipartite graphs: (left, right, edges)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    side = "12345"[: random.randint(2, 5)]
    edges = tuple(pair for pair in product(side, side) if random.random() < 0.5)
    return (side, side, edges)


def corner_cases() -> Iterator[Fields]:
    one, two, awkward = ("a",), ("a", "A"), ("for", "Mary Ann?", "#1")
    for left, right in (((), ()), (one, ()), (one, one), (one, two), (two, one), (two, two)):
        yield (left, right, tuple(product(left, right)))
    yield from ((one, one, ()), (two, two, ()))
    yield (two, two, tuple(product(two, two))[1:])
    yield (awkward, awkward, tuple(zip(awkward, awkward, strict=True)))


def shrink(
    left: Sequence[str], right: Sequence[str], edges: Sequence[tuple[str, str]]
) -> Iterator[Fields]:
    for rows, columns in product(without_each(left), without_each(right)):
        yield rows, columns, [edge for edge in edges if edge[0] in rows and edge[1] in columns]
    for fewer in without_each(edges):
        yield left, right, fewer
