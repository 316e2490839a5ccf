"""How far a search may go, and the progress that it shows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from qfcore.base.errors import NEVER, Deadline, InputError

Progress = Callable[[int], object]
"""Called now and then with the number of positions examined since the last call."""


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The most `positions` and `megabytes` that a search may hold. With `depth`, it looks that
    many moves ahead and does not try to solve the whole game."""

    positions: int = 500_000
    megabytes: int = 400
    depth: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if (type(value) is not int or value < 1) and (name, value) != ("depth", None):
                raise InputError(f"the limit on {name} is a whole number from 1, not {value!r}")


class OverLimit(Exception):
    """The positions do not fit the limits."""


@dataclass(frozen=True)
class Budget:
    limits: Limits
    deadline: Deadline = NEVER
    progress: Progress | None = None

    def begin(self, stage: str, positions: int | None = None) -> None:
        """Tell a progress bar that has a `begin` what it counts from now on, and up to what."""
        if begin := getattr(self.progress, "begin", None):
            begin(stage, positions)

    def spend(self, examined: int, positions: int, size: int) -> None:
        """Record work done, which leaves this many positions and bytes held."""
        if self.progress:
            self.progress(examined)
        self.deadline.check()
        if positions > self.limits.positions:
            raise OverLimit(f"the limit of {self.limits.positions:,} positions was reached")
        if size > self.limits.megabytes * 10**6:
            raise OverLimit(f"the limit of {self.limits.megabytes:,} MB was reached")
