"""One pigeon more than there are holes: unsatisfiable, and exponential for resolution."""

from __future__ import annotations

from itertools import combinations
from math import comb
from random import Random

from reductions.core.parameters import Parameter
from reductions.families.family import Family, Made, Values
from reductions.families.formulas import scrambled
from reductions.families.images import SAT_IMAGE, reduced, refuse_long_formula


def make(random: Random, *, holes: int, to: str, shuffle: bool) -> Made:
    pigeons = [range(1 + pigeon * holes, 1 + (pigeon + 1) * holes) for pigeon in range(holes + 1)]
    apart = [
        (-first[hole], -second[hole])
        for first, second in combinations(pigeons, 2)
        for hole in range(holes)
    ]
    formula = scrambled(holes * (holes + 1), [*pigeons, *apart], random)
    reason = f"its formula has {holes + 1} pigeons, and holes for {holes}"
    return reduced("sat", formula, random, to=to, shuffle=shuffle, refuted_by=reason)


def _settle(values: Values) -> Values:
    refuse_long_formula(values["holes"] * comb(values["holes"] + 1, 2), 2)
    return values


FAMILY = Family(
    name="pigeonhole",
    summary="the pigeonhole formula: always a contradiction",
    parameters=(Parameter("holes", int, 4, "how many holes", least=1), *SAT_IMAGE),
    make=make,
    settle=_settle,
)
