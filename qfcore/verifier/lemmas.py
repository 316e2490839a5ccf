"""Checking lemmas by one weighted count: weak duality for the transportation problem.

Give each player and each suit a weight. In every deal the fingers weigh H times the sum of those
weights. So a deal is impossible if even the lightest count in each cell weighs more. The time is
that of the lemma's own cells and block, and of reading each line of the table once for all lemmas.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf

from qfcore.game.lemmas import Core, Count
from qfcore.verifier.refusal import require
from qfcore.verifier.table import Row, Table

_LARGEST_KNAPSACK = 10**8

Cell = tuple[int, int]
Costs = dict[Cell, list[tuple[int, int]]]
"""For some cells, ceilings with what it costs to exceed each."""


def check_lemmas(table: Table, cores: Sequence[Core], counts: Iterable[Count]) -> None:
    """Refuse unless every lemma holds. The cores are paid for out of the table's prices."""
    scales = Scales(table)
    for number, core in enumerate(cores, 1):
        require(scales.holds(core), f"core {number} does not add up")
        table.spare -= core.need * core.price
        for player, suit, count in core.ceilings:
            prices = table.price[player, count]
            prices[suit] -= core.price
            require(prices[suit] >= 0, f"core {number} counts a lie that is not there to be told")
    if cores:
        table.tighten()
        scales = Scales(table)
    for number, lemma in enumerate(counts, 1):
        require(scales.holds(lemma), f"count {number} does not add up")


class Scales:
    """Weighs lemmas on a table whose intervals stay as they are."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._empty = table.has_empty_cell()
        # Any other player or suit is like all the others, so those are counted and never listed.
        self._players = list({*table.lows, *table.ceilings, *(s.player for s in table.sets)})
        rows = [*table.lows.values(), *table.ceilings.values(), *(s.needs for s in table.sets)]
        self._suits = range(max(map(max, filter(None, rows)), default=-1) + 1)
        self._rows: dict[int, tuple[Row, int]] = {}
        self._columns: Row = {}

    def holds(self, lemma: Core | Count) -> bool:
        table = self._table
        floors = lemma.floors if isinstance(lemma, Count) else ()
        limits = [*floors, *lemma.ceilings]
        cited = [*lemma.players, *lemma.suits, *lemma.hands, *(i for c in limits for i in c[:2])]
        if lemma.per_lie < 0 or min(cited, default=0) < 0 or max(cited, default=0) >= table.size:
            return False
        if isinstance(lemma, Core):
            costs: Costs = defaultdict(list)
            for player, suit, count in lemma.ceilings:
                costs[player, suit].append((count, 1))
            sound = min(lemma.need, lemma.price) >= 1 and len(set(limits)) == len(limits)
            return sound and self._outweighs(lemma, {}, costs, lemma.need - 1)
        narrowed = {(p, s): (table.low(p, s), table.high(p, s)) for p, s, _ in limits}
        for place, (player, suit, count) in enumerate(limits):
            low, high = narrowed[player, suit]
            is_floor = place < len(floors)
            narrowed[player, suit] = (
                (max(low, count), high) if is_floor else (low, min(high, count))
            )
        return self._outweighs(lemma, narrowed, self._prices if lemma.per_lie else {}, table.spare)

    def _outweighs(
        self, lemma: Core | Count, narrowed: dict[Cell, tuple[int, int]], costs: Costs, budget: int
    ) -> bool:
        """Whether no deal within the intervals costs at most the budget."""
        table, players, suits = self._table, lemma.players, lemma.suits
        if self._empty or any(low > high for low, high in narrowed.values()):
            return True

        def interval(cell: Cell) -> tuple[int, int]:
            return narrowed.get(cell) or (table.low(*cell), table.high(*cell))

        def weight(cell: Cell, count: int) -> int:
            cost = sum(price for ceiling, price in costs.get(cell, ()) if count > ceiling)
            return (players.get(cell[0], 0) + suits.get(cell[1], 0)) * count + lemma.per_lie * cost

        def lightest(cell: Cell) -> int:
            low, high = interval(cell)
            steps = [ceiling for ceiling, _ in costs.get(cell, ()) if low < ceiling < high]
            return min(weight(cell, count) for count in (low, high, *steps))

        total = self._lightest_on_the_table(lemma)
        for cell in {*narrowed, *costs}:
            each = players.get(cell[0], 0) + suits.get(cell[1], 0)
            total += lightest(cell) - each * (table.high if each < 0 else table.low)(*cell)
        for player in set(lemma.hands):
            require(table.size * table.hand**2 <= _LARGEST_KNAPSACK, "a hand is too large to weigh")
            best: Row = {0: 0}  # the least weight of each number of fingers
            for cell in ((player, suit) for suit in range(table.size)):
                low, high = interval(cell)
                best = _extended(
                    best, {n: weight(cell, n) for n in range(low, high + 1)}, table.hand
                )
                total -= lightest(cell)
            if table.hand not in best:
                return True
            total += best[table.hand]
        every_deal = table.hand * (sum(players.values()) + sum(suits.values()))
        return total > every_deal + lemma.per_lie * budget

    def _lightest_on_the_table(self, lemma: Core | Count) -> int:
        """With nothing assumed and lies free, a cell is low, or high if it weighs less than 0."""
        table, suits, total = self._table, lemma.suits, 0
        for suit, v in suits.items():
            total += v * table.in_suit[suit] + (v * self._room_in_suit(suit) if v < 0 else 0)
        unlisted = [suit for suit in suits if suit not in self._suits]
        for player, u in lemma.players.items():
            rooms, room = self._room_in_hand(player)
            total += u * table.in_hand[player] + min(u, 0) * room
            # Where a weighted hand crosses a weighted suit, the two weights act as one.
            for suit in (*rooms.keys() & suits.keys(), *unlisted):
                v, room = suits[suit], rooms.get(suit) or table.high(player, suit)
                total += (min(u + v, 0) - min(u, 0) - min(v, 0)) * room
        return total

    def _room_in_hand(self, player: int) -> tuple[Row, int]:
        """How far each cell of a hand can rise above its low, if at all; and their sum."""
        if player not in self._rows:
            table, ceilings = self._table, self._table.ceilings[player]
            possible = [suit for suit in self._suits if ceilings.get(suit) != 0]
            rooms = {s: n for s in possible if (n := table.high(player, s) - table.low(player, s))}
            rest = (table.size - len(self._suits)) * table.high(player, table.size)
            self._rows[player] = rooms, sum(rooms.values()) + rest
        return self._rows[player]

    def _room_in_suit(self, suit: int) -> int:
        if suit not in self._columns:
            table = self._table
            possible = [p for p in self._players if table.ceilings[p].get(suit) != 0]
            rest = (table.size - len(self._players)) * table.high(table.size, suit)
            listed = sum(table.high(player, suit) for player in possible) - table.in_suit[suit]
            self._columns[suit] = listed + rest
        return self._columns[suit]

    @cached_property
    def _prices(self) -> Costs:
        costs: Costs = defaultdict(list)
        for (player, count), prices in self._table.price.items():
            for suit, price in prices.items():
                costs[player, suit].append((count, price))
        return costs


def _extended(best: Row, weights: Row, most: int) -> Row:
    """One step of the knapsack: the same, with one more cell."""
    longer: Row = {}
    for before, so_far in best.items():
        for count, weight in weights.items():
            if before + count <= most and so_far + weight < longer.get(before + count, inf):
                longer[before + count] = so_far + weight
    return longer
