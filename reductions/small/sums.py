"""Small lists of numbers with a sum to reach: (numbers, target)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    numbers = tuple(random.randint(1, 12) for _ in range(random.randint(1, 5)))
    return (numbers, random.randint(1, sum(numbers)))


def corner_cases() -> Iterator[Fields]:
    yield from (((), 0), ((), 1), ((0, 0), 0), ((3,), 0), ((3,), 6), ((2, 2, 2), 4), ((9, 1), 1))
    yield from (((10**12, 10**12 + 1), 10**12 + 1), ((10**12, 3), 10**12 + 1))


def shrink(numbers: Sequence[int], target: int) -> Iterator[Fields]:
    for number, fewer in zip(numbers, without_each(numbers), strict=True):
        yield from ((fewer, target), (fewer, max(0, target - number)))
    yield (tuple(number // 2 for number in numbers), target // 2)
