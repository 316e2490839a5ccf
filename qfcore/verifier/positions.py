"""The rules once more, for checking a strategy: a position's choices, and where each can lead.

Each statement bounds one cell, so what can be is exactly the tables of hands within each cell's
least and most. A **spread** is one way to share a suit among the players. By Hoffman's circulation
theorem, a spread is part of some table exactly if it leaves every group of players room for the
fewest fingers that the other suits can put there.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from operator import le, sub
from typing import NamedTuple

from qfcore.game.rules import Rules
from qfcore.game.strategy_certificate import Column, Position

After = Position | int
"""The position after a move, or the seat that has won by it."""


class Choice(NamedTuple):
    """A question or a lay-down. The player in seat `chooser` picks among its `ends`."""

    chooser: int
    ends: list[After]


def start(seats: int, rules: Rules) -> Position:
    most = rules.hand if rules.start_with_set else rules.hand - 1
    columns = (((0, most),) * seats,) * seats
    return _tight(Position(0, (rules.hand,) * seats, columns), rules.hand)


def is_position(here: Position, seats: int, hand: int) -> bool:
    """Whether it has a game's shape and tight bounds, which is all that `choices` relies on."""
    mover, fingers, columns = here
    if {len(fingers), len(columns), *map(len, columns)} != {seats} or not 0 <= mover < seats:
        return False
    if any(high > hand for column in columns for _, high in column) or not fingers[mover]:
        return False
    in_play = sum(hand for column in columns if any(high for _, high in column))
    possible = sum(fingers) == in_play and all(_spreads(column, hand) for column in columns)
    return possible and _tight(here, hand) == here


def choices(here: Position, rules: Rules) -> Iterator[Choice]:
    """All that the mover can say without contradicting herself; one suit stands for its like."""
    for suit in map(here.columns.index, set(here.columns)):
        if (after := lay_down(here, rules, suit)) is not None:
            yield Choice(here.mover, [after])
        for asked in range(len(here.fingers)):
            if ends := answers(here, rules, asked, suit):
                yield Choice(asked, list(ends.values()))


def lay_down(here: Position, rules: Rules, suit: int) -> After | None:
    shown = _knowing(here, rules.hand, here.mover, suit, rules.hand, rules.hand)
    if shown is None or rules.ending == "deduction":
        return None
    after = _gaining(shown, here.mover, suit, -rules.hand)
    return after if after.fingers[here.mover] else here.mover


def answers(here: Position, rules: Rules, asked: int, suit: int) -> dict[bool, After]:
    """What follows each consistent answer; nothing if the question cannot be put."""
    asker, hand = here.mover, rules.hand
    if asked == asker or not here.fingers[asked]:
        return {}
    put = _knowing(here, hand, asker, suit, 1 if rules.asker_holds else 0, hand)
    ends = {}
    if put and (denied := _knowing(put, hand, asked, suit, 0, 0)):
        ends[False] = _ending(denied, rules, keeps_turn=False)
    if put and (admitted := _knowing(put, hand, asked, suit, 1, hand)):
        after = _gaining(_gaining(admitted, asked, suit, -1), asker, suit, 1)
        emptied = rules.ending == "empty-hand" and not after.fingers[asked]
        ends[True] = asked if emptied else _ending(after, rules, keeps_turn=rules.ask_again)
    return ends


def _ending(after: Position, rules: Rules, *, keeps_turn: bool) -> After:
    asker, fingers, columns = after
    if rules.ending == "deduction":
        known = all(low == high for column in columns for low, high in column)
        if known or any(column[asker][0] == rules.hand for column in columns):
            return asker
    if keeps_turn:
        return after
    later = (*range(asker + 1, len(fingers)), *range(asker + 1))
    return Position(next(seat for seat in later if fingers[seat]), fingers, columns)


def _knowing(
    here: Position, hand: int, seat: int, suit: int, least: int, most: int
) -> Position | None:
    """The position once a player is known to hold so many of a suit; None if she cannot."""
    low, high = here.columns[suit][seat]
    if least <= low and high <= most:
        return here
    # The bounds are tight, so some table has each count between them.
    if high < least or most < low:
        return None
    columns = _with_cell(here.columns, seat, suit, max(low, least), min(high, most))
    return _tight(Position(here.mover, here.fingers, columns), hand)


def _gaining(here: Position, seat: int, suit: int, count: int) -> Position:
    low, high = here.columns[suit][seat]
    fingers = (*here.fingers[:seat], here.fingers[seat] + count, *here.fingers[seat + 1 :])
    columns = _with_cell(here.columns, seat, suit, low + count, high + count)
    return Position(here.mover, fingers, columns)


def _with_cell(
    columns: tuple[Column, ...], seat: int, suit: int, low: int, high: int
) -> tuple[Column, ...]:
    column = (*columns[suit][:seat], (low, high), *columns[suit][seat + 1 :])
    return (*columns[:suit], column, *columns[suit + 1 :])


@lru_cache(maxsize=16)
def _tight(here: Position, hand: int) -> Position:
    """Each bound moved in to a count that some table has."""
    fewest = [_fewest(column, hand) for column in here.columns]
    spare = tuple(map(sub, _by_group(here.fingers), map(sum, zip(*fewest, strict=True))))
    columns = tuple(_within(column, hand, spare) for column in here.columns)
    return Position(here.mover, here.fingers, columns)


@lru_cache(maxsize=2**16)
def _within(column: Column, hand: int, spare: tuple[int, ...]) -> Column:
    """The bounds of the spreads that put at most `spare` more than the fewest in each group."""
    room = [fewest + more for fewest, more in zip(_fewest(column, hand), spare, strict=True)]
    fitting = [each for each in _spreads(column, hand) if all(map(le, _by_group(each), room))]
    return tuple((min(counts), max(counts)) for counts in zip(*fitting, strict=True))


@lru_cache(maxsize=2**12)
def _fewest(column: Column, hand: int) -> tuple[int, ...]:
    return tuple(map(min, zip(*map(_by_group, _spreads(column, hand)), strict=True)))


@lru_cache(maxsize=2**12)
def _spreads(column: Column, hand: int) -> list[tuple[int, ...]]:
    size = hand if any(high for _, high in column) else 0  # a suit that is laid down has none
    spreads: list[tuple[int, ...]] = [()]
    for low, high in column:
        longer = ((*spread, count) for spread, count in product(spreads, range(low, high + 1)))
        spreads = [spread for spread in longer if sum(spread) <= size]
    return [spread for spread in spreads if sum(spread) == size]


@lru_cache(maxsize=2**16)
def _by_group(counts: tuple[int, ...]) -> list[int]:
    """The sum over every group of seats."""
    sums = [0]
    for count in counts:
        sums += [total + count for total in sums]
    return sums
