"""Moves: by name for people, and as columns of numbers for the solvers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from qfcore.game.rules import no_variants

NO, YES, OPEN, LAY = range(4)
"""The kinds of move: a question answered no, yes or not yet, and a lay-down."""

HIDDEN = -1
"""The suit of a face-down set."""

ANSWER_OF_KIND = {NO: False, YES: True, OPEN: None}
KIND_OF_ANSWER = {answer: kind for kind, answer in ANSWER_OF_KIND.items()}

Step = tuple[int, int, int, int]
"""A move as (kind, actor, target, suit). The target of a lay-down is its actor."""


@dataclass(frozen=True, slots=True)
class Ask:
    """A question with its answer. The answer is None while the question is open."""

    asker: str
    asked: str
    suit: str
    answer: bool | None = None

    def __str__(self) -> str:
        ending = "?" if self.answer is None else ": yes" if self.answer else ": no"
        return f"{self.asker} asks {self.asked} for {self.suit}{ending}"


@dataclass(frozen=True, slots=True)
class LayDown:
    """A set put on the table, face-down if it has no suit."""

    player: str
    suit: str | None = None

    def __str__(self) -> str:
        return f"{self.player} lays down {self.suit or 'a set'}"


Move = Ask | LayDown


@dataclass
class Record:
    """Steps stored by column, which keeps millions of them small and quick to scan.

    Seats count from 0. Suits count from 0 in the order in which they first come up.
    """

    kinds: bytearray = field(default_factory=bytearray)
    actors: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    suits: list[int] = field(default_factory=list)

    def append(self, kind: int, actor: int, target: int, suit: int) -> None:
        self.kinds.append(kind)
        self.actors.append(actor)
        self.targets.append(target)
        self.suits.append(suit)

    def pop(self) -> Step:
        return self.kinds.pop(), self.actors.pop(), self.targets.pop(), self.suits.pop()

    def prefix(self, length: int) -> Record:
        return Record(
            self.kinds[:length], self.actors[:length], self.targets[:length], self.suits[:length]
        )

    def suffix(self, start: int) -> Iterator[Step]:
        columns = self.kinds, self.actors, self.targets, self.suits
        kinds, actors, targets, suits = (islice(column, start, None) for column in columns)
        return zip(kinds, actors, targets, suits, strict=True)

    def __len__(self) -> int:
        return len(self.kinds)

    def __getitem__(self, index: int) -> Step:
        return self.kinds[index], self.actors[index], self.targets[index], self.suits[index]

    def __iter__(self) -> Iterator[Step]:
        return zip(self.kinds, self.actors, self.targets, self.suits, strict=True)


class VariantRecord(Record):
    """A variant's moves. It has no columns, so nothing can judge it by today's rules by mistake."""

    def __init__(self, variant: str, moves: list[Any]) -> None:
        self.variant, self.moves = variant, moves

    def prefix(self, length: int) -> VariantRecord:
        return VariantRecord(self.variant, self.moves[:length])

    def __len__(self) -> int:
        return len(self.moves)

    def __getattr__(self, name: str) -> Any:
        if name in ("kinds", "actors", "targets", "suits"):
            raise no_variants(self.variant)
        raise AttributeError(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, VariantRecord) and self.moves == other.moves

    def __repr__(self) -> str:
        return f"<VariantRecord: {len(self):,} moves of {self.variant}>"
