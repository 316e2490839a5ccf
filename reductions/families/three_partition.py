"""3-partition, with sizes strictly between a quarter and a half of the sum of a triple."""

from __future__ import annotations

from random import Random

from qfcore import InputError
from reductions.core.parameters import Parameter
from reductions.families.family import Family, Made, Values
from reductions.families.images import SHUFFLE, reduced, refuse_long
from reductions.problems.three_partition import ThreePartition


def _allowed(target: int) -> range:
    return range(target // 4 + 1, (target + 1) // 2)


def _triple(target: int, random: Random) -> list[int]:
    allowed = _allowed(target)
    while True:
        pair = [random.choice(allowed), random.choice(allowed)]
        if target - sum(pair) in allowed:
            return [*pair, target - sum(pair)]


def _stir(sizes: list[int], allowed: range, random: Random) -> None:
    """Share out pairs of sizes anew. That keeps the total, and forgets the triples."""
    for _ in range(20 * len(sizes)):
        i, j = random.sample(range(len(sizes)), 2)
        both, size = sizes[i] + sizes[j], random.choice(allowed)
        if both - size in allowed:
            sizes[i], sizes[j] = size, both - size


def make(random: Random, *, items: int, target: int, planted: bool, shuffle: bool) -> Made:
    drawn = [size for _ in range(items // 3) for size in _triple(target, random)]
    if not planted:
        _stir(drawn, _allowed(target), random)
    # In order of size, and of chance among equals, the items no longer stand beside their triples.
    order = sorted(random.sample(range(items), items), key=drawn.__getitem__)
    triples: list[list[int]] = [[] for _ in range(items // 3)]
    for position, index in enumerate(order, 1):
        triples[index // 3].append(position)
    instance = ThreePartition(tuple(drawn[index] for index in order))
    solution = triples if planted else None
    return reduced(
        "3-partition", instance, random, to="lying-game", shuffle=shuffle, solution=solution
    )


def _settle(values: Values) -> Values:
    items, target = values["items"], values["target"]
    if items % 3:
        raise InputError(f"items is a multiple of 3, not {items}")
    allowed = _allowed(target)
    if not allowed or not 3 * allowed[0] <= target <= 3 * allowed[-1]:
        raise InputError(
            f"no three sizes between a quarter and a half of {target} add up to it; "
            "every target from 9 works"
        )
    refuse_long(items * items // 3)
    return values


FAMILY = Family(
    name="3-partition",
    summary="sizes to split into triples of equal sum, as a game with lies",
    parameters=(
        Parameter("items", int, 12, "how many sizes, a multiple of 3", least=3),
        Parameter("target", int, 60, "the sum of each triple", least=3, most=10**7),
        Parameter("planted", bool, True, "whether a solution is planted"),
        SHUFFLE,
    ),
    make=make,
    settle=_settle,
)
