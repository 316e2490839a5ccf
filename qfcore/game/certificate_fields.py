"""Taking values of the right type out of a certificate's JSON, or saying what is wrong."""

from __future__ import annotations

from typing import Any, TypeVar

from qfcore.base.errors import InputError

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}

T = TypeVar("T")


def typed(kind: type[T], value: object, what: str) -> T:
    if type(value) is not kind:
        raise InputError(f"in a certificate, {what} must be {_KINDS[kind]}")
    return value


def optional(kind: type[T], data: dict[str, Any], name: str) -> T | None:
    return None if data.get(name) is None else typed(kind, data[name], repr(name))


def listed(kind: type[T], data: dict[str, Any], name: str) -> tuple[T, ...]:
    return tuple(
        typed(kind, item, f"each of {name!r}") for item in typed(list, data.get(name), name)
    )


def by_number(data: dict[str, Any], name: str) -> dict[int, Any]:
    items = typed(dict, data.get(name), repr(name)).items()
    if not all(isinstance(k, str) and k.isdecimal() and k == str(int(k[:20])) for k, _ in items):
        raise InputError(f"in a certificate, the keys of {name!r} must be whole numbers")
    return {int(move): value for move, value in items}


def one_of(data: dict[str, Any], name: str, *choices: str) -> Any:
    if data.get(name) not in choices:
        raise InputError(f"in a certificate, {name!r} must be one of {', '.join(choices)}")
    return data[name]
