"""A face-down contradiction that only a count modulo three shows.

The receivers of `planted-face-down` form two camps, and each chooser has a suit of each. The suit
that she keeps gives its three unseen fingers to its own camp. So each camp gets a multiple of
three, but one has a place too few and the other a place too many.
"""

from __future__ import annotations

from random import Random

from reductions.core.parameters import Parameter
from reductions.families.dealing import deal_out, repeats
from reductions.families.family import Family, Made, Values
from reductions.families.images import refuse_long
from reductions.families.planted_face_down import facility_game, settled_choosers

_DEGREE = 4


def most_moves(choosers: int) -> int:
    """At the usual degree: the denials, the takes and the lay-downs, and a round for passes."""
    return 2 * choosers * (choosers - _DEGREE) + 5 * choosers


def make(random: Random, *, choosers: int, degree: int) -> Made:
    places, allowed = list[int](), list[list[int]]()
    for camp, odd_one in enumerate((2, 4)):
        places += [odd_one, *[3] * (choosers // 2 - 1)]
        suits = list(range(camp, 2 * choosers, 2))
        allowed += map(sorted, deal_out(suits * degree, 2 * degree, repeats, random))
    # No deal fits, so the one that is passed on gives only the size of each hand.
    kept, held = list(range(0, 2 * choosers, 2)), [[0] * count for count in places]
    made = facility_game(kept, held, allowed, random)
    return Made(made.game, "contradiction", "each camp gets a multiple of three fingers")


def _settle(values: Values) -> Values:
    choosers = settled_choosers(values)
    refuse_long(2 * choosers * (choosers - values["degree"]))
    return values


FAMILY = Family(
    name="uneven-camps",
    summary="buried suits leave each of two camps a multiple of three fingers, which cannot fit",
    parameters=(
        Parameter("choosers", int, 8, "how many sets go face-down, an even number", least=4),
        Parameter("degree", int, _DEGREE, "how many receivers may hold a suit", least=2, most=10),
    ),
    make=make,
    settle=_settle,
)
