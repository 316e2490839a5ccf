"""Small instances of each problem, on which the harness tries a reduction.

A file here gives `generate`, `corner_cases` and `shrink`. They work on an instance's *fields*, the
arguments of its type, and so import no problem.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import starmap
from random import Random
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item")
Fields = tuple[Any, ...]


class SmallInstances(Protocol):
    @property
    def generate(self) -> Callable[[Random], Fields]: ...
    @property
    def corner_cases(self) -> Callable[[], Iterable[Fields]]: ...
    @property
    def shrink(self) -> Callable[..., Iterable[Fields]]: ...


def small_instances(kind: Any, source: SmallInstances) -> dict[str, Any]:
    """Those three arguments of a `Problem` whose instances are of the dataclass `kind`."""
    names = [each.name for each in fields(kind) if each.compare]
    return {
        "generate": lambda random: kind(*source.generate(random)),
        "corner_cases": lambda: starmap(kind, source.corner_cases()),
        "shrink": lambda instance: starmap(
            kind, source.shrink(*(getattr(instance, name) for name in names))
        ),
    }


def without_each(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """The sequence less one item, in every way."""
    for index in range(len(items)):
        yield (*items[:index], *items[index + 1 :])
