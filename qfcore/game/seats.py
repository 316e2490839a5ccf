"""Who sits where. Seats without a given name are P1, P2, ..., made only when asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import overload

from qfcore.base import names
from qfcore.base.errors import InputError
from qfcore.base.limits import MAX_PLAYERS

_NUMBERED = re.compile(r"p([1-9][0-9]{0,14})")


def numbered_seat(name: str) -> int | None:
    """The seat, from 0, that a name like `P7` stands for."""
    match = _NUMBERED.fullmatch(names.key(name))
    return int(match[1]) - 1 if match else None


class Seats(Sequence[str]):
    """The players' names in seat order. Seats count from 0."""

    def __init__(self, named: Iterable[str] = (), count: int | None = None) -> None:
        self.named = tuple(names.checked(name, "player") for name in named)
        self._count = len(self.named) if count is None else count
        if self._count < len(self.named):
            raise InputError(f"the game names {len(self.named)} players, more than {count}")
        if not 2 <= self._count <= MAX_PLAYERS:
            raise InputError(f"a game has from 2 to {MAX_PLAYERS:,} players, not {self._count:,}")
        self._seat_by_key: dict[str, int] = {}
        for seat, name in enumerate(self.named):
            if self._seat_by_key.setdefault(names.key(name), seat) != seat:
                raise InputError(f"two players are called {name!r}")
            if self._count > len(self.named) and self._silent_seat(name) is not None:
                raise InputError(f"{name!r} is also the name of an added seat; list all players")

    @staticmethod
    def of(players: int | str | Iterable[str]) -> Seats:
        """From a number, a list of names, or the text of a `players` header."""
        if isinstance(players, Seats):
            return players
        if isinstance(players, int):
            return Seats(count=players)
        if not isinstance(players, str):
            return Seats(players)
        if re.fullmatch(r"\s*[-+]?\d{1,30}\s*", players):
            return Seats(count=int(players))
        if re.fullmatch(r"\s*[1-9]\d{0,2}(,000)+\s*", players):
            return Seats(count=int(players.replace(",", "")))
        *named, last = re.split(r"(?i),?\s+(?:and|&)\s|,", players)
        if not named:
            raise InputError(f"players is a number, or names with commas between, not {last!r}")
        if others := re.fullmatch(r"\s*(\d{1,30})\s+others?\s*", last, re.IGNORECASE):
            return Seats(named, len(named) + int(others[1]))
        return Seats([*named, last])

    def header(self) -> str:
        """The text that `Seats.of` reads back."""
        silent = self._count - len(self.named)
        if not self.named:
            return str(silent)
        return ", ".join(self.named) + (f", {silent} others" if silent else "")

    def find(self, name: str) -> int | None:
        """The seat of a name in any of its spellings."""
        seat = self._seat_by_key.get(names.key(name)) if self.named else None
        return self._silent_seat(name) if seat is None else seat

    def seat(self, name: str) -> int:
        """As `find`, with an error that suggests a near name."""
        if not isinstance(name, str):
            raise InputError(f"a player is given by name, not as {name!r}")
        seat = self.find(name)
        if seat is None:
            raise InputError(self.describe_unknown(name))
        return seat

    def describe_unknown(self, name: str) -> str:
        near = names.nearest(name, self.named)
        if near:
            return f"unknown player {name!r}; did you mean {near!r}?"
        seated = ", ".join(self) if len(self) <= 8 else f"{self[0]}, {self[1]}, ... {self[-1]}"
        return f"unknown player {name!r}; the players are {seated}"

    def _silent_seat(self, name: str) -> int | None:
        seat = numbered_seat(name)
        return seat if seat is not None and len(self.named) <= seat < self._count else None

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, seat: int) -> str: ...
    @overload
    def __getitem__(self, seat: slice) -> list[str]: ...
    def __getitem__(self, seat: int | slice) -> str | list[str]:
        if isinstance(seat, slice):
            return [self[each] for each in range(self._count)[seat]]
        seat = range(self._count)[seat]
        return self.named[seat] if seat < len(self.named) else f"P{seat + 1}"

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.find(name) is not None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Seats):
            spelled = max(len(self.named), len(other.named))
            return len(self) == len(other) and self[:spelled] == other[:spelled]
        if isinstance(other, list | tuple):
            return len(self) == len(other) and list(self) == list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self._count, self[0]))

    def __repr__(self) -> str:
        return f"Seats.of({self.header()!r})"
