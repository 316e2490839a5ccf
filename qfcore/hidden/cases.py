"""Refuting a game with few hidden choices by cases, with one counting argument in each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qfcore.base.errors import Deadline
from qfcore.game.certificate import Refutation, Split
from qfcore.game.claims import Ledger
from qfcore.game.moves import HIDDEN, NO, OPEN
from qfcore.named.decision import Conflict, deal_or_conflict
from qfcore.named.frame import Frame

_MOST_CASES = 500
_MOST_DEPTH = 40
_MOST_STEPS_READ = 2_000_000
_FEWEST_CASES = 12


class _TooLong(Exception):
    pass


def refute(
    frame: Frame, deadline: Deadline, cases: int | None = None, first: Sequence[int] = ()
) -> Refutation | None:
    """The refutation of an inconsistent game, or None if it takes more than so many cases.

    It splits on the face-down steps in `first` before any other.
    """
    affordable = max(_FEWEST_CASES, _MOST_STEPS_READ // max(1, len(frame.record)))
    allowed = cases or min(_MOST_CASES, affordable)

    def branch(case: Frame, lies: int, depth: int) -> Refutation:
        nonlocal allowed
        allowed -= 1
        if allowed < 0 or depth > _MOST_DEPTH:
            raise _TooLong
        found = deal_or_conflict(case, deadline)
        if isinstance(found, Conflict):
            said = [source.steps[-1] for source in found.cited if not source.is_lower]
            doubted = sorted(index for index in said if lies and case.record.kinds[index] == NO)
            unless = {
                index + 1: branch(case.edited(kinds={index: OPEN}), lies - 1, depth + 1)
                for index in doubted
            }
            return replace(found.argument(case), unless=unless)
        suits = case.record.suits
        last = len(suits) - 1 - suits[::-1].index(HIDDEN)
        move = max((move for move in first if suits[move] == HIDDEN), default=last)
        by_suit = {
            case.suit_name(suit): branch(case.edited(suits={move: suit}), lies, depth + 1)
            for suit in conceivable_suits(case, move)
        }
        return Split(move + 1, by_suit)

    try:
        return branch(frame, frame.rules.lies, 0)
    except _TooLong:
        return None


def conceivable_suits(frame: Frame, move: int) -> list[int]:
    """The suits that a face-down set could be, with one standing for all the unnamed."""
    if frame.rules.start_with_set:
        return list(range(min(frame.size, max(frame.record.suits) + 2)))
    ledger = Ledger(frame.rules)
    for step in frame.record.prefix(move):
        if step[0] != NO:
            ledger.apply(step)
    changes = ledger.changes.get(frame.record.targets[move], {})
    return sorted(suit for suit, change in changes.items() if change > 0)
