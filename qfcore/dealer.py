"""The flow solver: finds a deal within cell bounds, or a cut that shows there is none.

The N x N network is never built. Only bounded cells are stored, and a search passes over the
others as a set difference.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from qfcore.errors import NEVER, Deadline
from qfcore.intervals import Bounds, Cell

Changes = list[tuple[int, int, int]]
"""(player, suit, +1 or -1) along a path or a cycle."""


@dataclass(frozen=True)
class Cut:
    """A violated counting inequality.

    Unless `by_suit`, `players` cannot fill their hands even with all they can get of `suits`.
    With it, `suits` cannot be placed even with all the room that `players` have.
    """

    players: frozenset[int]
    suits: frozenset[int]
    by_suit: bool = False


class Dealer:
    """A table of counts kept within bounds, and pushed toward full rows and columns.

    In searches a node is a player p, or ~s for a suit s. A player leads to the suits that she can
    take more of, and a suit to the players who can give one back.
    """

    def __init__(self, bounds: Bounds) -> None:
        """Every interval of `bounds` must hold a number. The dealer owns them from now on."""
        self.bounds = bounds
        size, hand = bounds.size, bounds.hand
        self.held: list[dict[int, int]] = [{} for _ in range(size)]
        self.holders: list[dict[int, int]] = [{} for _ in range(size)]
        self._need = [hand] * size
        self._left = [hand] * size
        self._open_suits: dict[int, set[int]] = {}
        self._takers: dict[int, set[int]] = {}
        self._sources: set[int] = set()
        self._sinks: set[int] = set()
        for player, row in bounds.lower.items():
            for suit, low in row.items():
                self.held[player][suit] = self.holders[suit][player] = low
                self._need[player] -= low
                self._left[suit] -= low
        self._fill_greedily()
        for index in range(size):
            if self._need[index] or self._left[index]:
                self._classify(index, index)

    def _fill_greedily(self) -> None:
        usual, need, left = self.bounds.usual, self._need, self._left
        stock = [suit for suit in reversed(range(self.bounds.size)) if left[suit] > 0]
        for player, upper in enumerate(self.bounds.upper):
            wanted, held, passed = need[player], self.held[player], []
            # A player who denies most suits is quicker served from the few that she does not.
            choices = list(self._open(player)) if self._is_dense(player) else stock
            while wanted > 0 and choices:
                suit = choices.pop()
                if left[suit] > 0:
                    has = held.get(suit, 0)
                    amount = min(wanted, left[suit], upper.get(suit, usual[player]) - has)
                    if amount > 0:
                        held[suit] = self.holders[suit][player] = has + amount
                        left[suit] -= amount
                        wanted -= amount
                    if left[suit]:
                        passed.append(suit)
            choices += reversed(passed)
            need[player] = wanted

    def _is_dense(self, player: int) -> bool:
        bounds = self.bounds
        return not bounds.usual[player] or 2 * len(bounds.upper[player]) > bounds.size

    def _open(self, player: int) -> set[int]:
        """The suits that a player is not barred from."""
        suits = self._open_suits.get(player)
        if suits is None:
            upper = self.bounds.upper[player]
            suits = self._open_suits[player] = {suit for suit, high in upper.items() if high}
            if self.bounds.usual[player]:
                suits |= self.bounds.everything.difference(upper)
        return suits

    def _classify(self, player: int, suit: int) -> None:
        for node, surplus in ((player, self._need[player]), (~suit, -self._left[suit])):
            (self._sources.add if surplus > 0 else self._sources.discard)(node)
            (self._sinks.add if surplus < 0 else self._sinks.discard)(node)

    def add(self, player: int, suit: int, amount: int) -> None:
        count = self.held[player].get(suit, 0) + amount
        if count:
            self.held[player][suit] = self.holders[suit][player] = count
        else:
            del self.held[player][suit], self.holders[suit][player]
        self._need[player] -= amount
        self._left[suit] -= amount
        self._classify(player, suit)

    def set_interval(self, player: int, suit: int, low: int, high: int) -> None:
        """Change one cell's bounds to a non-empty interval. `settle` then mends the deal."""
        self.bounds.restrict(player, suit, low, high)
        if player in self._open_suits:
            (self._open_suits[player].add if high else self._open_suits[player].discard)(suit)
        if suit in self._takers:
            (self._takers[suit].add if high else self._takers[suit].discard)(player)
        count = self.held[player].get(suit, 0)
        if not low <= count <= high:
            self.add(player, suit, min(high, max(low, count)) - count)

    def settle(self, deadline: Deadline = NEVER) -> Cut | None:
        """Complete the deal, or give the first cut in the way."""
        return next(self.player_cuts(deadline), None)

    def player_cuts(self, deadline: Deadline = NEVER) -> Iterator[Cut]:
        """Fill all that can be filled, giving a cut for each shortage that remains."""
        explained: set[int] = set()
        for source in sorted(self._sources):
            while source in self._sources and source not in explained:
                deadline.check()
                parents, sink = self._search(source, self._sinks)
                if sink is None:
                    explained.update(parents)
                    yield _cut(parents, by_suit=False)
                else:
                    amount = min(abs(self._surplus(source)), abs(self._surplus(sink)))
                    self.push(_path(parents, sink), amount)

    def suit_cuts(self, deadline: Deadline = NEVER) -> Iterator[Cut]:
        """The shortages as seen from the suits' side, once `player_cuts` has run out."""
        explained: set[int] = set()
        for sink in sorted(self._sinks):
            if sink not in explained:
                deadline.check()
                reached = self._search_backward(sink)
                explained.update(reached)
                yield _cut(reached, by_suit=True)

    def shortfall(self, cut: Cut) -> int:
        """By how many fingers a cut that was just found is violated."""
        nodes = (*cut.players, *(~suit for suit in cut.suits))
        return abs(sum(map(self._surplus, nodes)))

    def _surplus(self, node: int) -> int:
        return self._need[node] if node >= 0 else -self._left[~node]

    def push(self, changes: Changes, most: int) -> int:
        """Move as many fingers along a path as its cells allow, up to `most`."""
        bounds = self.bounds
        for player, suit, sign in changes:
            limit = bounds.high(player, suit) if sign > 0 else bounds.low(player, suit)
            most = min(most, abs(limit - self.held[player].get(suit, 0)))
        for player, suit, sign in changes:
            self.add(player, suit, sign * most)
        return most

    def cycle(self, player: int, suit: int, sign: int) -> Changes | None:
        """Changes that keep a complete deal complete, and move one cell up (+1) or down (-1)."""
        count = self.held[player].get(suit, 0)
        if not self.bounds.low(player, suit) <= count + sign <= self.bounds.high(player, suit):
            return None
        start, goal = (~suit, player) if sign > 0 else (player, ~suit)
        parents, end = self._search(start, {goal}, avoid=(player, suit))
        return None if end is None else [(player, suit, sign), *_path(parents, end)]

    def _search(
        self, start: int, goals: set[int], avoid: Cell = (-1, -1)
    ) -> tuple[dict[int, int], int | None]:
        """Breadth first, to the nearest goal. Gives each reached node's parent, and that goal."""
        upper, lower, usual = self.bounds.upper, self.bounds.lower, self.bounds.usual
        parents, queue = {start: start}, [start]
        unseen: set[int] | frozenset[int] = self.bounds.everything
        few_goals = len(goals) <= 8
        for node in queue:
            if node < 0:
                suit = ~node
                for player, count in self.holders[suit].items():
                    if player in parents or (player, suit) == avoid:
                        continue
                    if player not in lower or count > lower[player].get(suit, 0):
                        parents[player] = node
                        if player in goals:
                            return parents, player
                        queue.append(player)
                continue
            limits, cap, held = upper[node], usual[node], self.held[node]
            barred = avoid[1] if node == avoid[0] else -1
            dense = self._is_dense(node)
            if few_goals or not dense:
                for goal in goals:
                    suit = ~goal
                    if goal < 0 and suit != barred and held.get(suit, 0) < limits.get(suit, cap):
                        parents[goal] = node
                        return parents, goal
            full = []
            for suit in self._open(node) if dense else unseen:
                if ~suit in parents:
                    continue
                if suit == barred or held.get(suit, 0) >= limits.get(suit, cap):
                    full.append(suit)
                    continue
                parents[~suit] = node
                if ~suit in goals:
                    return parents, ~suit
                queue.append(~suit)
            if not dense:
                unseen = set(full)
        return parents, None

    def _search_backward(self, start: int) -> set[int]:
        """Every node that leads to `start`."""
        bounds = self.bounds
        reached, queue = {start}, [start]
        unseen = set(bounds.everything) - reached
        for node in queue:
            if node >= 0:
                found = [
                    ~suit
                    for suit, count in self.held[node].items()
                    if ~suit not in reached and count > bounds.low(node, suit)
                ]
            else:
                suit, holders = ~node, self.holders[~node]
                if suit not in self._takers and 2 * len(unseen) > bounds.size:
                    self._takers[suit] = {
                        player
                        for player, row in enumerate(bounds.upper)
                        if row.get(suit, bounds.usual[player])
                    }
                candidates = unseen & self._takers[suit] if suit in self._takers else unseen
                found = [p for p in candidates if holders.get(p, 0) < bounds.high(p, suit)]
                unseen.difference_update(found)
            reached.update(found)
            queue += found
        return reached


def _path(parents: dict[int, int], node: int) -> Changes:
    changes = []
    while (parent := parents[node]) != node:
        changes.append((parent, ~node, 1) if node < 0 else (node, ~parent, -1))
        node = parent
    return changes


def _cut(nodes: set[int] | dict[int, int], *, by_suit: bool) -> Cut:
    players = frozenset(node for node in nodes if node >= 0)
    return Cut(players, frozenset(~node for node in nodes if node < 0), by_suit)
