"""Every consistent move from a batch of positions, and where it leads.

A position of N players has O(N^2) moves, and each takes O(N 2^N) steps to tighten.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from qfcore.game.legality import next_turn, public_winner
from qfcore.game.moves import LAY, NO, YES
from qfcore.game.rules import Rules
from qfcore.strategy.positions import Array, Positions


class Question(NamedTuple):
    target: int
    suit: int


@dataclass(frozen=True)
class Successors:
    """The mover's choices in order of position, and their outcomes.

    A choice is a question to `target`, or a lay-down if that is 0. The target picks between
    outcomes `first` and `second`, which are the same where she has no say. After an outcome,
    `seat` has won if `won`, and otherwise moves next.
    """

    position: Array
    target: Array
    suit: Array
    first: Array
    second: Array
    kind: Array
    won: Array
    seat: Array
    after: Positions
    """Seen from `seat`. Its bounds are true but may be loose."""


def successors(
    positions: Positions, rules: Rules, question: Question | None, *, merge_suits: bool = True
) -> Successors:
    """An open `question` is the only choice. `merge_suits` plays just one of suits alike."""
    playable = _playable_suits(positions, rules, merge_suits and question is None)
    if question:
        playable[np.arange(positions.seats) != question.suit] = False
    position, suit = np.nonzero(playable.T)
    asked, each = positions.take(position), np.arange(len(position))
    if rules.asker_holds:
        asked.low[suit, 0, each] = np.maximum(asked.low[suit, 0, each], 1)
        asked.tighten()

    low, high = asked.low[suit, :, each], asked.high[suit, :, each]
    can_deny, can_give = (low == 0) & (asked.fingers.T > 0), high > 0
    can_deny[:, 0] = False
    can_give[:, 0] = (high[:, 0] == rules.hand) & (rules.ending != "deduction")
    possible = can_deny | can_give
    if question:
        possible[:, np.arange(positions.seats) != question.target] = False
    row, target = np.nonzero(possible)
    denied, given = can_deny[row, target], can_give[row, target]

    outcomes = 1 + (denied & given)
    second = np.cumsum(outcomes) - 1
    first = second - outcomes + 1
    choice = np.repeat(np.arange(len(row)), outcomes)
    kind = np.where(target[choice] == 0, LAY, YES)
    kind[first[denied]] = NO

    after = asked.take(row[choice])
    _apply(after, kind, target[choice], suit[row[choice]])
    won, seat = _public_outcomes(after, rules, kind, target[choice])
    if rules.ending == "deduction":
        after.tighten()
        won = (after.low == after.high).all(axis=(0, 1)) | (after.low[:, 0] == rules.hand).any(0)
        seat[won] = 0
    after = after.seen_from(seat)
    return Successors(position[row], target, suit[row], first, second, kind, won, seat, after)


def _playable_suits(positions: Positions, rules: Rules, merge_suits: bool) -> Array:
    playable: Array = positions.high[:, 0] >= (1 if rules.asker_holds else 0)
    if merge_suits:
        codes = positions.suit_codes()
        for suit in range(1, positions.seats):
            playable[suit] &= (codes[:suit] != codes[suit]).all(axis=0)
    return playable


def _apply(after: Positions, kind: Array, target: Array, suit: Array) -> None:
    (no,), (yes,), (lay,) = (np.nonzero(kind == each) for each in (NO, YES, LAY))
    after.high[suit[no], target[no], no] = 0

    giver, taker = (suit[yes], target[yes], yes), (suit[yes], 0, yes)
    after.low[giver] = np.maximum(after.low[giver] - 1, 0)
    after.high[giver] -= 1
    after.low[taker] += 1
    after.high[taker] = np.minimum(after.high[taker] + 1, after.hand)
    after.fingers[target[yes], yes] -= 1
    after.fingers[0, yes] += 1

    after.low[suit[lay], :, lay] = after.high[suit[lay], :, lay] = 0
    after.fingers[0, lay] -= after.hand


def _public_outcomes(
    after: Positions, rules: Rules, kind: Array, target: Array
) -> tuple[Array, Array]:
    """Asks the table once for each distinct public situation."""
    situation = (after.finger_codes() * after.seats + target) * (LAY + 1) + kind
    distinct, which = np.unique(situation, return_inverse=True)
    sample = np.empty(len(distinct), dtype=np.intp)
    sample[which] = np.arange(len(which))
    cases = np.vstack([kind[sample], target[sample], after.fingers[:, sample]]).T.tolist()
    won, seat = np.array([public_outcome(rules, *case) for case in cases]).T
    return won.astype(bool)[which], seat[which]


@lru_cache(maxsize=2**14)
def public_outcome(rules: Rules, kind: int, target: int, *fingers: int) -> tuple[bool, int]:
    winner = public_winner(rules, kind, target, fingers.__getitem__)
    if winner is not None:
        return True, winner
    return False, next_turn(rules, len(fingers), kind, 0, fingers.__getitem__)


def fewest_moves_to_end(positions: Positions, rules: Rules) -> Array:
    """For each position, a number of moves before which nobody can win, even with all helping."""
    if rules.ending == "deduction":
        return np.ones(len(positions), dtype=int)
    fingers = positions.fingers.astype(np.int16)
    short_of_a_set = rules.hand - positions.high.max(axis=0)
    # Only a "no" or an emptied hand takes a player out of the way of the turn.
    waiting = (np.cumsum(fingers > 0, axis=0) - (fingers > 0)) * rules.ask_again
    ways = [fingers] if rules.ending == "empty-hand" else []
    for sets in range(1, int(fingers.max()) // rules.hand + 2):
        received = np.maximum(short_of_a_set, sets * rules.hand - fingers)
        given = fingers + received - sets * rules.hand
        ways.append(waiting + received + given + sets)
    by_seat = np.where(fingers > 0, np.minimum.reduce(ways), np.iinfo(np.int16).max)
    return by_seat.min(axis=0)  # type: ignore[no-any-return]
