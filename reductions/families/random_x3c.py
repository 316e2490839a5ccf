"""Exact cover by 3-sets, each set drawn uniformly."""

from __future__ import annotations

from random import Random

from reductions.families.covers import SHAPE, cover_of, set_count, settle_shape
from reductions.families.family import Family, Made
from reductions.families.images import reduced


def make(random: Random, *, elements: int, ratio: float, shuffle: bool) -> Made:
    sets = [random.sample(range(elements), 3) for _ in range(set_count(elements, ratio))]
    return reduced("x3c", cover_of(elements, sets), random, to="face-down-game", shuffle=shuffle)


FAMILY = Family(
    name="random-x3c",
    summary="exact cover by random 3-sets; the answer is not known",
    parameters=SHAPE,
    make=make,
    settle=settle_shape,
)
