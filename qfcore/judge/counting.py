"""Counting and listing the deals that remain, for small games."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from qfcore.base.errors import Deadline, Undecided
from qfcore.game.certificate import Witness
from qfcore.game.game import Game
from qfcore.judge.prefixes import legal_prefix
from qfcore.judge.tally.by_hands import ByHands
from qfcore.named.cell_bounds import collect
from qfcore.named.frame import Frame

if TYPE_CHECKING:
    from qfcore.judge.tally.by_suits import BySuits

MOST_PLAYERS = 200
# A smaller table is counted before NumPy has loaded.
_FEWEST_FINGERS_FOR_ARRAYS = 21


def whole_frame(game: Game) -> Frame:
    frame = Frame.of(game)
    if len(game.players) > min(MOST_PLAYERS, frame.size):
        raise Undecided("there are too many players to count the deals")
    return frame


def tally(frame: Frame, deadline: Deadline, *, shuffled: bool) -> ByHands | BySuits:
    """The quicker of the two ways to add up this game's deals."""
    if frame.size * frame.rules.hand >= _FEWEST_FINGERS_FOR_ARRAYS and not frame.has_choices:
        from qfcore.judge.tally.by_suits import BySuits

        found = collect(frame)
        if not found.empty and (table := BySuits(found.bounds, deadline, shuffled=shuffled)).fits:
            return table
    return ByHands(frame, deadline, shuffled=shuffled)


def count_deals(game: Game, at: int | None = None, *, timeout: float | None = None) -> int:
    """How many starting deals fit the first `at` moves. Unnamed suits count as distinct.

    A shuffle does not make them equally likely: see `odds`. Raises `Undecided` if it is too large.
    """
    deadline = Deadline(timeout)
    return tally(whole_frame(legal_prefix(game, at, deadline)), deadline, shuffled=False).total()


def deals(game: Game, at: int | None = None, *, timeout: float | None = None) -> Iterator[Witness]:
    """Each deal that `count_deals` counts, with one choice of hidden suits and lies that fits."""
    deadline = Deadline(timeout)
    frame = whole_frame(legal_prefix(game, at, deadline))
    return map(frame.witness, ByHands(frame, deadline, shuffled=False).deals())
