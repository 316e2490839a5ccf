"""Positions, many at a time.

Each statement bounds one cell, so the tables of hands that remain are exactly those within the
least and most of each cell. With those bounds tight, equal sets of tables have equal bounds.
Seats are counted from the mover, which makes positions that differ by a rotation equal too.
Tightening is by Hoffman's circulation theorem, in O(N 2^N) steps for N players.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A suit's bounds must fit one 64-bit code, and tightening visits every set of players.
MAX_PLAYERS = 8
MAX_HAND = 12


@dataclass(frozen=True)
class Positions:
    """`low` and `high` are indexed by suit, seat and position; `fingers` by seat and position."""

    cells: Array
    hand: int

    @staticmethod
    def single(
        low: Sequence[Sequence[int]], high: Sequence[Sequence[int]], fingers: list[int], hand: int
    ) -> Positions:
        """One position, from tight bounds by suit and seat."""
        small = 2 * len(fingers) * hand <= np.iinfo(np.int8).max
        cells = np.array([*low, *high, fingers], dtype=np.int8 if small else np.int16)
        return Positions(cells[:, :, None], hand)

    @staticmethod
    def joined(parts: Sequence[Positions]) -> Positions:
        return Positions(np.concatenate([part.cells for part in parts], axis=2), parts[0].hand)

    def __len__(self) -> int:
        return int(self.cells.shape[2])

    @property
    def seats(self) -> int:
        return int(self.cells.shape[1])

    @property
    def low(self) -> Array:
        return self.cells[: self.seats]

    @property
    def high(self) -> Array:
        return self.cells[self.seats : -1]

    @property
    def fingers(self) -> Array:
        return self.cells[-1]  # type: ignore[no-any-return]

    def take(self, chosen: Array | Sequence[int]) -> Positions:
        """A copy of the positions with these numbers."""
        return Positions(self.cells.take(chosen, axis=2), self.hand)

    def tighten(self) -> None:
        """Move every bound in to a count that some table reaches.

        By Hoffman's theorem a table exists if and only if every group of players has room for
        the fingers that each suit must put there. A cell can move until some group has none left.
        """
        low, high = self.low, self.high
        in_play = high.any(axis=1) * low.dtype.type(self.hand)
        held = _group_sums(low.swapaxes(0, 1))
        overflow = in_play - _group_sums(high.swapaxes(0, 1))[::-1]
        needed = np.maximum(held, overflow)
        spare = _group_sums(self.fingers) - needed.sum(axis=1, dtype=low.dtype)
        room = needed + spare[:, None]
        rise, fall = room - held, room - overflow
        for seat in reversed(range(self.seats)):
            without, with_seat = slice(2**seat), slice(2**seat, None)
            most = low[:, seat] + rise[with_seat].min(axis=0)
            np.maximum(low[:, seat], high[:, seat] - fall[without].min(axis=0), out=low[:, seat])
            np.minimum(high[:, seat], most, out=high[:, seat])
            rise = np.minimum(rise[without], rise[with_seat])
            fall = np.minimum(fall[without], fall[with_seat])

    def seen_from(self, movers: Array) -> Positions:
        """Each position with its seats counted from its new mover."""
        cells = self.cells.copy()
        for seat in range(1, self.seats):
            if (moved := movers == seat).any():
                # Adding a masked difference is several times faster than a masked copy.
                cells += (np.roll(self.cells, -seat, axis=1) - self.cells) * moved
        return Positions(cells, self.hand)

    def suit_codes(self) -> Array:
        """By suit and position, a number that is equal for suits with equal bounds."""
        base = self.hand + 1
        return _number((self.low.astype(np.int16) * base + self.high).swapaxes(0, 1), base**2)

    def finger_codes(self) -> Array:
        return _number(self.fingers, self.seats * self.hand + 1)

    def canonical(self) -> list[bytes]:
        """Equal exactly for positions that differ only by the order of their suits."""
        rows = np.empty((len(self), self.seats + 1), dtype=np.int64)
        rows[:, :-1] = self.suit_codes().T
        rows[:, :-1].sort(axis=1)
        rows[:, -1] = self.finger_codes()
        keys: list[bytes] = rows.view(f"V{rows.itemsize * (self.seats + 1)}").ravel().tolist()
        return keys


def _group_sums(by_seat: Array) -> Array:
    """The sum over every group of seats, indexed by the group's bit mask."""
    sums = np.zeros((2 ** len(by_seat), *by_seat.shape[1:]), dtype=by_seat.dtype)
    for seat, counts in enumerate(by_seat):
        np.add(sums[: 2**seat], counts, out=sums[2**seat : 2 ** (seat + 1)])
    return sums


def _number(digits: Array, base: int) -> Array:
    number: Array = np.zeros(digits.shape[1:], dtype=np.int64)
    for digit in digits:
        number *= base
        number += digit
    return number
