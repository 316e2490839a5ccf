"""Numbering keys as they are found: open addressing with linear probing, O(1) expected a key."""

from __future__ import annotations

import numpy as np

from qfcore.strategy.compiling import inner, step
from qfcore.strategy.positions import Array

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_FULLEST = 0.75
_AHEAD = 64


class Numbering:
    """Key 0 is node 0. A slot holds a key and its node, and zeros while it is free."""

    def __init__(self) -> None:
        self.count = 1
        self.keys = np.zeros(1, dtype=np.int64)
        self._slots = np.zeros((1, 2), dtype=np.int64)

    def bytes_with(self, more: int) -> int:
        """The size once there is room for so many more keys."""
        return int(self._slots_with(more) * (16 + 8 * _FULLEST))

    def _slots_with(self, more: int) -> int:
        return max(len(self._slots), 1 << int((self.count + more) / _FULLEST).bit_length())

    def number(self, keys: Array) -> None:
        """Replace each key by its node."""
        if (size := self._slots_with(len(keys))) > len(self._slots):
            known = self.keys[: self.count]
            self._slots = np.zeros((size, 2), dtype=np.int64)
            self.keys = np.zeros(int(size * _FULLEST), dtype=np.int64)
            _number(self._slots, self.keys, 1, known)
        self.count, _ = _number(self._slots, self.keys, self.count, keys)


@inner
def _number(slots: Array, known: Array, count: int, keys: Array) -> tuple[int, int]:
    mask, touched = len(slots) - 1, 0
    for start in range(0, len(keys), _AHEAD):
        stop = min(start + _AHEAD, len(keys))
        # Reads that no branch waits for overlap, and bring the slots into the processor's cache.
        for index in range(start, stop):
            touched ^= slots[_scrambled(keys[index]) & mask, 0]
        for index in range(start, stop):
            key = keys[index]
            if key:
                slot = _scrambled(key) & mask
                while slots[slot, 0] != key and slots[slot, 0] != 0:
                    slot = (slot + 1) & mask
                if slots[slot, 0] == 0:
                    slots[slot, 0], slots[slot, 1], known[count] = key, count, key
                    count += 1
                keys[index] = slots[slot, 1]
    return count, touched


@step
def _scrambled(key: int) -> int:
    key *= _GOLDEN
    return (key ^ key >> 32) * _GOLDEN >> 24
