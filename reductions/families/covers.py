"""What the X3C families share."""

from __future__ import annotations

from collections.abc import Iterable

from qfcore import InputError
from reductions.core.parameters import Parameter
from reductions.families.family import Values
from reductions.families.images import SHUFFLE, refuse_long
from reductions.problems.exact_cover import ExactCover

SHAPE = (
    Parameter("elements", int, 30, "how many elements, a multiple of 3", least=3),
    Parameter("ratio", float, 1.5, "sets per element", most=10**6),
    SHUFFLE,
)


def set_count(elements: int, ratio: float) -> int:
    return int(elements * ratio + 0.5)


def settle_shape(values: Values) -> Values:
    elements = values["elements"]
    if elements % 3:
        raise InputError(f"elements is a multiple of 3, not {elements}")
    sets = set_count(elements, values["ratio"])
    refuse_long((elements + sets - 3) ** 2 // 2)
    return values


def cover_of(elements: int, sets: Iterable[Iterable[int]]) -> ExactCover:
    names = tuple(f"e{element + 1}" for element in range(elements))
    return ExactCover(names, tuple(tuple(names[i] for i in sorted(each)) for each in sets))
