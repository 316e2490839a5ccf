"""Checking the shape of instances and solutions, and reading solutions that are lists."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from qfcore.base.errors import InputError, Undecided
from reductions.core.problem import InvalidSolution
from reductions.formats.text import NOTHING, integers, numbered_lines

Item = TypeVar("Item")

SAMPLES = 6
"""How many solutions a problem's `sample` looks for."""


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


def without_each(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """The sequence less one item, in every way."""
    for index in range(len(items)):
        yield (*items[:index], *items[index + 1 :])


def parse_claim(text: str, parse_plain: Callable[[str], Any]) -> Any:
    """A solution in JSON or plain text, alone or as `qf solve` prints it. None stands for no."""
    if not text.strip():
        raise InputError("it is empty: there is no solution in it")
    if text.lstrip()[0] in "[{":
        return _from_json(text)
    if headline := re.match(r"\s*(yes|no|undecided)(:.*)?$", text, re.MULTILINE):
        if headline[1] == "undecided":
            raise Undecided("the solver gave no answer")
        if headline[1] == "no":
            return None
        text = "\n" * headline[0].count("\n") + text[headline.end() :]
    return parse_plain(text)


def _from_json(text: str) -> Any:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(f"the JSON is damaged or cut short ({error})", line=line) from None
    if isinstance(data, dict) and data.get("answer") == "invalid":
        raise InvalidSolution("it is the report of a solution that was refused")
    if isinstance(data, dict) and data.get("answer") == "undecided":
        raise Undecided("the solver gave no answer")
    return data.get("solution", data) if isinstance(data, dict) else data


def number_rows(text: str) -> list[list[int]]:
    lines = numbered_lines(re.sub(r"#.*", "", text).replace(",", " ").replace(NOTHING, ""))
    return [integers(line, number) for number, line in lines]


def parse_numbers(instance: object, text: str) -> Any:
    return parse_claim(text, lambda plain: [each for row in number_rows(plain) for each in row])
