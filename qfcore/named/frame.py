"""The smaller table (Theorem 3): one of O(M) seats with the same answers, built in O(M) time.

With t players and t suits mentioned at most, all tables of 2t + 2 or more seats behave alike.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice

from qfcore.game.certificate import Witness
from qfcore.game.game import Game
from qfcore.game.moves import HIDDEN, LAY, Record
from qfcore.game.rules import Rules

_ALWAYS_WHOLE = 64


@dataclass(frozen=True)
class Fit:
    """A witness in numbers. Its moves count from 0."""

    held: list[dict[int, int]]
    face_down: dict[int, int] = field(default_factory=dict)
    false_answers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Frame:
    """Steps whose players are rows of the table. `seats[row]` is the real seat."""

    game: Game
    record: Record
    seats: Sequence[int]

    @staticmethod
    def of(game: Game, length: int | None = None, spare: int = 0) -> Frame:
        """For the first `length` moves, with room to mention `spare` more players and suits."""
        whole = length is None or length == len(game.record)
        record = game.record if whole else game.record.prefix(length or 0)
        players = len(game.players)
        suits = len(game.suits) + (record.suits.count(HIDDEN) if LAY in record.kinds else 0)
        if players <= max(_ALWAYS_WHOLE, 2 * (suits + spare) + 3):
            return Frame(game, record, range(players))
        mentioned = {*record.actors, *record.targets}
        size = 2 * (max(len(mentioned), suits) + spare) + 2
        # One player left over could not be dealt a hand of her own.
        if players <= size + 1:
            return Frame(game, record, range(players))
        silent = islice((seat for seat in count() if seat not in mentioned), size - len(mentioned))
        seats = sorted([*mentioned, *silent])
        row = {seat: index for index, seat in enumerate(seats)}.__getitem__
        actors, targets = list(map(row, record.actors)), list(map(row, record.targets))
        return Frame(game, Record(record.kinds, actors, targets, record.suits), seats)

    @property
    def size(self) -> int:
        return len(self.seats)

    @property
    def is_shrunk(self) -> bool:
        return len(self.seats) < len(self.game.players)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def has_choices(self) -> bool:
        """Whether a set is face-down, or an answer may be false."""
        return self.rules.lies > 0 or (self.rules.face_down and HIDDEN in self.record.suits)

    def prefix(self, length: int) -> Frame:
        whole = length == len(self.record)
        return self if whole else replace(self, record=self.record.prefix(length))

    def edited(
        self, kinds: dict[int, int] | None = None, suits: dict[int, int] | None = None
    ) -> Frame:
        """A copy in which some steps have another kind, or another suit."""
        record = self.record.prefix(len(self.record))
        for index, kind in (kinds or {}).items():
            record.kinds[index] = kind
        for index, suit in (suits or {}).items():
            record.suits[index] = suit
        return replace(self, record=record)

    def player_name(self, row: int) -> str:
        return self.game.players[self.seats[row]]

    def suit_name(self, suit: int) -> str:
        """No name holds a question mark, so `?3` can stand for the third suit."""
        return self.game.suits[suit] if suit < len(self.game.suits) else f"?{suit + 1}"

    def witness(self, fit: Fit, hands: int | None = None) -> Witness:
        """A fit by name. With `hands`, only an excerpt to show."""
        dealt, name = fit.held[:hands], self.suit_name
        return Witness(
            {
                self.player_name(row): {name(suit): held[suit] for suit in sorted(held)}
                for row, held in enumerate(dealt)
            },
            {index + 1: name(suit) for index, suit in sorted(fit.face_down.items())},
            tuple(index + 1 for index in fit.false_answers),
            others=len(self.game.players) - len(dealt),
        )
