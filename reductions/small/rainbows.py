"""Small graphs with coloured edges: (edges,)."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from reductions.small import Fields, triples


def generate(random: Random) -> Fields:
    names = "abc"[: random.randint(2, 3)]
    colors = ("red", "green", "blue", "grey")[: len(names) + random.randint(0, 1)]
    pairs = list(zip(names, random.sample(names, len(names)), strict=True))
    pairs += [(random.choice(names), random.choice(names)) for _ in range(random.randint(0, 3))]
    random.shuffle(pairs)
    return (tuple((*pair, random.choice(colors)) for pair in pairs),)


def corner_cases() -> Iterator[Fields]:
    yield from (([],), (["aaa"],))
    yield ([("a", "a", "red"), ("a", "b", "blue")],)
    yield ([("a", "a", "red"), ("b", "b", "red")],)
    yield ([("spare1", "spare2", color) for color in ("red", "green", "blue")],)


shrink = triples.shrink
