"""How far the cells of a table can rise above their lows, summed over hands, suits and blocks.

A set of suits is a bit mask, so a block takes one step a player. Players and suits that the table
does not list are all alike. They are counted, so the table may have any size.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from qfcore.verifier.table import Table

_UNLISTED = -1

Masks = dict[int, int]
"""For each value, the listed suits that have it."""


class Rooms:
    """For a table with no empty interval, which must not change."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._players = {*table.lows, *table.ceilings, *table.only} - {_UNLISTED}
        rows = [*table.lows.values(), *table.ceilings.values(), *table.only.values()]
        self._suits = range(max(map(max, filter(None, rows)), default=-1) + 1)
        self._usual = self._masks((suit, self.of(_UNLISTED, suit)) for suit in self._suits)
        self._hands: dict[int, Masks] = {}
        self._in_suit: dict[int, int] = {}

    def of(self, player: int, suit: int) -> int:
        """No cell can rise by more than its suit has fingers left."""
        table = self._table
        left = max(0, table.hand - table.in_suit.get(suit, 0))
        return min(left, table.high(player, suit) - table.low(player, suit))

    def lightest(self, players: Mapping[int, int], suits: Mapping[int, int]) -> int:
        """The sum over all cells of its room times its weight, wherever that is negative."""
        total = sum(v * self._of_suit(suit) for suit, v in suits.items() if v < 0)
        by_weight = self._masks(each for each in suits.items() if each[0] in self._suits)
        unlisted = [v for suit, v in suits.items() if suit not in self._suits]
        for player, u in players.items():
            hand, elsewhere = self._hand(player), self.of(player, _UNLISTED)
            if u < 0:
                total += u * (
                    _room_in(hand, -1) + elsewhere * (self._table.size - len(self._suits))
                )
            # Where a weighted hand crosses a weighted suit, the two weights act as one.
            crossings = [(v, _room_in(hand, mask)) for v, mask in by_weight.items()]
            for v, room in crossings + [(v, elsewhere) for v in unlisted]:
                total += (min(u + v, 0) - min(u, 0) - min(v, 0)) * room
        return total

    def _hand(self, player: int) -> Masks:
        """The suits in which a player has each amount of room."""
        if player not in self._hands:
            table = self._table
            ceilings, only = table.ceilings[player], table.only.get(player)
            if only is None:
                own = {*table.lows[player], *(suit for suit, most in ceilings.items() if most)}
                unusual = _mask({*own, *ceilings})
            else:
                own, unusual = only, -1
            hand = self._masks((suit, self.of(player, suit)) for suit in own)
            for room, mask in self._usual.items():
                hand[room] |= mask & ~unusual
            self._hands[player] = {room: mask for room, mask in hand.items() if room and mask}
        return self._hands[player]

    def _of_suit(self, suit: int) -> int:
        if suit not in self._in_suit:
            if suit in self._suits:
                listed = sum([room for room, mask in self._all_hands if mask >> suit & 1])
            else:
                listed = sum(self.of(player, suit) for player in self._players)
            unlisted = (self._table.size - len(self._players)) * self.of(_UNLISTED, suit)
            self._in_suit[suit] = listed + unlisted
        return self._in_suit[suit]

    @cached_property
    def _all_hands(self) -> list[tuple[int, int]]:
        return [each for player in self._players for each in self._hand(player).items()]

    @staticmethod
    def _masks(values: Iterable[tuple[int, int]]) -> Masks:
        masks: Masks = defaultdict(int)
        for suit, value in values:
            masks[value] |= 1 << suit
        return masks


def _mask(suits: set[int]) -> int:
    return sum([1 << suit for suit in suits])


def _room_in(hand: Masks, suits: int) -> int:
    return sum([room * (mask & suits).bit_count() for room, mask in hand.items()])
