"""The selfish winner without the whole game: depth-first search with iterative deepening.

It settles positions as `retrograde` does, but only those that the root needs. A mover's first win
is enough, and one unknown outcome ends the look at a choice. A position with a solo win is a leaf.
So it can prove a win, and never that play is endless. Looking d moves ahead takes at most d visits
to each position within d moves.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

import numpy as np

from qfcore.strategy.budget import Budget
from qfcore.strategy.retrograde import TieRule, team_seen_from
from qfcore.strategy.situation import Situation
from qfcore.strategy.whole.keys import Keys
from qfcore.strategy.whole.lookups import lookups_for
from qfcore.strategy.whole.moves import WON_KEY, expand_one, most_edges
from qfcore.strategy.whole.solver import answers_to

Edge = tuple[int, int, int]
"""A key, the seat that it counts from, and the moves to that seat's solo win there, or 0."""
Choice = tuple[int, list[Edge]]
"""The seat that picks among the edges, and those."""

_UNKNOWN, _MOVER = 0, 1
_BYTES_A_POSITION, _VISITS_A_REPORT = 120, 2048
_OPEN_QUESTION = -1


class WeakSearch:
    """A value is a bit mask of seats, counted from the mover, that holds the winner.

    It has one seat, except under `delay`: who wins there depends on lengths, which are not kept.
    """

    def __init__(self, root: Situation, keys: Keys, tie_rule: TieRule, budget: Budget) -> None:
        self.root, self.keys, self.tie_rule, self.budget = root, keys, tie_rule, budget
        self.seats, self.rules = keys.seats, lookups_for(keys.seats, root.rules)
        self.root_key = _OPEN_QUESTION if root.question else keys.key(root.position.canonical()[0])
        self.settled: dict[int, tuple[int, list[Edge]]] = {}
        """A key's value, and the edges that it rests on."""
        self.tried: dict[int, int] = {}
        """The depth at which a key stayed unknown."""
        self.depth = self._visits = 0
        self._scratch = np.empty((3, self.seats), dtype=np.uint16)
        self._edges = np.empty((5, most_edges(self.seats)), dtype=np.int64)

    def winner(self) -> int | None:
        """Her seat, from 0; None if the search can tell no more. It stops by the budget."""
        before = None
        for self.depth in count(1):
            self.budget.begin(f"selfish play, {self.depth} moves ahead")
            if value := self._value(self.root_key, self.depth):
                return None if value & value - 1 else self.root.seat(value.bit_length() - 1)
            if before == (before := (len(self.tried), len(self.settled))):
                break
        return None

    def needed(self) -> Iterator[tuple[int, int]]:
        """The mover and the key of what the root's value rests on, each after what it needs."""
        seen = set()

        def below(mover: int, key: int, solo: int) -> Iterator[tuple[int, int]]:
            edges = [self._solo_edge(key, solo)] if solo else self.settled[key][1]
            for end, seat, its_solo in edges:
                place = (mover + seat) % self.seats, end
                if end != WON_KEY and place not in seen:
                    seen.add(place)
                    yield from below(*place, its_solo)
                    yield place

        return below(self.root.mover, self.root_key, 0)

    def _solo_edge(self, key: int, moves: int) -> Edge:
        forced = (edges[0] for _, edges in self._choices(key) if len(edges) == 1)
        winning = (e for e in forced if e[1] == 0 and (e[0] == WON_KEY or 0 < e[2] < moves))
        return min(winning, key=lambda edge: edge[2])

    def _choices(self, key: int) -> list[Choice]:
        if key == _OPEN_QUESTION:
            _, ends, labels = (each.tolist() for each in answers_to(self.root, self.keys))
            solos = [0] * len(ends)
        else:
            size = expand_one(self.rules, key, self._scratch, self._edges)
            ends, labels, solos = self._edges[:3, :size].tolist()
        choices, edges = [], []
        for end, label, solo in zip(ends, labels, solos, strict=True):
            target, seat = divmod(label >> 1, self.seats)
            edges.append((end, seat, solo))
            if not label & 1:
                choices.append((target, edges[::-1]))  # a "yes" is the quicker to look into
                edges = []
        return choices

    def _value(self, key: int, depth: int) -> int:
        if key in self.settled:
            return self.settled[key][0]
        if self.tried.get(key, 0) >= depth:
            return _UNKNOWN
        self._visits += 1
        if self._visits % _VISITS_A_REPORT == 0:
            held = len(self.tried) + 3 * len(self.settled)
            self.budget.spend(_VISITS_A_REPORT, len(self.tried), held * _BYTES_A_POSITION)
        choices = self._choices(key)
        found = self._own_win(choices, 0) or self._own_win(choices, depth - 1)
        found = found or self._all_settled(choices, depth - 1)
        self.tried[key] = depth
        # Play may have come back here and settled it already, on grounds that do not need it.
        return self.settled.setdefault(key, found)[0] if found else _UNKNOWN

    def _after(self, edge: Edge, depth: int) -> int:
        key, seat, solo = edge
        value = _MOVER if solo or key == WON_KEY else self._value(key, depth)
        return value and team_seen_from(value, self.seats - seat, self.seats)

    def _own_win(self, choices: list[Choice], depth: int) -> tuple[int, list[Edge]] | None:
        for target, edges in choices:
            values = []
            for edge in edges:
                values.append(self._after(edge, depth))
                if not values[-1] or self._pick(target, [_MOVER, *values]) != _MOVER:
                    break
            else:
                if self._pick(target, values) == _MOVER:
                    return _MOVER, edges
        return None

    def _all_settled(self, choices: list[Choice], depth: int) -> tuple[int, list[Edge]] | None:
        values, grounds = [], []
        for target, edges in choices:
            answers = []
            for edge in edges:
                answers.append(self._after(edge, depth))
                if answers[-1] == 1 << target:
                    edges = [edge]
                    break
            values.append(self._pick(target, answers))
            grounds += edges
            if not values[-1]:
                return None
        return (self._pick(0, values), grounds) if values else None

    def _pick(self, seat: int, values: list[int]) -> int:
        if 1 << seat in values:
            return 1 << seat
        if _UNKNOWN in values:
            return _UNKNOWN
        winners = 0
        for value in values:
            winners |= value
        if self.tie_rule == "delay":
            return winners
        later = team_seen_from(winners, seat, self.seats)
        first = later & -later if self.tie_rule == "next" else 1 << later.bit_length() - 1
        return team_seen_from(first, self.seats - seat, self.seats)
