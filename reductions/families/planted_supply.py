"""The facility location of `planted-face-down`, in fewer moves for the same number of choices.

A third of the receivers have four places and not two, so fewer receivers must deny each suit. Both
a choice of suits and its opposite are planted, so no count tells kept suits from buried ones.
"""

from __future__ import annotations

from collections import Counter
from random import Random

from qfcore import InputError
from reductions.core.parameters import Parameter
from reductions.families.family import Family, Made, Values
from reductions.families.images import refuse_long
from reductions.families.planted_face_down import facility_game

_PLACES = (2, 2, 4)
_HARDEST_DEGREE = 1.94


def most_moves(choosers: int) -> int:
    """The denials, the takes and the lay-downs, and a round for passes."""
    return 9 * choosers**2 // 4 - int(2 * choosers * _HARDEST_DEGREE) + 6 * choosers


def _filled(suits: list[int], receivers: int, random: Random) -> list[list[int]]:
    """Each receiver's fingers, when the suits in a random order fill the receivers in another."""
    kinds = len(_PLACES)
    queues = [random.sample(range(k, receivers, kinds), receivers // kinds) for k in range(kinds)]
    fingers = [suit for suit in random.sample(suits, len(suits)) for _ in range(3)]
    held: list[list[int]] = [[] for _ in range(receivers)]
    for turn in range(receivers):
        held[queues[turn % kinds].pop()] = [fingers.pop() for _ in range(_PLACES[turn % kinds])]
    return held


def make(random: Random, *, choosers: int, degree: float) -> Made:
    receivers, suits = 9 * choosers // 8, range(2 * choosers)
    kept = [2 * chooser + random.randrange(2) for chooser in range(choosers)]
    held, other = (_filled([suit ^ flip for suit in kept], receivers, random) for flip in (0, 1))
    allowed = [{*one, *two} for one, two in zip(held, other, strict=True)]
    takers = Counter(suit for each in allowed for suit in each)
    while takers.total() < degree * len(suits):
        suit = min(suits, key=lambda each: (takers[each], random.random()))
        receiver = min(
            (each for each in range(receivers) if suit not in allowed[each]),
            key=lambda each: (len(allowed[each]) ** 2 / len(held[each]), random.random()),
        )
        allowed[receiver].add(suit)
        takers[suit] += 1
    return facility_game(kept, held, list(map(sorted, allowed)), random)


def _settle(values: Values) -> Values:
    choosers = values["choosers"]
    if choosers % 8:
        raise InputError(f"choosers is a multiple of 8, not {choosers}")
    refuse_long(2 * choosers * (choosers - 10))
    return values


FAMILY = Family(
    name="planted-supply",
    summary="choosers bury one suit of two, and the rest must fit receivers of two sizes",
    parameters=(
        Parameter("choosers", int, 24, "how many sets go face-down, a multiple of 8", least=16),
        Parameter(
            "degree", float, _HARDEST_DEGREE, "how many receivers may hold a suit", least=1, most=4
        ),
    ),
    make=make,
    settle=_settle,
)
