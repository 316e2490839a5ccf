"""What each player can hold after a move, and why."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count, product
from typing import TYPE_CHECKING

from qfcore.base import names
from qfcore.base.errors import Deadline, InputError
from qfcore.base.files import Path
from qfcore.base.gc_pause import gc_paused
from qfcore.base.showing import drawn, written
from qfcore.flow.bounds import Cell
from qfcore.game.certificate import Refutation, Witness
from qfcore.game.game import Game, SuitNames
from qfcore.game.legality import replay
from qfcore.hidden.cases import refute
from qfcore.judge.prefixes import legal_prefix
from qfcore.judge.ranges import held_ranges
from qfcore.judge.solving import first_failure, fit, supposing
from qfcore.named.frame import Frame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_CELLS = 4_000_000
_MOST_LISTED = 10_000
THE_OTHERS = "the others"


class NoState(InputError):
    """No deal fits the moves, so nobody holds anything. `move` is the first contradiction."""

    move: int

    @staticmethod
    def at(game: Game, move: int) -> NoState:
        cause = f"move {move} is a contradiction, so no deal remains; the last state is at"
        error = NoState(f"{cause} {move - 1}", game.origin.file, game.origin.line(move))
        error.move = move
        return error


@dataclass(frozen=True, kw_only=True)
class Reason:
    """Why a player holds from `least` to `most` of a suit, with a witness that reaches each end."""

    least: int
    most: int
    least_witness: Witness
    most_witness: Witness
    _game: Game = field(repr=False)
    _cell: tuple[str, str] = field(repr=False)
    _beyond: tuple[Refutation | None, ...] = field(repr=False, compare=False)
    """Why she holds no fewer, and no more. None where that is plain, or has no short proof."""

    def __str__(self) -> str:
        return written(self)

    def _repr_html_(self) -> str:
        return written(self, "html")


@dataclass(frozen=True, repr=False)
class State:
    """`min[row][column]` and `max[row][column]` for `players[row]` and `suits[column]`.

    At a very large table one last row, "the others", stands for each unmentioned player.
    `unnamed[row]` is the range for each suit that nobody has named, if there is one.
    """

    game: Game
    players: list[str]
    suits: list[str]
    min: list[list[int]]
    max: list[list[int]]
    fingers: list[int]
    unnamed: list[tuple[int, int]]

    @property
    def at(self) -> int:
        return len(self.game.record)

    @property
    def unnamed_suits(self) -> int:
        return len(self.game.players) - len(self.suits)

    def why(self, player: str, suit: str, *, timeout: float | None = None) -> Reason:
        """The argument for each end of one range, and a deal that reaches it."""
        return why(self.game, player, suit, Deadline(timeout))

    def plot(self, path: Path | None = None) -> Figure:
        """The table as a picture, saved if a path is given."""
        return drawn(self, path)

    def __str__(self) -> str:
        return written(self)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return written(self, "html")


def state(game: Game, at: int | None = None, *, timeout: float | None = None) -> State:
    """The least and the most of each suit that each player can hold after move `at`.

    Raises `NoState` if those moves contradict each other, and `Undecided` at the timeout.
    """
    deadline = Deadline(timeout)
    if game.rules.variant:
        from qfcore.judge.variants.state import state as variant_state

        return variant_state(game, at, deadline)
    return _state(legal_prefix(game, at, deadline), None, None, deadline)


def corner(game: Game, rows: int, columns: int) -> State:
    """The state after legal moves, only to show: `min` and `max` stop at so many cells."""
    return state(game) if game.rules.variant else _state(game, rows, columns, Deadline())


@gc_paused()
def _state(
    game: Game, most_rows: int | None, most_columns: int | None, deadline: Deadline
) -> State:
    frame, seats, named = Frame.of(game, spare=1), len(game.players), len(game.suits)
    mentioned = {*frame.record.actors, *frame.record.targets}
    silent = _silent_row(frame)
    row_of = {frame.seats[row]: row for row in sorted(mentioned)}
    listed = range(seats) if seats <= _MOST_LISTED or len(row_of) == seats else list(row_of)
    players = [game.players[seat] for seat in listed]
    rows = [row_of.get(seat, silent) for seat in listed]
    table = replay(game).table
    fingers = [table.fingers(seat) for seat in listed]
    if len(rows) < seats:
        players, rows, fingers = (
            [*players, THE_OTHERS],
            [*rows, silent],
            [*fingers, game.rules.hand],
        )
    rows, columns = rows[:most_rows], range(named)[:most_columns]
    if len(rows) * len(columns) > MOST_CELLS:
        cause = (
            f"the table would have {len(rows) * named:,} cells, over the limit of {MOST_CELLS:,}"
        )
        raise InputError(f"{cause}; ask about an earlier move", game.origin.file)
    wanted = [*columns, named] if named < seats else columns
    found = held_ranges(frame, product(sorted(set(rows)), wanted), deadline)
    if found is None:
        raise _no_state(frame, deadline)
    least, most = [], []
    for row in rows:
        deadline.check()
        ranges = [found[row, suit] for suit in columns]
        least.append([low for low, _ in ranges])
        most.append([high for _, high in ranges])
    unnamed = [found[row, named] for row in rows] if named < seats else []
    return State(game, players, list(game.suits), least, most, fingers, unnamed)


def _silent_row(frame: Frame) -> int:
    mentioned = {*frame.record.actors, *frame.record.targets}
    return next(row for row in count() if row not in mentioned)


def _no_state(frame: Frame, deadline: Deadline) -> NoState:
    return NoState.at(frame.game, first_failure(frame, None, deadline).move)


def why(game: Game, player: str, suit: str, deadline: Deadline) -> Reason:
    frame, cell = _frame_and_cell(game, player, suit)
    found = held_ranges(frame, [cell], deadline)
    if found is None:
        raise _no_state(frame, deadline)
    least, most = found[cell]
    witnesses, beyond = [], []
    for end, step in ((least, -1), (most, 1)):
        further = supposing(frame, cell, end + step, at_least=step > 0)
        beyond.append(refute(further, deadline) if 0 <= end + step <= game.rules.hand else None)
        reaching = fit(supposing(frame, cell, end, at_least=step > 0), deadline)
        assert reaching is not None
        witnesses.append(frame.witness(reaching))
    return Reason(
        least=least,
        most=most,
        least_witness=witnesses[0],
        most_witness=witnesses[1],
        _game=game,
        _cell=(frame.player_name(cell[0]), frame.suit_name(cell[1])),
        _beyond=tuple(beyond),
    )


def _frame_and_cell(game: Game, player: str, suit: str) -> tuple[Frame, Cell]:
    column = SuitNames(game.suits).find(suit)
    if column is None:
        near = names.nearest(suit, game.suits)
        mend = f"; did you mean {near!r}?" if near else ""
        raise InputError(f"nobody has named the suit {suit!r} by this move{mend}")
    frame, seat = Frame.of(game, spare=1), game.players.seat(player)
    if seat not in frame.seats:
        seats = list(frame.seats)
        seats[_silent_row(frame)] = seat
        frame = Frame(game, frame.record, seats)
    return frame, (frame.seats.index(seat), column)
