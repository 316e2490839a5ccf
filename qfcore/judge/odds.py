"""What a shuffled deck makes likely, given that all that was said is true."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from random import Random
from typing import TYPE_CHECKING

from qfcore.base.errors import Deadline, InputError, Undecided
from qfcore.base.files import Path
from qfcore.base.showing import drawn, written
from qfcore.flow.bounds import Cell
from qfcore.game.certificate import Witness
from qfcore.game.claims import Ledger
from qfcore.game.game import Game
from qfcore.judge.counting import tally, whole_frame
from qfcore.judge.prefixes import legal_prefix
from qfcore.judge.state import state
from qfcore.judge.tally.by_hands import ByHands
from qfcore.named.frame import Fit, Frame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_HAND = 1000


@dataclass(frozen=True, repr=False)
class Odds:
    """`chances[row][column][k]` is the chance that `players[row]` holds k of `suits[column]`."""

    at: int
    players: list[str]
    suits: list[str]
    chances: list[list[list[Fraction]]]

    def plot(self, path: Path | None = None) -> Figure:
        """The chances as a heat map, saved if a path is given."""
        return drawn(self, path)

    def __str__(self) -> str:
        return written(self)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return written(self, "html")


def odds(game: Game, at: int | None = None, *, timeout: float | None = None) -> Odds:
    """The exact chances of what each player holds after move `at`, of each named suit.

    Where one hand could have laid down either of two sets, each is taken to be as likely. Raises
    `NoState` if no deal fits, and `Undecided` if the game is too large.
    """
    deadline = Deadline(timeout)
    frame = _honest_frame(game, at, deadline)
    game, ledger, counter = frame.game, Ledger(frame.rules), tally(frame, deadline, shuffled=True)
    weights = _less_sets(counter) if isinstance(counter, ByHands) else counter.by_cell()
    if not (total := weights[0, 0].total()):
        raise _no_deal(frame, deadline)
    for step in frame.record:
        ledger.apply(step)

    def chances(cell: Cell) -> list[Fraction]:
        started = (now - ledger.change(*cell) for now in range(game.rules.hand + 1))
        return [Fraction(weights[cell][count], total) for count in started]

    table = [[chances((p, s)) for s in range(len(game.suits))] for p in range(frame.size)]
    return Odds(len(game.record), list(game.players), list(game.suits), table)


def _less_sets(counter: ByHands) -> dict[Cell, Counter[int]]:
    """For each cell, the weight of each starting count less the set that went face-down from it."""
    frame, weights = counter.frame, defaultdict[Cell, Counter[int]](Counter)
    scale = lcm(*(len(hand.namings) for hands in counter.hands for hand in hands))
    for player, hand, weight in counter.by_hand():
        for naming in hand.namings:
            for suit in range(len(frame.game.suits) or 1):
                count = hand.counts.get(suit, 0) - frame.rules.hand * (suit in naming.values())
                weights[player, suit][count] += weight * scale // len(hand.namings)
    return weights


def random_deal(
    game: Game, at: int | None = None, *, seed: int | None = None, timeout: float | None = None
) -> Witness:
    """A deal that fits the first `at` moves, drawn as `odds` weighs them."""
    deadline = Deadline(timeout)
    frame = _honest_frame(game, at, deadline)
    found = tally(frame, deadline, shuffled=True).draw(Random(seed))
    if found is None:
        raise _no_deal(frame, deadline)
    return frame.witness(found if isinstance(found, Fit) else Fit(found))


def _honest_frame(game: Game, at: int | None, deadline: Deadline) -> Frame:
    if game.rules.hand > _MOST_HAND:
        raise Undecided(f"odds are worked out for hands of up to {_MOST_HAND:,} fingers")
    return whole_frame(legal_prefix(game, at, deadline).with_rules(lies=0))


def _no_deal(frame: Frame, deadline: Deadline) -> InputError:
    try:
        state(frame.game, len(frame.record), timeout=deadline.remaining())
    except InputError as error:
        error.cause = f"odds take every answer to be true, and then {error.cause}"
        return error
    raise AssertionError("a deal fits, and none was counted")
