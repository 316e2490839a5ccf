"""3-partition to X3C: an element per position, and a set per triple with the right sum."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, product
from math import comb, prod

from reductions.core.reduction import Reduction
from reductions.problems import x3c
from reductions.problems.exact_cover import ExactCover
from reductions.problems.three_partition import ThreePartition, Triple, fitting_sizes, positions


def _triples(instance: ThreePartition) -> list[tuple[int, ...]]:
    places = positions(instance)
    return sorted(
        tuple(sorted(chain(*picks)))
        for kind in fitting_sizes(instance)
        for picks in product(*(combinations(places[size], n) for size, n in Counter(kind).items()))
    )


def _count_sets(instance: ThreePartition) -> dict[str, int]:
    copies = Counter(instance.sizes)
    sets = 0
    for kind in fitting_sizes(instance):
        sets += prod(comb(copies[size], kind.count(size)) for size in set(kind))
        if sets > x3c.PROBLEM.limits["sets"]:
            # It will be refused, so the rest need not be counted.
            return {}
    return {"sets": sets}


def image(instance: ThreePartition) -> ExactCover:
    names = tuple(f"item{position}" for position in range(1, len(instance.sizes) + 1))
    return ExactCover(names, tuple(tuple(names[at - 1] for at in t) for t in _triples(instance)))


def forward(instance: ThreePartition, triples: Sequence[Triple]) -> list[int]:
    number = {triple: number for number, triple in enumerate(_triples(instance), 1)}
    return sorted(number[tuple(sorted(triple))] for triple in triples)


def backward(instance: ThreePartition, numbers: Sequence[int]) -> list[tuple[int, ...]]:
    triples = _triples(instance)
    return [triples[number - 1] for number in sorted(numbers)]


REDUCTION = Reduction(
    source="3-partition",
    target="x3c",
    image=image,
    forward=forward,
    backward=backward,
    size={"elements": "items", "sets": "items**3/6"},
    exact=("elements",),
    estimate=_count_sets,
    summary="a set for each triple of positions whose sizes have the right sum",
)
