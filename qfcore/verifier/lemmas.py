"""Checking lemmas by one weighted count: weak duality for the transportation problem.

Give each player and each suit a weight. In every deal the fingers weigh H times the sum of those
weights. So a deal is impossible if even the lightest count in each cell weighs more. The time is
that of the lemma's own cells and block, and of reading each line of the table once for all lemmas.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import inf

from qfcore.game.lemmas import Core, Count
from qfcore.verifier.refusal import require
from qfcore.verifier.table import Row, Table

_LARGEST_KNAPSACK = 10**8
_ANY_OTHER = -1

Cell = tuple[int, int]
Steps = list[tuple[int, int]]
"""Ceilings on a cell, with what it costs to exceed each."""
Costs = dict[Cell, Steps]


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
        self._players = {*table.lows, *table.ceilings, *(s.player for s in table.sets)} - {
            _ANY_OTHER
        }
        rows = [*table.lows.values(), *table.ceilings.values(), *(s.needs for s in table.sets)]
        self._suits = range(max(map(max, filter(None, rows)), default=-1) + 1)
        self._rows: dict[int, tuple[Row, int]] = {}
        self._columns: Row = {}

    def holds(self, lemma: Core | Count) -> bool:
        floors = lemma.floors if isinstance(lemma, Count) else ()
        limits = [*floors, *lemma.ceilings]
        cited = [*lemma.players, *lemma.suits, *lemma.hands, *(i for c in limits for i in c[:2])]
        if (
            lemma.per_lie < 0
            or not 0 <= min(cited, default=0) <= max(cited, default=0) < self._table.size
        ):
            return False
        if isinstance(lemma, Core):
            costs: Costs = defaultdict(list)
            for player, suit, count in lemma.ceilings:
                costs[player, suit].append((count, 1))
            sound = min(lemma.need, lemma.price) >= 1 and len(set(limits)) == len(limits)
            return sound and self._outweighs(lemma, {}, costs, lemma.need - 1, {})
        if lemma.sets and (lemma.hands or set(lemma.sets) - set(range(len(self._table.sets)))):
            return False
        narrowed = {(player, suit): self._interval(player, suit) for player, suit, _ in limits}
        for place, (player, suit, count) in enumerate(limits):
            low, high = narrowed[player, suit]
            is_floor = place < len(floors)
            narrowed[player, suit] = (
                (max(low, count), high) if is_floor else (low, min(high, count))
            )
        prices = self._prices if lemma.per_lie else {}
        return self._outweighs(lemma, narrowed, prices, self._table.spare, lemma.sets)

    def _outweighs(
        self,
        lemma: Core | Count,
        narrowed: dict[Cell, tuple[int, int]],
        costs: Costs,
        budget: int,
        sets: Mapping[int, int],
    ) -> bool:
        """Whether no deal within the intervals costs at most the budget."""
        table, players, suits = self._table, lemma.players, lemma.suits
        if self._empty or any(low > high for low, high in narrowed.values()):
            return True
        fates = self._fates if sets else {}

        def weight(cell: Cell, count: int, steps: Steps) -> int:
            cost = sum(price for ceiling, price in steps if count > ceiling)
            return (players.get(cell[0], 0) + suits.get(cell[1], 0)) * count + lemma.per_lie * cost

        def lightest(cell: Cell) -> int:
            low, high = narrowed.get(cell) or self._interval(*cell)
            weights = []
            for laid, need, unexcused in fates.get(cell, [(-1, 0, [])]):
                steps, least = [*costs.get(cell, ()), *unexcused], max(low, need)
                counts = (n for n in (least, high, *(c for c, _ in steps)) if least <= n <= high)
                weights += [weight(cell, count, steps) + sets.get(laid, 0) for count in counts]
            return min(weights)

        total = self._lightest_on_the_table(lemma)
        for cell in {*narrowed, *costs, *fates}:
            total += lightest(cell) - min(weight(cell, n, []) for n in self._interval(*cell))
        for player in set(lemma.hands):
            require(table.size * table.hand**2 <= _LARGEST_KNAPSACK, "a hand is too large to weigh")
            best: Row = {0: 0}  # the least weight of each number of fingers
            for cell in ((player, suit) for suit in range(table.size)):
                low, high = narrowed.get(cell) or self._interval(*cell)
                weights = {n: weight(cell, n, costs.get(cell, [])) for n in range(low, high + 1)}
                best = _extended(best, weights, table.hand)
                total -= min(weights.values())
            if table.hand not in best:
                return True
            total += best[table.hand]
        every_deal = table.hand * (sum(players.values()) + sum(suits.values())) + sum(sets.values())
        return total > every_deal + lemma.per_lie * budget

    def _interval(self, player: int, suit: int) -> tuple[int, int]:
        low = self._table.low(player, suit)
        return low, low + self._room(player, suit)

    def _room(self, player: int, suit: int) -> int:
        """How far a cell can rise above its low: no further than its suit has fingers left."""
        table = self._table
        left = max(0, table.hand - table.in_suit.get(suit, 0))
        return min(left, table.high(player, suit) - table.low(player, suit))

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
                v, room = suits[suit], rooms.get(suit) or self._room(player, suit)
                total += (min(u + v, 0) - min(u, 0) - min(v, 0)) * room
        return total

    def _room_in_hand(self, player: int) -> tuple[Row, int]:
        """The listed suits in which a player has room, and her room in all suits."""
        if player not in self._rows:
            size, ceilings = self._table.size, self._table.ceilings[player]
            possible = [suit for suit in self._suits if ceilings.get(suit) != 0]
            rooms = {suit: room for suit in possible if (room := self._room(player, suit))}
            unlisted = (size - len(self._suits)) * self._room(player, _ANY_OTHER)
            self._rows[player] = rooms, sum(rooms.values()) + unlisted
        return self._rows[player]

    def _room_in_suit(self, suit: int) -> int:
        if suit not in self._columns:
            size, ceilings = self._table.size, self._table.ceilings
            possible = [player for player in self._players if ceilings[player].get(suit) != 0]
            unlisted = (size - len(self._players)) * self._room(_ANY_OTHER, suit)
            self._columns[suit] = sum(self._room(player, suit) for player in possible) + unlisted
        return self._columns[suit]

    @cached_property
    def _fates(self) -> dict[Cell, list[tuple[int, int, Steps]]]:
        """Which set a cell can be (-1: none), what it then needs, and which denials stay liable."""
        fates: dict[Cell, list[tuple[int, int, Steps]]] = defaultdict(lambda: [(-1, 0, [])])
        for k, each in enumerate(self._table.sets):
            for suit, need in each.needs.items():
                fates[each.player, suit].append((k, need, []))
        for ((player, suit, count), excuses), repeats in self._table.excusable.items():
            for k, _, unexcused in fates[player, suit]:
                if k not in excuses:
                    unexcused.append((count, repeats))
        return fates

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
