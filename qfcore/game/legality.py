"""What everyone at the table can see: whose turn it is, hand sizes, and public endings."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from operator import eq

from qfcore.base import names
from qfcore.base.errors import IllegalMove
from qfcore.game.game import Game
from qfcore.game.moves import HIDDEN, LAY, NO, OPEN, YES
from qfcore.game.rules import Rules, refuse_variant
from qfcore.game.seats import Seats

Fingers = Callable[[int], int]
"""The number of fingers that each seat holds after a move."""


def next_turn(rules: Rules, seats: int, kind: int, actor: int, fingers: Fingers) -> int:
    """Who is on turn after a move by `actor`."""
    if kind in (LAY, OPEN) or (kind == YES and rules.ask_again):
        return actor
    seat = (actor + 1) % seats
    while fingers(seat) <= 0 and seat != actor:
        seat = (seat + 1) % seats
    return seat


def public_winner(rules: Rules, kind: int, target: int, fingers: Fingers) -> int | None:
    """Who wins by running out of fingers with this move, provided that it is consistent."""
    can_win = kind == LAY or (kind == YES and rules.ending == "empty-hand")
    return target if can_win and fingers(target) == 0 else None


class Table:
    """The public side of a game in progress."""

    def __init__(self, players: Seats, rules: Rules) -> None:
        refuse_variant(rules)
        self.players = players
        self.rules = rules
        self.turn = 0
        self.winner: int | None = None
        self.question_open = False
        self._seats = len(players)
        self._fingers: dict[int, int] = {}
        self._somebody_empty = False

    def copy(self) -> Table:
        table = copy(self)
        table._fingers = dict(self._fingers)
        return table

    def fingers(self, seat: int) -> int:
        return self._fingers.get(seat, self.rules.hand)

    def objection(self, kind: int, actor: int, target: int, suit: int) -> str | None:
        """Why a move is illegal now, with the likely mend; None if it is legal."""
        rules, name = self.rules, self.players
        if self.winner is not None:
            mend = "; 'ending: lay-down' plays on after a last finger is given away"
            return f"the game is over: {name[self.winner]} has run out of fingers and won" + (
                mend if rules.ending == "empty-hand" else ""
            )
        if self.question_open:
            return "the question before this move has no answer; only the last may be open"
        if kind == LAY and rules.ending == "deduction":
            return "nobody lays down under 'ending: deduction'; 'ending: lay-down' allows it"
        if suit == HIDDEN and not rules.face_down:
            return "a lay-down must name its suit; 'face-down: yes' allows one that does not"
        if kind != LAY and actor == target:
            return f"{name[actor]} asks {name[actor]}; a question goes to another player"
        if self._somebody_empty and self.fingers(actor) <= 0:
            return f"{name[actor]} has no fingers left and cannot move"
        if rules.turns == "seated" and actor != self.turn:
            return (
                f"{name[actor]} moves out of turn: it is {name[self.turn]}'s turn; check the seat "
                f"order, 'ask-again: {'no' if rules.ask_again else 'yes'}', or use 'turns: free'"
            )
        if self._somebody_empty and self.fingers(target) <= 0:
            return f"{name[target]} has no fingers left and cannot be asked"
        if suit >= self._seats:
            return f"{self._seats} players have only {self._seats} suits, and all have names"
        return None

    def play(self, kind: int, actor: int, target: int) -> None:
        """Make a legal move."""
        if kind in (YES, LAY):
            if kind == YES:
                self._fingers[actor] = self.fingers(actor) + 1
            self._fingers[target] = self.fingers(target) - (1 if kind == YES else self.rules.hand)
            self._somebody_empty |= self._fingers[target] <= 0
            self.winner = public_winner(self.rules, kind, target, self.fingers)
        self.question_open = kind == OPEN
        self.turn = next_turn(self.rules, self._seats, kind, actor, self.fingers)

    def play_denials(self, actors: list[int], targets: list[int]) -> bool:
        """Make a run of "no" moves among seated players at once, if all are plainly legal."""
        if self._somebody_empty or self.question_open:
            return False
        seated = self.rules.turns == "seated"
        if seated and actors != _rotation(self.turn, self._seats, len(actors)):
            return False
        if any(map(eq, actors, targets)):
            return False
        self.play(NO, actors[-1], targets[-1])
        return True


def _rotation(first: int, seats: int, length: int) -> list[int]:
    order = list(range(first, min(seats, first + length)))
    rounds, rest = divmod(length - len(order), seats)
    return order + (list(range(seats)) * rounds if rounds else []) + list(range(rest))


@dataclass(frozen=True)
class Replay:
    """The first `legal` moves are legal and leave `table`. `error` is about the next one."""

    legal: int
    table: Table
    error: IllegalMove | None


def replay(game: Game) -> Replay:
    """Follow a game up to its first illegal move."""
    table, record = Table(game.players, game.rules), game.record
    all_known = not game.origin.strangers and len(game.suits) <= len(game.players)
    denials = re.finditer(b"%c{6,20000}" % NO, record.kinds) if all_known else ()
    runs = [run.span() for run in denials]
    done = 0
    for start, stop in [*runs, (len(record), len(record))]:
        for index in range(done, start):
            if cause := _objection(game, table, index):
                line = game.origin.line(index + 1)
                error = IllegalMove(f"move {index + 1}: {cause}", game.origin.file, line)
                return Replay(index, table, error)
            table.play(*record[index][:3])
        actors, targets = record.actors[start:stop], record.targets[start:stop]
        done = stop if actors and table.play_denials(actors, targets) else start
    return Replay(len(record), table, None)


def _objection(game: Game, table: Table, index: int) -> str | None:
    kind, actor, target, suit = game.record[index]
    seats = len(game.players)
    if actor >= seats or target >= seats:
        cause = game.players.describe_unknown(game.player_name(actor if actor >= seats else target))
        return cause if cause.endswith("?") else f"{cause} (list every name in 'players:')"
    objection = table.objection(kind, actor, target, suit)
    if objection and suit >= seats and objection != table.objection(kind, actor, target, 0):
        near = names.nearest(game.suits[suit], game.suits[:seats])
        mend = f"did you mean {near!r}?" if near else "is a player missing from 'players:'?"
        return f"{game.suits[suit]!r} is one suit too many: {objection}; {mend}"
    return objection
