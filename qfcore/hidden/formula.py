"""The clauses about choices alone: one suit a set, and the budget of lies."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from qfcore.base.sat import SatSolver

Unary = list[int]
"""Literals of which the k-th, from 0, is forced true when some count exceeds k."""

_PAIRWISE_UP_TO = 6


class ChoiceFormula:
    """`spare` is how many lies may be told beyond those that are known to be needed."""

    def __init__(self, sat: SatSolver, spare: int) -> None:
        self.sat = sat
        self.spare = spare
        self._variables = 0
        self._charges: list[Unary] = []
        self._total: Unary = []

    def variable(self) -> int:
        self._variables += 1
        return self._variables

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= _PAIRWISE_UP_TO:
            for first, second in combinations(literals, 2):
                self.sat.add([-first, -second])
        else:
            self.sat.add([-self._sum([[literal] for literal in literals], 2)[1]])

    def charge(self, literal: int, price: int) -> None:
        if price:
            self._charges.append([literal] * price)

    def charge_beyond_first(self, literals: Sequence[int], price: int) -> None:
        if price > self.spare:
            self.at_most_one(literals)
            return
        count = self._sum([[literal] for literal in literals], self.spare // price + 2)
        self._charges.append([literal for literal in count[1:] for _ in range(price)])

    def enforce_charges(self) -> None:
        """Hold all charges so far to the spare lies."""
        # While even all of them together are affordable, no counter is needed.
        if self._charges and len(self._total) + sum(map(len, self._charges)) > self.spare:
            width = self.spare + 1
            self._total = self._add(self._total, self._sum(self._charges, width), width)
            self._charges = []
            self.sat.add([-self._total[self.spare]])

    def _sum(self, counts: Sequence[Unary], width: int) -> Unary:
        if len(counts) <= 1:
            return counts[0][:width] if counts else []
        half = len(counts) // 2
        return self._add(self._sum(counts[:half], width), self._sum(counts[half:], width), width)

    def _add(self, left: Unary, right: Unary, width: int) -> Unary:
        if not left or not right:
            return left or right
        total = [self.variable() for _ in range(min(width, len(left) + len(right)))]
        for i, first in enumerate([0, *left]):
            for j, second in enumerate([0, *right][: len(total) - i + 1]):
                if i or j:
                    self.sat.add([*(-each for each in (first, second) if each), total[i + j - 1]])
        return total
