"""The rules as arrays: what each statement makes of each column, and of each set of hands."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from qfcore.game.moves import LAY, NO, YES
from qfcore.game.rules import Rules
from qfcore.strategy.positions import Array
from qfcore.strategy.successors import public_outcome
from qfcore.strategy.whole.keys import Keys, keys_for, tightened


class Lookups(NamedTuple):
    """Arrays are by column or by hands, and then by seat or by group of seats, a bit mask."""

    seats: tuple[int, ...]
    """A tuple, so that its length is a constant to the compiler."""
    hand: int
    column_bits: int
    asker_holds: bool
    deduction: bool
    low: Array
    high: Array
    certain: Array
    least: Array
    """The fewest fingers of the suit that a group holds."""
    squeezed: Array
    """The column once a group has room for only so many more than its `least`."""
    denied: Array
    admitted: Array
    """The column once a seat is known to hold some."""
    handed: Array
    """The column once a seat that is known to hold some has given one to the mover."""
    turned: Array
    """The column with its seats counted from another."""
    fingers: Array
    """By hands and group."""
    public: Array
    """By hands, kind of move and target: the hands after it, the seat that is next or has won,
    the same hands counted from that seat, and whether it has won."""


@lru_cache(maxsize=4)
def lookups_for(seats: int, rules: Rules) -> Lookups:
    keys = keys_for(seats, rules.hand)
    assert keys
    hand, each = rules.hand, np.eye(seats, dtype=int)
    groups = np.arange(2**seats)[:, None] >> np.arange(seats) & 1

    def columns(low: Array, high: Array) -> Array:
        """Bounds that no suit can meet get column 0, which no move then looks up."""
        low, high = np.broadcast_arrays(low, high)
        low, high = tightened(low, high, hand)
        possible = ((low >= 0) & (low <= high)).all(axis=-1)
        return np.where(possible, keys.columns(low, high), 0).astype(np.uint16)

    held = keys.low @ groups.T
    overflow = hand * keys.high.any(axis=1, keepdims=True) - keys.high @ (1 - groups).T
    least = np.maximum(held, overflow)
    room = least[:, :, None] + np.arange(hand + 1)
    rise, fall = ((room - part[:, :, None])[..., None] for part in (held, overflow))
    low, high, inside = keys.low[:, None, None], keys.high[:, None, None], groups[:, None] == 1
    squeezed = columns(
        np.where(inside, low, np.maximum(low, high - fall)),
        np.where(inside, np.minimum(high, low + rise), high),
    )
    low, high = keys.low[:, None], keys.high[:, None]
    turns = (np.arange(seats)[:, None] + np.arange(seats)) % seats
    return Lookups(
        seats=tuple(range(seats)),
        hand=hand,
        column_bits=keys.column_bits,
        asker_holds=rules.asker_holds,
        deduction=rules.ending == "deduction",
        low=keys.low.astype(np.int8),
        high=keys.high.astype(np.int8),
        certain=(keys.low == keys.high).all(axis=1),
        least=least.astype(np.int8),
        squeezed=np.ascontiguousarray(squeezed),
        denied=np.ascontiguousarray(columns(low, high * (1 - each))),
        admitted=np.ascontiguousarray(columns(np.maximum(low, each), high)),
        handed=np.ascontiguousarray(columns(low - each + each[0], high - each + each[0])),
        turned=np.ascontiguousarray(columns(keys.low[:, turns], keys.high[:, turns])),
        fingers=(keys.fingers @ groups.T).astype(np.int8),
        public=_public(keys, rules),
    )


def _public(keys: Keys, rules: Rules) -> Array:
    all_hands = [tuple(fingers) for fingers in keys.fingers.tolist()]
    number = {fingers: hands for hands, fingers in enumerate(all_hands)}
    moves = [(LAY, 0), *((kind, seat) for kind in (NO, YES) for seat in range(1, keys.seats))]
    public = np.zeros((len(all_hands), LAY + 1, keys.seats, 4), dtype=np.int64)
    for hands, fingers in enumerate(all_hands):
        for kind, target in moves:
            after = list(fingers)
            after[target] -= {NO: 0, YES: 1, LAY: keys.hand}[kind]
            after[0] += kind == YES
            if after[target] >= 0:
                won, seat = public_outcome(rules, kind, target, *after)
                turned = (*after[seat:], *after[:seat])
                public[hands, kind, target] = number[tuple(after)], seat, number[turned], won
    return public
