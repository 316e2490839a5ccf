"""Small exact covers: (items, options, secondary)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    items, secondary = "abcd"[: random.randint(2, 4)], "xy"[: random.randint(0, 2)]
    names = items + secondary
    options = [
        tuple(random.sample(names, random.randint(1, min(3, len(names)))))
        for _ in range(random.randint(2, 7))
    ]
    if random.random() < 0.2:
        options += [("a", random.choice(names[1:])) for _ in range(5)]
    return (tuple(items), tuple(options), tuple(secondary))


def corner_cases() -> Iterator[Fields]:
    yield from (((), ()), (("a",), ()), (("a",), ((), ("a",))))
    yield ((), (("x",), ("x",)), ("x",))
    yield (("a", "A"), (("a", "#1"), ("#1", "A")), ("#1",))


def shrink(
    items: Sequence[str], options: Sequence[Sequence[str]], secondary: Sequence[str]
) -> Iterator[Fields]:
    for fewer in without_each(options):
        yield items, fewer, secondary
    for gone in (*items, *secondary):
        primary, others, *rows = (
            tuple(name for name in names if name != gone) for names in (items, secondary, *options)
        )
        yield primary, tuple(filter(None, rows)), others
