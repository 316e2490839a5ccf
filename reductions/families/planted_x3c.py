"""Exact cover by 3-sets with a hidden cover.

All elements are in as many sets, give or take one. With uniform extra sets, the planted ones would
stand out by their rarer elements.
"""

from __future__ import annotations

from random import Random

from qfcore import InputError
from reductions.families.covers import SHAPE, cover_of, set_count, settle_shape
from reductions.families.dealing import deal_out, repeats
from reductions.families.family import Family, Made, Values
from reductions.families.images import reduced


def make(random: Random, *, elements: int, ratio: float, shuffle: bool) -> Made:
    everything = list(range(elements))
    cover = deal_out(everything, 3, repeats, random)
    rounds, rest = divmod(3 * (set_count(elements, ratio) - len(cover)), elements)
    decoys = deal_out(everything * rounds + random.sample(everything, rest), 3, repeats, random)
    sets = cover + decoys
    order = random.sample(range(len(sets)), len(sets))
    chosen = [number for number, index in enumerate(order, 1) if index < len(cover)]
    instance = cover_of(elements, [sets[index] for index in order])
    return reduced("x3c", instance, random, to="face-down-game", shuffle=shuffle, solution=chosen)


def _settle(values: Values) -> Values:
    if 3 * set_count(values["elements"], values["ratio"]) < values["elements"]:
        raise InputError("a cover needs a set for every three elements; raise ratio to 0.34")
    return settle_shape(values)


FAMILY = Family(
    name="planted-x3c",
    summary="exact cover by 3-sets, with a planted cover",
    parameters=SHAPE,
    make=make,
    settle=_settle,
)
