"""Cycle pushing: the least and the most that cells hold over all deals, in O(H) searches a cell."""

from __future__ import annotations

from collections.abc import Sequence

from qfcore.base.errors import Deadline
from qfcore.flow.bounds import Cell
from qfcore.flow.dealer import Dealer


def extremes(
    dealer: Dealer, cells: Sequence[Cell], deadline: Deadline
) -> dict[Cell, tuple[int, int]]:
    """For a settled dealer. Every deal passed on the way spares the cells that it stretches."""
    bounds, hand = dealer.bounds, dealer.bounds.hand
    owed_by_player = {player: sum(row.values()) for player, row in bounds.lower.items()}
    owed_by_suit = bounds.lower_by_suit()
    most = {cell: dealer.count(*cell) for cell in cells}
    least = dict(most)
    for cell in cells:
        deadline.check()
        player, suit = cell
        low = bounds.low(player, suit)
        owed = max(owed_by_player.get(player, 0), owed_by_suit.get(suit, 0))
        high = min(bounds.high(player, suit), hand - owed + low)
        for sign, seen, limit in ((-1, least, low), (1, most, high)):
            while seen[cell] != limit and (cycle := dealer.cycle(player, suit, sign)):
                dealer.push(cycle, hand)
                for other, its_suit, direction in cycle:
                    count, changed = dealer.count(other, its_suit), (other, its_suit)
                    record = most if direction > 0 else least
                    if (count - record.get(changed, count)) * direction > 0:
                        record[changed] = count
    return {cell: (least[cell], most[cell]) for cell in cells}
