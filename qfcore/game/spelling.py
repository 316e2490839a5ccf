"""The moves of a variant: how each kind is spelled, and one move that somebody made."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any

from qfcore.base import names
from qfcore.base.errors import InputError

ROLES = ("player", "suit", "card", "count")
_NAME, _COUNT = "([^:?]{1,250}?)", "([0-9]{1,18})"


@dataclass(frozen=True)
class Spelling:
    """A pattern such as `{asker} asks {asked} for {suit}: no`, and the method that plays it.

    A slot called `suit`, `card` or `count` has that role, and any other holds a player, unless
    its role is given, as in `{second:suit}`. The first player is the one who moves.
    """

    pattern: str
    method: str = field(compare=False)

    @cached_property
    def parts(self) -> list[tuple[str, str, str]]:
        """(words, slot, role) in turn. The last may have words alone."""
        return [
            (words, slot or "", role or (slot if slot in ROLES else "player"))
            for words, slot, role, _ in Formatter().parse(self.pattern)
        ]

    @cached_property
    def roles(self) -> dict[str, str]:
        return {slot: role for _, slot, role in self.parts if slot}

    @cached_property
    def player_slots(self) -> list[str]:
        return [slot for slot, role in self.roles.items() if role == "player"]

    @cached_property
    def is_open(self) -> bool:
        """Whether it is a question that still waits for its answer."""
        return self.pattern.endswith("?")

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        pieces = [
            _loosely(words) + ((_COUNT if role == "count" else _NAME) if slot else "")
            for words, slot, role in self.parts
        ]
        return re.compile("".join(pieces) + " ?[.!]?", re.IGNORECASE)

    def read(self, text: str) -> VariantMove | None:
        """The move on a line, or None if the line has another shape."""
        match = self._expression.fullmatch(text)
        if match is None:
            return None
        return VariantMove(self, tuple(map(_value, match.groups(), self.roles.values())))

    def fill(self, values: Sequence[object]) -> str:
        return self._template.format(*values)

    @cached_property
    def _template(self) -> str:
        return "".join(words + "{}" * bool(slot) for words, slot, _ in self.parts)

    def __str__(self) -> str:
        return self.fill([slot.upper() for slot in self.roles])


@lru_cache(2**16)
def _value(text: str, role: str) -> int | str:
    return int(text) if role == "count" else names.checked(text, role.replace("card", "suit"))


def _loosely(words: str) -> str:
    """An expression for some words, with or without spaces around their marks."""
    pieces = re.split(r" ?([:,?]) ?", words)
    return " ?".join(map(re.escape, pieces))


@dataclass(frozen=True, slots=True, repr=False)
class VariantMove:
    """A move in a variant. Its slots are attributes, as in `move.asker`."""

    spelling: Spelling
    values: tuple[Any, ...]

    def having(self, role: str) -> list[Any]:
        """The values of the slots with one role."""
        roles = self.spelling.roles.values()
        return [value for value, its in zip(self.values, roles, strict=True) if its == role]

    def __getattr__(self, slot: str) -> Any:
        if slot in self.__slots__ or slot not in self.spelling.roles:
            raise AttributeError(f"this move has no {slot!r}")
        return self.values[list(self.spelling.roles).index(slot)]

    def __str__(self) -> str:
        return self.spelling.fill(self.values)

    def __repr__(self) -> str:
        return f"<Move: {self}>"


def read_move(text: str, spellings: Sequence[Spelling]) -> VariantMove | None:
    """The move on a line, by the first spelling that fits it."""
    refusal = None
    for spelling in spellings:
        try:
            if move := spelling.read(text):
                return move
        except InputError as error:
            refusal = refusal or error
    if refusal:
        raise refusal
    return None
