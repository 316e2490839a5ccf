"""Small 3-dimensional matchings: (triples,)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    names = "abc"[: random.randint(2, 3)]
    planted = [random.sample(names, len(names)) for _ in range(3)]
    rows = [list(row) for row in zip(*planted, strict=True)]
    if random.random() < 0.7:
        rows.append([random.choice(names), random.choice(names), rows[0][2]])
        rows[0][2] = rows[1][2]
    rows += [random.choices(names, k=3) for _ in range(random.randint(0, 2))]
    random.shuffle(rows)
    return (tuple(map(tuple, rows)),)


def corner_cases() -> Iterator[Fields]:
    yield from (([],), (["aaa"],), (["abc", "abc"],), (["aaa", "aab"],))
    yield ([("Mary Ann", "a:b", "|"), ("#1", "a%3Ab", 'x,"')],)


def shrink(rows: Sequence[Sequence[str]]) -> Iterator[Fields]:
    for fewer in without_each(rows):
        yield (fewer,)
    for gone in rows:
        yield ([row for row in rows if all(map(str.__ne__, row, gone))],)
