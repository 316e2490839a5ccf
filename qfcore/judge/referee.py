"""A referee for a game in progress. It mends one deal from move to move."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from qfcore.base.errors import IllegalMove, InputError
from qfcore.game.game import Game, SuitNames, assemble, step_of
from qfcore.game.legality import Table, replay
from qfcore.game.moves import (
    ANSWER_OF_KIND,
    HIDDEN,
    LAY,
    NO,
    OPEN,
    YES,
    Ask,
    LayDown,
    Move,
    Step,
)
from qfcore.game.rules import Rules
from qfcore.game.seats import Seats
from qfcore.judge.check import check
from qfcore.judge.tracker import NamedTracker, Tracker

_MOST_PLAYERS_LISTED = 1000
_POSITIONS_KEPT = 200


@dataclass(frozen=True)
class Outcome:
    """Where the game stands after a move."""

    consistent: bool = True
    loser: str | None = None
    winner: str | None = None

    def __bool__(self) -> bool:
        return self.consistent


@dataclass(frozen=True)
class _Position:
    table: Table
    suits: SuitNames
    outcome: Outcome


def _position_after(game: Game) -> _Position:
    return _Position(replay(game).table, SuitNames(game.suits), Outcome())


class Referee:
    """Judges moves one at a time, and takes them back.

    With face-down sets or lies it solves the game afresh at each move.
    """

    def __new__(cls, players: object = None, rules: Rules | str | None = None) -> Referee:
        if Rules.of(rules).variant:
            from qfcore.judge.variants.referee import VariantReferee

            return super().__new__(VariantReferee)
        return super().__new__(cls)

    def __init__(
        self, players: int | str | Iterable[str], rules: Rules | str | None = None
    ) -> None:
        self.players, self.rules = Seats.of(players), Rules.of(rules)
        self._start_after(Game(self.players, rules=self.rules))

    def _start_after(self, game: Game) -> None:
        """Take in, all at once, moves that are legal, fit a deal and win nothing."""
        self._record = game.record.prefix(len(game.record))
        self._history = deque([_position_after(game)], maxlen=_POSITIONS_KEPT)
        hidden = self.rules.face_down or self.rules.lies
        tracker = Tracker if hidden else NamedTracker
        self._tracker = tracker(self.players, self.rules, self._record)

    @staticmethod
    def resume(game: Game) -> Referee:
        """A referee after the moves of a game, up to the one that ends it."""
        referee, result = Referee(game.players, game.rules), check(game)
        if last := result.move or result.won_at or len(game.moves):
            referee._start_after(game.prefix(last - 1))
            referee.play(game.moves[last - 1])
        return referee

    @property
    def game(self) -> Game:
        """The moves so far."""
        record = self._record.prefix(len(self._record))
        return assemble(self.players, self._history[-1].suits.names, record, self.rules)

    @property
    def outcome(self) -> Outcome:
        return self._history[-1].outcome

    @property
    def over(self) -> bool:
        return self.outcome != Outcome()

    @property
    def turn(self) -> str:
        return self.players[self._history[-1].table.turn]

    def fingers(self, player: str) -> int:
        return self._history[-1].table.fingers(self.players.seat(player))

    def play(self, move: Move) -> Outcome:
        """Make a move, even a losing one. An illegal one raises and changes nothing."""
        now = self._history[-1]
        if self.over:
            raise IllegalMove("the game is over; undo a move to play on")
        suits = now.suits
        if isinstance(suit := getattr(move, "suit", None), str) and suits.find(suit) is None:
            suits = SuitNames(suits.names)
        step = kind, actor, target, _ = step_of(move, self.players, suits)
        if cause := now.table.objection(*step):
            raise IllegalMove(cause)
        table = now.table.copy()
        table.play(kind, actor, target)
        if (loser := self._tracker.push(step)) is not None:
            outcome = Outcome(consistent=False, loser=self.players[loser])
        elif self.rules.ending == "deduction" and kind != OPEN and self._tracker.asker_has_won():
            outcome = Outcome(winner=self.players[actor])
        else:
            outcome = Outcome(winner=None if table.winner is None else self.players[table.winner])
        self._record.append(*step)
        self._history.append(_Position(table, suits, outcome))
        return outcome

    def answer(self, answer: bool) -> Outcome:
        """Answer the open question. `undo` then takes back the question too."""
        question = self._open_question()
        if self.over:
            raise IllegalMove("the game is over; undo a move to play on")
        if not isinstance(answer, bool):
            raise InputError(f"an answer is True or False, not {answer!r}")
        self.undo()
        return self.play(replace(question, answer=answer))

    def undo(self) -> Move:
        """Take back the last move, and give it."""
        if not self._record:
            raise IllegalMove("there is no move to take back")
        if len(self._history) == 1:
            self._history.appendleft(_position_after(self.game.prefix(len(self._record) - 1)))
        move = self._named(self._record.pop())
        self._history.pop()
        self._tracker.pop()
        return move

    def answers(self) -> list[bool]:
        """The answers to the open question that contradict nothing."""
        self._open_question()
        asked = self._record[-1]
        self._tracker.pop()
        fitting = [kind == YES for kind in (YES, NO) if self._fits((kind, *asked[1:]))]
        self._tracker.push(asked)
        return fitting

    def moves(self) -> list[Move]:
        """Every next move that is legal and contradicts nothing. One new suit stands for all."""
        table = self._history[-1].table
        if self.over:
            return []
        if table.question_open:
            return [replace(self._open_question(), answer=answer) for answer in self.answers()]
        if len(self.players) > _MOST_PLAYERS_LISTED:
            raise InputError(f"moves are listed for up to {_MOST_PLAYERS_LISTED:,} players")
        legal = (step for step in self._candidates() if table.objection(*step) is None)
        return [self._named(step) for step in legal if self._fits(step)]

    def _candidates(self) -> Iterator[Step]:
        now, seats = self._history[-1], range(len(self.players))
        suits = range(len(now.suits.names) + 1)
        for actor in seats if self.rules.turns == "free" else [now.table.turn]:
            yield from ((k, actor, t, suit) for t in seats for suit in suits for k in (YES, NO))
            yield from ((LAY, actor, actor, suit) for suit in (*suits, HIDDEN))

    def _fits(self, step: Step) -> bool:
        loser = self._tracker.push(step)
        self._tracker.pop()
        return loser is None

    def _open_question(self) -> Ask:
        move = self._named(self._record[-1]) if self._record else None
        if not isinstance(move, Ask) or move.answer is not None:
            raise IllegalMove("no question is waiting for an answer")
        return move

    def _named(self, step: Step) -> Move:
        kind, actor, target, suit = step
        suits = self._history[-1].suits
        if suit == HIDDEN:
            return LayDown(self.players[actor])
        fresh = (name for k in count(suit + 1) if suits.find(name := f"suit {k}") is None)
        name = suits.names[suit] if suit < len(suits.names) else next(fresh)
        if kind == LAY:
            return LayDown(self.players[actor], name)
        return Ask(self.players[actor], self.players[target], name, ANSWER_OF_KIND[kind])
