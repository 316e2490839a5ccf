"""Small exact covers by 3-sets: (items, options)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    items = "abcdefghi"[: random.choice((6, 6, 9))]
    order = random.sample(items, len(items))
    sets = [order[start : start + 3] for start in range(0, len(items), 3)]
    if random.random() < 0.6:
        # A near miss: every element is still in some set.
        sets.append([sets[0][0], *random.sample(order[1:], 2)])
        sets[0][0] = order[-1]
    sets += [random.sample(items, 3) for _ in range(random.randint(0, 3))]
    random.shuffle(sets)
    return (tuple(items), tuple(tuple(sorted(each)) for each in sets))


def corner_cases() -> Iterator[Fields]:
    three = ("a", "b", "c")
    yield from (((), ()), (three, ()), (three, (three,)))
    yield (three, (three, three))
    yield ((*three, "d"), (three, ("b", "c", "d")))
    yield ((*three, "d", "e", "f"), (three,))
    awkward = ("a", "A", "for", "asks", "#1", "x?")
    yield (awkward, (awkward[:3], awkward[1:4], awkward[3:]))


def shrink(
    items: Sequence[str], options: Sequence[Sequence[str]], secondary: Sequence[str]
) -> Iterator[Fields]:
    for fewer in without_each(options):
        yield items, fewer, secondary
    used = {item for option in options for item in option}
    unused = [item for item in items if item not in used]
    for gone in map(set, [*options, *combinations(unused[:3], 3)]):
        yield [item for item in items if item not in gone], tuple(filter(gone.isdisjoint, options))
