"""Positions as 64-bit keys: the number of the hands, then those of the columns in rising order."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from math import comb

import numpy as np

from qfcore.strategy.positions import Array, Positions

_MOST_BOUNDS_TRIED = 10**6


@dataclass(frozen=True)
class Keys:
    """`low` and `high` are by column and seat, and `fingers` by hands and seat.

    Each is in the order of its codes, which are those of `Positions`.
    """

    hand: int
    low: Array
    high: Array
    suit_codes: Array
    fingers: Array
    finger_codes: Array

    @property
    def seats(self) -> int:
        return int(self.low.shape[1])

    @property
    def column_bits(self) -> int:
        return len(self.low).bit_length()

    def columns(self, low: Array, high: Array) -> Array:
        """The numbers of tight columns, whose seats run along the last axis."""
        return np.searchsorted(self.suit_codes, _suit_codes(low, high, self.hand))

    def hands(self, fingers: Array) -> Array:
        return np.searchsorted(self.finger_codes, _code(fingers, self.seats * self.hand + 1))

    def key(self, canonical: bytes) -> int:
        """The key of a position that `Positions.canonical` gave."""
        codes = np.frombuffer(canonical, dtype=np.int64)
        key = int(self.finger_codes.searchsorted(codes[-1]))
        for column in self.suit_codes.searchsorted(codes[:-1]).tolist():
            key = key << self.column_bits | column
        return key

    def position(self, key: int) -> Positions:
        bits, columns = self.column_bits, []
        for _ in range(self.seats):
            key, column = divmod(key, 1 << bits)
            columns.append(column)
        low, high = self.low[columns].tolist(), self.high[columns].tolist()
        return Positions.single(low, high, self.fingers[key].tolist(), self.hand)


@lru_cache(maxsize=4)
def keys_for(seats: int, hand: int) -> Keys | None:
    """None if a key would not fit: so beyond four players at four fingers, or five at two."""
    if comb(hand + 2, 2) ** seats > _MOST_BOUNDS_TRIED or seats > 5:
        return None
    low, high = (ends[_tuples(len(ends), seats)] for ends in np.triu_indices(hand + 1))
    tight_low, tight_high = tightened(low, high, hand)
    kept = ((tight_low == low) & (tight_high == high)).all(axis=1)
    kept[0] = True  # a suit that is laid down
    low, high = low[kept], high[kept]
    fingers = _tuples(seats * hand + 1, seats)
    total = fingers.sum(axis=1)
    fingers = fingers[(total % hand == 0) & (total <= seats * hand)]
    if seats * len(low).bit_length() + len(fingers).bit_length() > 63:
        return None
    codes = _suit_codes(low, high, hand)
    return Keys(hand, low, high, codes, fingers, _code(fingers, seats * hand + 1))


def tightened(low: Array, high: Array, hand: int) -> tuple[Array, Array]:
    """Bounds moved in as far as follows from the suit's own size."""
    short = hand - low.sum(axis=-1, keepdims=True)
    over = high.sum(axis=-1, keepdims=True) - hand
    return np.maximum(low, high - over), np.minimum(high, low + short)


def _tuples(base: int, length: int) -> Array:
    return np.indices((base,) * length).reshape(length, -1).T


def _suit_codes(low: Array, high: Array, hand: int) -> Array:
    return _code(low * (hand + 1) + high, (hand + 1) ** 2)


def _code(digits: Array, base: int) -> Array:
    code: Array = digits @ base ** np.arange(digits.shape[-1], dtype=np.int64)[::-1]
    return code
