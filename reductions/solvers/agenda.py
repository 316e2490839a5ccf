"""Choosing what to branch on: a heap with lazy updates, at O(log n) a change of rank."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from typing import Any

_FEW = 128


class Agenda:
    """The waiting number of least `rank`. Add to `changed` those that join, or change rank."""

    def __init__(self, waiting: set[int], rank: Callable[[int], Any]) -> None:
        self._waiting, self._rank = waiting, rank
        self._heap: list[tuple[Any, int]] = []
        self.changed = set(waiting)

    def first(self) -> int:
        waiting, rank, heap = self._waiting, self._rank, self._heap
        if len(waiting) <= _FEW:
            return min(waiting, key=rank)
        if len(heap) > 4 * len(waiting):
            heap[:] = ((rank(each), each) for each in waiting)
            heapify(heap)
        else:
            for each in self.changed & waiting:
                heappush(heap, (rank(each), each))
        self.changed.clear()
        while heap[0][1] not in waiting or heap[0][0] != rank(heap[0][1]):
            heappop(heap)
        return heap[0][1]
