"""Cell bounds (Theorem 1): one pass turns M steps into an interval on each cell, in O(M + N) time.

Every "no" is taken as true.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import compress, count, islice
from typing import NamedTuple

from qfcore.flow.bounds import Bounds, Cell
from qfcore.game.claims import Ledger
from qfcore.game.game import Game
from qfcore.game.moves import HIDDEN, NO, YES
from qfcore.named.frame import Frame

_CELLS_PER_DENIAL = 2


@dataclass(frozen=True)
class Collected:
    bounds: Bounds
    ledger: Ledger
    empty: Cell | None
    """A cell whose interval holds no number."""


def collect(frame: Frame) -> Collected:
    """The bounds that hold whatever the face-down sets are.

    A denial after one's own face-down set is left out, as it may be about the suit laid down.
    """
    rules = frame.rules
    bounds, ledger = Bounds(frame.size, rules.hand, rules.most_dealt), Ledger(rules)
    every_suit = range(frame.size)
    # Denying any other suit just bars it. That is most of a long game, so it is done row by row.
    involved: list[Collection[int]] = [every_suit if rules.asker_holds else ()] * frame.size
    barred: list[list[int]] = [[] for _ in every_suit]
    laid_face_down: set[int] = set()
    claimed: dict[Cell, None] = {}
    record = frame.record
    opening = 0 if rules.asker_holds else len(record) - len(record.kinds.lstrip(bytes([NO])))
    denials = zip(islice(record.targets, opening), record.suits, strict=False)
    if _CELLS_PER_DENIAL * opening >= frame.size**2:
        _bar_densely(bounds, denials)
    else:
        for target, suit in denials:
            barred[target].append(suit)
    for kind, actor, target, suit in record.suffix(opening):
        if kind == NO and suit not in involved[target]:
            barred[target].append(suit)
            continue
        step = kind, actor, target, suit
        for player, _, is_lower, value in ledger.claims(step):
            if not is_lower and player in laid_face_down:
                continue
            if not bounds.tighten(player, suit, is_lower, value) or (is_lower and value > 0):
                claimed[player, suit] = None
        for player in ledger.apply(step):
            if involved[player] is not every_suit:
                involved[player] = ledger.changes[player]
        if suit == HIDDEN:
            laid_face_down.add(target)
            involved[target] = every_suit
    for player, suits in enumerate(barred):
        bounds.bar(player, suits)
    empty = next((cell for cell in claimed if bounds.low(*cell) > bounds.high(*cell)), None)
    return Collected(bounds, ledger, empty)


def _bar_densely(bounds: Bounds, cells: Iterable[Cell]) -> None:
    """For a good part of all cells: at a byte each, the table stays in the processor's cache."""
    rows = [bytearray(bounds.size) for _ in range(bounds.size)]
    for player, suit in cells:
        rows[player][suit] = 1
    for player, row in enumerate(rows):
        if 2 * row.count(1) > bounds.size:
            bounds.bar_all_but(player, (zero.start() for zero in re.finditer(b"\0", row)))
        else:
            bounds.bar(player, list(compress(count(), row)))


def named_bounds(game: Game) -> tuple[int, dict[Cell, tuple[int, int]]]:
    """The size of a table equivalent to a named game's, and the intervals that its moves set."""
    bounds = collect(Frame.of(game)).bounds
    cells = {(player, suit) for player in range(bounds.size) for suit in bounds.limited(player)}
    cells.update((player, suit) for player, row in bounds.lower.items() for suit in row)
    return bounds.size, {cell: (bounds.low(*cell), bounds.high(*cell)) for cell in sorted(cells)}


class Source(NamedTuple):
    """A bound and the steps that it rests on: the transfers in its cell, then its statement."""

    cell: Cell
    is_lower: bool
    value: int
    steps: tuple[int, ...]


def sources(frame: Frame, lower: Collection[Cell], upper: Collection[Cell]) -> list[Source]:
    """For each of these cells, the first statement that sets the bound that `collect` finds."""
    record, ledger = frame.record, Ledger(frame.rules)
    wanted = {True: set(lower), False: set(upper)}
    transfers: dict[Cell, list[int]] = {}
    laid_face_down: set[int] = set()
    best: dict[tuple[Cell, bool], Source] = {}
    kinds, targets, suits, asks = (
        record.kinds,
        record.targets,
        record.suits,
        frame.rules.asker_holds,
    )
    for index in _steps_about(frame, wanted[True] | wanted[False]):
        cell = targets[index], suits[index]
        if kinds[index] == NO and not asks and cell not in transfers:
            # Nothing has moved in this cell, so only its first denial can matter.
            if cell in wanted[False] and cell[0] not in laid_face_down:
                best.setdefault((cell, False), Source(cell, False, 0, (index,)))
            continue
        step = record[index]
        for player, suit, is_lower, value in ledger.claims(step):
            cell = player, suit
            if cell not in wanted[is_lower] or (not is_lower and player in laid_face_down):
                continue
            known = best.get((cell, is_lower))
            if known is None or (value > known.value if is_lower else value < known.value):
                steps = (*transfers.get(cell, ()), index)
                best[cell, is_lower] = Source(cell, is_lower, value, steps)
        for player in ledger.apply(step):
            transfers.setdefault((player, step[3]), []).append(index)
        if step[3] == HIDDEN:
            laid_face_down.add(step[2])
    return list(best.values())


def _steps_about(frame: Frame, cells: set[Cell]) -> list[int]:
    """Those in which one of the cells answers or may ask, and their players' face-down sets."""
    record, players = frame.record, {player for player, _ in cells}
    cells = cells | {(player, HIDDEN) for player in players}
    asking = frame.rules.asker_holds or YES in record.kinds
    found: set[int] = set()
    for column in (record.targets, record.actors) if asking else (record.targets,):
        theirs = compress(count(), map(players.__contains__, column))
        found.update(index for index in theirs if (column[index], record.suits[index]) in cells)
    return sorted(found)
