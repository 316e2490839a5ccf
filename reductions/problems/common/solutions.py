"""Checking the shape of instances and solutions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from qfcore import InputError
from reductions.core.problem import InvalidSolution


def of_type(kind: type) -> Callable[[object], None]:
    def validate(instance: object) -> None:
        if not isinstance(instance, kind):
            raise InputError(f"expected a {kind.__name__}, not {type(instance).__name__}")

    return validate


def as_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple | set | frozenset):
        raise InvalidSolution(f"expected a list of {what}, not {type(value).__name__}")
    return list(value)


def as_numbers(value: object, what: str, most: int) -> list[int]:
    """A list of numbers from 1 to `most`. `what` names one of them."""
    numbers = as_list(value, f"{what} numbers")
    for number in numbers:
        if type(number) is not int or not 1 <= number <= most:
            raise InvalidSolution(f"there is no {what} {number!r}: they run from 1 to {most}")
    return numbers


def require_once(what: str, used: Iterable[Hashable], needed: Iterable[Hashable] = ()) -> None:
    """Nothing is used twice, and all that is needed is used."""
    counts = Counter(used)
    for thing, count in counts.items():
        if count > 1:
            raise InvalidSolution(f"{what} {thing!r} is used {count} times")
    for thing in needed:
        if thing not in counts:
            raise InvalidSolution(f"{what} {thing!r} is left out")
