"""What the toolkit needs to know about a decision problem."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

Instance = TypeVar("Instance")
Solution = TypeVar("Solution")


class InvalidSolution(ValueError):
    """A claimed solution that is malformed or does not solve its instance."""


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[Instance, Solution]):
    """A problem, with the means to make, solve, check and store its instances."""

    name: str
    generate: Callable[[Random], Instance]
    solve: Callable[..., Solution | None]
    check: Callable[[Instance, Solution], None]
    measure: Callable[[Instance], Mapping[str, int]]
    parse: Callable[..., Instance]
    format: Callable[[Instance], str]
    to_json: Callable[[Solution], Any]
