"""One solver on one game, and how it went. Both travel between processes and machines."""

from __future__ import annotations

from dataclasses import dataclass

from reductions.families.parameters import Value

OURS = "qf"
DECIDED = ("consistent", "contradiction")
FAILED = ("crashed", "out-of-memory", "refused")
VERDICTS = (*DECIDED, "undecided", *FAILED)


@dataclass(frozen=True)
class Run:
    """`solver` is `qf`, a PySAT engine, or the command line of a program. `memory` is in MB."""

    family: str
    parameters: dict[str, Value]
    seed: int
    solver: str
    is_program: bool
    timeout: float
    memory: int


@dataclass(frozen=True)
class Outcome:
    """The size and the known answer are missing if the run failed before its game was made."""

    verdict: str
    seconds: float | None = None
    note: str = ""
    players: int | None = None
    moves: int | None = None
    answer: str = "unknown"
