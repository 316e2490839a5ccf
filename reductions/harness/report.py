"""What the harness found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from qfcore.base.showing import written


@dataclass(frozen=True, kw_only=True)
class Failure:
    """`check` is image, text, answer, forward, backward, size, or coverage.

    `instance` is the shrunk counterexample and `text` its file. A coverage failure has neither.
    For a wrong answer, `image_text` is the file of its image. If the instance is a NO, `cheat` is
    a solution of the image: for a game, the deal that the construction failed to rule out.
    """

    check: str
    reason: str
    instance: Any = None
    text: str = ""
    image_text: str = ""
    cheat: Any = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """`yes` and `no` count the instances that passed. A run that `timed_out` has not passed."""

    name: str
    yes: int
    no: int
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    failure: Failure | None = None
    timed_out: bool = False

    @property
    def passed(self) -> bool:
        return self.failure is None and not self.timed_out

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return written(self)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return written(self, "html")


class HarnessFailure(AssertionError):
    """Raised by `check_reduction`."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report
