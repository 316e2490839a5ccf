"""Small 3-partitions: (sizes,)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from random import Random

from reductions.small import Fields
from reductions.solvers.three_partition import solve


def generate(random: Random) -> Fields:
    """Most no instances have the right total, so that counting alone does not settle them."""
    bins, total = random.choice((2, 2, 2, 3)), random.randint(6, 13)
    wanted = random.random() < 0.5
    for _ in range(20):
        cuts = [0, *sorted(random.sample(range(1, bins * total), 3 * bins - 1)), bins * total]
        sizes = [high - low for low, high in pairwise(cuts)]
        if max(sizes) <= total - 2 and (solve(sizes, None) is not None) == wanted:
            break
    return (sizes,)


def corner_cases() -> Iterator[Fields]:
    cases = [(), (1, 2, 3), (0, 0, 0), (1,) * 6, (1, 1, 1, 1, 1, 2), (0, 0, 2, 0, 1, 1)]
    # The last splits evenly, but only into groups of two and four.
    for sizes in [*cases, (1, 1, 1, 1, 1, 7), (1, 1, 1, 1, 2, 2), (1, 1, 1, 1, 1, 3)]:
        yield (sizes,)


def shrink(sizes: Sequence[int]) -> Iterator[Fields]:
    places = range(len(sizes))
    for gone in combinations(places, 3):
        yield (tuple(sizes[at] for at in places if at not in gone),)
    # Lowering as many sizes as there are triples keeps the sum of a triple whole.
    for many in dict.fromkeys((len(sizes), len(sizes) // 3, 1)):
        for lowered in combinations([at for at in places if sizes[at] > 1], many or 1):
            yield (tuple(sizes[at] - (at in lowered) for at in places),)
    if list(sizes) != sorted(sizes):
        yield (tuple(sorted(sizes)),)
