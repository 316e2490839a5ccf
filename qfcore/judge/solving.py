"""One door to both solvers: whether some steps fit a deal, and where they first stop fitting."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from qfcore.base.errors import Deadline
from qfcore.flow.bounds import Cell
from qfcore.game.claims import AT_LEAST, AT_MOST
from qfcore.game.moves import LAY, OPEN
from qfcore.named.decision import Conflict, deal_or_conflict
from qfcore.named.frame import Fit, Frame

Progress = Callable[[int, int], None]
"""Told the first and the last move that may still be the first contradiction."""


def attempt(frame: Frame, deadline: Deadline) -> Fit | Conflict | None:
    """A fit if there is one. If not, a game without hidden choices says why."""
    if frame.has_choices:
        from qfcore.hidden.solver import solve_hidden

        return solve_hidden(frame, deadline)
    found = deal_or_conflict(frame, deadline)
    return found if isinstance(found, Conflict) else Fit(found.deal())


def fit(frame: Frame, deadline: Deadline) -> Fit | None:
    found = attempt(frame, deadline)
    return found if isinstance(found, Fit) else None


def supposing(frame: Frame, cell: Cell, holds: int, *, at_least: bool) -> Frame:
    """The same steps, and then the claim that a player holds at least, or at most, so many."""
    record = frame.record.prefix(len(frame.record))
    record.append(AT_LEAST if at_least else AT_MOST, holds, *cell)
    return replace(frame, record=record)


@dataclass(frozen=True)
class Failure:
    """`frame` ends with the first impossible statement, and `before` fits all the others."""

    frame: Frame
    before: Fit
    conflict: Conflict | None

    @property
    def move(self) -> int:
        return len(self.frame.record)

    @property
    def speaker(self) -> int:
        kind, actor, target, _ = self.frame.record[-1]
        return actor if kind == OPEN else target


def first_failure(
    frame: Frame, conflict: Conflict | None, deadline: Deadline, progress: Progress | None = None
) -> Failure:
    """Where steps that are known not to fit first go wrong."""
    good, bad, before = 0, len(frame.record), None
    conflict_at, probes = bad, 0
    while True:
        if conflict:
            bad = min(bad, conflict.last_step + 1)
        if bad - good == 1:
            break
        if progress:
            progress(good + 1, bad)
        # The last step that a conflict cites is usually the first bad one, so try just before it.
        guessing = probes == 0 or (conflict is not None and probes % 2 == 0)
        length = bad - 1 if guessing else (good + bad) // 2
        probes += 1
        found = attempt(frame.prefix(length), deadline)
        if isinstance(found, Fit):
            good, before = length, found
        else:
            bad, conflict, conflict_at = length, found, length
    before = before or fit(frame.prefix(0), deadline)
    assert before is not None
    failing = frame.prefix(bad)
    if frame.rules.asker_holds and failing.record.kinds[-1] != LAY:
        question = failing.edited(kinds={bad - 1: OPEN})
        found = attempt(question, deadline)
        if not isinstance(found, Fit):
            return Failure(question, before, found)
        before = found
    if conflict_at != bad or (conflict is None and not failing.has_choices):
        found = attempt(failing, deadline)
        conflict = found if isinstance(found, Conflict) else None
    return Failure(failing, before, conflict)
