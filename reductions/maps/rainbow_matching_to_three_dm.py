"""Rainbow matching to 3-dimensional matching: spare pairs take up the colours left over.

With unequal sides or too few colours, the image's columns are unequal, so it is a no as well.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, islice

from reductions.core.reduction import Reduction
from reductions.problems.rainbow_matching import RainbowGraph
from reductions.problems.three_dm import Triples, columns


def image(graph: RainbowGraph) -> Triples:
    left, right, colors = columns(graph.edges)
    taken = {*left, *right}
    fresh = (name for number in count(1) if (name := f"spare{number}") not in taken)
    spares = islice(fresh, max(0, len(colors) - len(left)))
    return Triples((*graph.edges, *((name, name, color) for name in spares for color in colors)))


def forward(graph: RainbowGraph, numbers: Sequence[int]) -> list[int]:
    colors = columns(graph.edges)[2]
    used = {graph.edges[number - 1][2] for number in numbers}
    unused = (place for place, color in enumerate(colors, 1) if color not in used)
    spares = (len(graph.edges) + spare * len(colors) + place for spare, place in enumerate(unused))
    return [*sorted(numbers), *spares]


def backward(graph: RainbowGraph, numbers: Sequence[int]) -> list[int]:
    return sorted(number for number in numbers if number <= len(graph.edges))


REDUCTION = Reduction(
    source="rainbow-matching",
    target="3dm",
    image=image,
    forward=forward,
    backward=backward,
    size={
        "elements": "left + right + colors + 2*Max(0, colors - left)",
        "triples": "edges + colors*Max(0, colors - left)",
    },
    exact=("elements", "triples"),
    summary="an edge and its colour are a triple, and spare pairs take the unused colours",
)
