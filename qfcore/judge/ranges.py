"""The least and the most that cells can hold, over all deals and choices that fit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from qfcore.base.errors import Deadline
from qfcore.flow.bounds import Cell
from qfcore.flow.dealer import Dealer
from qfcore.flow.extremes import extremes
from qfcore.game.moves import HIDDEN, NO, OPEN
from qfcore.judge.solving import fit, supposing
from qfcore.named.cell_bounds import collect
from qfcore.named.frame import Fit, Frame

Ranges = dict[Cell, tuple[int, int]]

_CELLS_AT_ONCE = 50_000


def held_ranges(frame: Frame, cells: Iterable[Cell], deadline: Deadline) -> Ranges | None:
    """What each cell can hold after the last step. None if the steps fit no deal."""
    if not frame.has_choices:
        return _named_holdings(frame, cells, deadline)
    first = fit(frame, deadline)
    if first is None:
        return None
    cells = list(cells)
    seen = _holdings_under(frame, first, cells, deadline)
    outer = _outer_limits(frame, cells, deadline)
    for position, cell in enumerate(cells):
        deadline.check()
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


def _named_holdings(frame: Frame, cells: Iterable[Cell], deadline: Deadline) -> Ranges | None:
    found = collect(frame)
    if found.empty:
        return None
    dealer = Dealer(found.bounds)
    if dealer.settle(deadline):
        return None
    ranges, waiting = {}, iter(cells)
    # Merely listing millions of cells would outlast a short time limit.
    while some := list(islice(waiting, _CELLS_AT_ONCE)):
        for cell, (least, most) in extremes(dealer, some, deadline).items():
            change = found.ledger.change(*cell)
            ranges[cell] = least + change, most + change
    return ranges
