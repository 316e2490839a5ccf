"""The formula that every way in which the game could have gone satisfies.

An LRAT proof cites clauses by number, so their order is part of the format. The steps are numbered
as in docs/refutation-by-search.md. The counters are totalizers (Bailleux and Boufkhad, 2003).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from qfcore.game.lemmas import Core, Count, Limit
from qfcore.verifier.lemmas import check_lemmas
from qfcore.verifier.refusal import require
from qfcore.verifier.table import Table

MAX_CLAUSES = 20_000_000

Tally = list[int]
"""Variables of which the i-th, from 1, is true when some number is at least i."""


class Formula:
    """Checks the lemmas, and makes `clauses`. Those of the counts start at `first_count`."""

    def __init__(self, table: Table, cores: Sequence[Core], counts: Sequence[Count]) -> None:
        check_lemmas(table, cores, counts)
        self._table = table
        self.clauses: list[list[int]] = []
        self.variables = self.first_count = 0
        self.over: defaultdict[Limit, int] = defaultdict(self._fresh)
        """True if the player started with more of the suit than the count."""
        self.laid: defaultdict[tuple[int, int], int] = defaultdict(self._fresh)
        """True if the set at this place in `table.sets` is this suit."""
        if table.spare < 0 or table.has_empty_cell():
            self._add([])
            return
        self._choose_suits()  # 1, 2
        exceeded = [self._add(self._exceeded(core.ceilings)) for core in cores]  # 3
        self.first_count = len(self.clauses)
        for count in counts:  # 4
            missed = [-self.over[player, suit, least - 1] for player, suit, least in count.floors]
            self._add(missed + self._exceeded(count.ceilings))
        lies = [
            [variable] * price
            for (player, suit, most), variable in self.over.items()
            if (price := table.price[player, most][suit])
        ]
        for (ceiling, excuses), repeats in table.excusable.items():  # 5
            if ceiling in self.over:
                excused, false = [self.laid[k, ceiling[1]] for k in excuses], self._fresh()
                self._add([-self.over[ceiling], *excused, false])
                lies.append([false] * repeats)
        for core, clause in zip(cores, exceeded, strict=True):  # 6
            tally = self._sum([[each] for each in clause], core.need + table.spare + 1)
            lies.append([each for each in tally[core.need :] for _ in range(core.price)])
        self._at_most(table.spare, lies)  # 7

    def _choose_suits(self) -> None:
        rivals = defaultdict(list)
        for k, each in enumerate(self._table.sets):
            options = self._add([self.laid[k, suit] for suit in each.needs])
            for suit, need in each.needs.items():
                self._add([-self.laid[k, suit], self.over[each.player, suit, need - 1]])
                rivals[suit].append([self.laid[k, suit]])
            self._at_most(1, [[option] for option in options])
        for suit in sorted(rivals):
            self._at_most(1, rivals[suit])

    def _exceeded(self, ceilings: Iterable[Limit]) -> list[int]:
        return [self.over[each] for each in ceilings if each[2] < self._table.high(*each[:2])]

    def _at_most(self, most: int, tallies: list[Tally]) -> None:
        if sum(map(len, tallies)) > most:
            self._add([-self._sum(tallies, most + 1)[most]])

    def _sum(self, tallies: list[Tally], width: int) -> Tally:
        if len(tallies) < 2:
            return tallies[0][:width] if tallies else []
        half = len(tallies) // 2
        left, right = self._sum(tallies[:half], width), self._sum(tallies[half:], width)
        total = [self._fresh() for _ in range(min(width, len(left) + len(right)))]
        for i, first in enumerate([0, *left]):
            for j, second in enumerate([0, *right][: len(total) - i + 1]):
                if i or j:
                    self._add([-each for each in (first, second) if each] + [total[i + j - 1]])
        return total

    def _fresh(self) -> int:
        self.variables += 1
        return self.variables

    def _add(self, literals: list[int]) -> list[int]:
        require(len(self.clauses) < MAX_CLAUSES, "its formula has too many clauses")
        self.clauses.append(list(dict.fromkeys(literals)))
        return self.clauses[-1]
