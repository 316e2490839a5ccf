"""What each step says about the starting deal: a bound on one cell per statement."""

from __future__ import annotations

from typing import NamedTuple

from qfcore.game.moves import HIDDEN, LAY, NO, OPEN, YES, Step
from qfcore.game.rules import Rules

TRUE_NO, FALSE_NO, AT_LEAST, AT_MOST = range(4, 8)
"""Kinds of step that only solvers make: a "no" taken to be true, or false; and the supposition
that the target now holds at least, or at most, `actor` fingers of the suit."""

QUESTIONS = (NO, YES, OPEN, TRUE_NO, FALSE_NO)


class Claim(NamedTuple):
    player: int
    suit: int
    is_lower: bool
    value: int


class Ledger:
    """Each cell's public change so far. A player holds her starting count plus this."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.changes: dict[int, dict[int, int]] = {}

    def change(self, player: int, suit: int) -> int:
        row = self.changes.get(player)
        return row.get(suit, 0) if row else 0

    def claims(self, step: Step) -> list[Claim]:
        """What a step claims, in the order in which it is said. A face-down set claims nothing."""
        kind, actor, target, suit = step
        said = []
        if self._rules.asker_holds and kind in QUESTIONS:
            said.append(Claim(actor, suit, True, 1 - self.change(actor, suit)))
        if kind != OPEN and suit != HIDDEN and (kind, actor) != (AT_LEAST, 0):
            is_lower = kind not in (NO, TRUE_NO, AT_MOST)
            if kind in (AT_LEAST, AT_MOST):
                holds = actor
            else:
                holds = self._rules.hand if kind == LAY else int(is_lower)
            said.append(Claim(target, suit, is_lower, holds - self.change(target, suit)))
        return said

    def apply(self, step: Step, sign: int = 1) -> list[int]:
        """Move the fingers of a step, or move them back. Gives the players whose hands changed."""
        kind, actor, target, suit = step
        if kind == YES:
            moved = [(actor, 1), (target, -1)]
        elif kind == LAY and suit != HIDDEN:
            moved = [(target, -self._rules.hand)]
        else:
            return []
        for player, amount in moved:
            row = self.changes.setdefault(player, {})
            row[suit] = row.get(suit, 0) + sign * amount
        return [player for player, _ in moved]
