"""The least and the most that cells can hold, over all deals and choices that fit."""

from __future__ import annotations

from collections.abc import Sequence

from qfcore.base.errors import Deadline
from qfcore.flow.bounds import Cell
from qfcore.flow.dealer import Dealer
from qfcore.game.claims import Ledger
from qfcore.game.moves import HIDDEN, NO, OPEN
from qfcore.judge.solving import fit, supposing
from qfcore.named.cell_bounds import collect
from qfcore.named.frame import Fit, Frame

Ranges = dict[Cell, tuple[int, int]]


def held_ranges(frame: Frame, cells: Sequence[Cell], deadline: Deadline) -> Ranges | None:
    """What each cell can hold after the last step. None if the steps fit no deal."""
    if not frame.has_choices:
        return _named_holdings(frame, cells, deadline)
    first = fit(frame, deadline)
    if first is None:
        return None
    seen = _holdings_under(frame, first, cells, deadline)
    outer = _outer_limits(frame, cells, deadline)
    for position, cell in enumerate(cells):
        for side, step in ((0, -1), (1, 1)):
            while seen[cell][side] != outer[cell][side]:
                beyond = supposing(frame, cell, seen[cell][side] + step, at_least=step > 0)
                if (found := fit(beyond, deadline)) is None:
                    break
                unsettled = [each for each in cells[position:] if seen[each] != outer[each]]
                for each, (low, high) in _holdings_under(frame, found, unsettled, deadline).items():
                    seen[each] = min(low, seen[each][0]), max(high, seen[each][1])
    return seen


def _holdings_under(frame: Frame, choice: Fit, cells: Sequence[Cell], deadline: Deadline) -> Ranges:
    """With its sets named and its lies unsaid, a game is a named game."""
    named = frame.edited(dict.fromkeys(choice.false_answers, OPEN), choice.face_down)
    found = _named_holdings(named, cells, deadline)
    assert found is not None
    return found


def _outer_limits(frame: Frame, cells: Sequence[Cell], deadline: Deadline) -> Ranges:
    """Ranges that no choice can exceed."""
    record = frame.record
    doubted = {i: OPEN for i, kind in enumerate(record.kinds) if kind == NO and frame.rules.lies}
    found = _named_holdings(frame.edited(doubted), cells, deadline)
    assert found is not None
    laid = {target for _, _, target, suit in record if suit == HIDDEN}
    return {cell: (0 if cell[0] in laid else low, high) for cell, (low, high) in found.items()}


def _named_holdings(frame: Frame, cells: Sequence[Cell], deadline: Deadline) -> Ranges | None:
    found = collect(frame)
    if found.empty:
        return None
    dealer = Dealer(found.bounds)
    return None if dealer.settle(deadline) else _stretch(dealer, found.ledger, cells, deadline)


def _stretch(dealer: Dealer, ledger: Ledger, cells: Sequence[Cell], deadline: Deadline) -> Ranges:
    """Push each cell both ways along cycles, remembering the extremes of every deal passed."""
    bounds, held, hand = dealer.bounds, dealer.held, dealer.bounds.hand
    owed_by_player = {player: sum(row.values()) for player, row in bounds.lower.items()}
    owed_by_suit = bounds.lower_by_suit()
    most = {(player, suit): held[player].get(suit, 0) for player, suit in cells}
    least = dict(most)
    ranges = {}
    for cell in cells:
        deadline.check()
        player, suit = cell
        low = bounds.low(player, suit)
        owed = max(owed_by_player.get(player, 0), owed_by_suit.get(suit, 0))
        high = min(bounds.high(player, suit), hand - owed + low)
        for sign, extremes, limit in ((-1, least, low), (1, most, high)):
            while extremes[cell] != limit and (cycle := dealer.cycle(player, suit, sign)):
                dealer.push(cycle, hand)
                for other, its_suit, direction in cycle:
                    count, changed = held[other].get(its_suit, 0), (other, its_suit)
                    record = most if direction > 0 else least
                    if (count - record.get(changed, count)) * direction > 0:
                        record[changed] = count
        change = ledger.change(player, suit)
        ranges[cell] = least[cell] + change, most[cell] + change
    return ranges
