"""Deciding a named game by one maximum flow (Theorem 2), with a minimal reason when it fails.

The time is that of the flow, plus O(M) to find the moves that a cut rests on.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, count, islice

from qfcore.base.errors import Deadline
from qfcore.base.gc_pause import gc_paused
from qfcore.flow.bounds import Bounds, Cell
from qfcore.flow.dealer import Cut, Dealer
from qfcore.game.certificate import Argument, Bound
from qfcore.named.cell_bounds import Source, collect, sources
from qfcore.named.frame import Frame

_CUTS_COMPARED = 4


@dataclass(frozen=True)
class Conflict:
    """Bounds that no deal meets, of which none can be spared. With no cut, they share a cell."""

    cut: Cut | None
    cited: list[Source]

    @property
    def last_step(self) -> int:
        return max(source.steps[-1] for source in self.cited)

    @gc_paused()
    def argument(self, frame: Frame) -> Argument:
        player_name, suit_name = cache(frame.player_name), cache(frame.suit_name)
        bounds = tuple(
            Bound(
                player_name(player),
                suit_name(suit),
                "at-least" if is_lower else "at-most",
                value,
                tuple([index + 1 for index in steps]),
            )
            for (player, suit), is_lower, value, steps in sorted(
                self.cited, key=lambda source: source.steps[-1]
            )
        )
        if self.cut is None:
            return Argument("cell", (bounds[0].player,), (bounds[0].suit,), bounds)
        players = tuple(map(frame.player_name, sorted(self.cut.players)))
        suits = tuple(map(frame.suit_name, sorted(self.cut.suits)))
        return Argument("suits" if self.cut.by_suit else "players", players, suits, bounds)


@gc_paused()
def deal_or_conflict(frame: Frame, deadline: Deadline) -> Dealer | Conflict:
    """A dealer holding a deal that meets the bounds of `collect`, or why there is none."""
    deadline.check()
    found = collect(frame)
    bounds = found.bounds
    if found.empty:
        low, high = bounds.low(*found.empty), bounds.high(*found.empty)
        lower = [found.empty] if low > bounds.cap or high >= 0 else []
        upper = [found.empty] if low <= bounds.cap else []
        return Conflict(None, sources(frame, lower, upper))
    # On a shrunk table these are the only cuts that hold for the real one, and one always exists.
    cuts = list(islice(overfull_lines(bounds), _CUTS_COMPARED))
    if not cuts:
        dealer = Dealer(bounds)
        cuts = list(islice(dealer.player_cuts(deadline), _CUTS_COMPARED))
        if not cuts:
            return dealer
        if len(cuts) < _CUTS_COMPARED:
            cuts += islice(dealer.suit_cuts(deadline), _CUTS_COMPARED)
    sides = dict.fromkeys(_smaller_side(cut, bounds.size) for cut in cuts)
    crossings = [(cut, *_crossing(cut, bounds)) for cut in sides]
    cut, lower, upper = min(crossings, key=lambda each: len(each[1]) + len(each[2]))
    return Conflict(cut, _indispensable(cut, bounds, sources(frame, lower, upper)))


def overfull_lines(bounds: Bounds) -> Iterator[Cut]:
    """The hands and the suits whose lower bounds alone are too many."""
    nobody: frozenset[int] = frozenset()
    columns = bounds.lower_by_suit()
    hands = (
        Cut(frozenset([player]), nobody, by_suit=True)
        for player, row in bounds.lower.items()
        if sum(row.values()) > bounds.hand
    )
    suits = (Cut(nobody, frozenset([suit])) for suit, low in columns.items() if low > bounds.hand)
    return chain(hands, suits)


def _smaller_side(cut: Cut, size: int) -> Cut:
    """The same inequality, told from the side that lists fewer players and suits."""
    if len(cut.players) + len(cut.suits) <= size:
        return cut
    everything = frozenset(range(size))
    return Cut(everything - cut.players, everything - cut.suits, not cut.by_suit)


def _crossing(cut: Cut, bounds: Bounds) -> tuple[list[Cell], list[Cell]]:
    """The cells whose lower bounds, and those whose upper bounds, enter the inequality."""
    lower = [
        (player, suit)
        for player, row in bounds.lower.items()
        for suit in row
        if (player in cut.players) == cut.by_suit != (suit in cut.suits)
    ]
    if cut.by_suit:
        outside = (player for player in range(bounds.size) if player not in cut.players)
        upper = [(p, suit) for p in outside for suit in bounds.limited(p) & cut.suits]
    else:
        upper = [(p, suit) for p in cut.players for suit in bounds.limited(p) - cut.suits]
    return lower, upper


def _indispensable(cut: Cut, bounds: Bounds, cited: list[Source]) -> list[Source]:
    cap = bounds.cap
    gains = [value if is_lower else cap - value for _, is_lower, value, _ in cited]
    own, other = (cut.suits, cut.players) if cut.by_suit else (cut.players, cut.suits)
    room = bounds.hand * len(other) + cap * len(own) * (bounds.size - len(other))
    shortfall = bounds.hand * len(own) - room + sum(gains)
    kept = []
    latest_first = [-source.steps[-1] for source in cited]
    for gain, _, place in sorted(zip(gains, latest_first, count())):
        if gain < shortfall:
            shortfall -= gain
        else:
            kept.append(cited[place])
    return kept
