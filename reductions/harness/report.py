"""What the harness found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from qfcore.base.showing import written


@dataclass(frozen=True, kw_only=True)
class Failure:
    """`check` is image, text, answer, forward, backward, size, or coverage.

    `instance` is the shrunk counterexample and `text` its file. A coverage failure has neither.
    """

    check: str
    reason: str
    instance: Any = None
    text: str = ""


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """`yes` and `no` count the instances that passed."""

    name: str
    yes: int
    no: int
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    failure: Failure | None = None

    @property
    def passed(self) -> bool:
        return self.failure is None

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        if self.failure is None:
            lines = [f"{self.name}: passed on {self.yes} YES and {self.no} NO instances"]
            lines += (f"  checked: {each}" for each in self.checked)
        else:
            lines = [f"{self.name}: FAILED: {self.failure.reason}"]
        lines += (f"  not checked: {each}" for each in self.unchecked)
        if self.failure and self.failure.text:
            lines += ["", self.failure.text.rstrip("\n")]
        return "\n".join(lines)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return written(self, "html")


class HarnessFailure(AssertionError):
    """Raised by `check_reduction`."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report
