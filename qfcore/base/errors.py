"""The two ways in which a call ends without an answer: bad input, and no time left."""

from __future__ import annotations

import time


class InputError(ValueError):
    """Input that cannot be used. It is never a verdict on the game."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        if self.file is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class IllegalMove(InputError):
    """A move that the rules forbid whatever the deal, such as one out of turn."""


class CannotWrite(InputError):
    """The disk refused a file. That says nothing of the input, and may pass."""


class Undecided(Exception):
    """The time or the search bound ran out before the answer was known."""


class Deadline:
    """A time limit that long loops poll. `Deadline()` never expires."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"a timeout is a number of seconds, 0 or more, not {seconds}")
        self._end = None if seconds is None else time.monotonic() + seconds

    def remaining(self) -> float | None:
        return None if self._end is None else max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        if self._end is not None and time.monotonic() >= self._end:
            raise Undecided("the time limit ran out")


NEVER = Deadline()
