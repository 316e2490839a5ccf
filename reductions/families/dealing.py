"""Random arrangements that several families need."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate, pairwise
from random import Random
from typing import TypeVar

from qfcore import InputError

Item = TypeVar("Item")

_TRIES_PER_GROUP = 10_000


def deal_out(
    deck: list[Item],
    sizes: int | list[int],
    flaws: Callable[[int, list[Item]], int],
    random: Random,
) -> list[list[Item]]:
    """Shuffle a deck into groups of these sizes, then swap items until no group has `flaws`.

    `flaws` gets the position of a group and its items, and counts what is wrong with it.
    """
    deck = random.sample(deck, len(deck))
    sizes = [sizes] * (len(deck) // sizes) if isinstance(sizes, int) else sizes
    groups = [deck[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]
    pending = list(range(len(groups)))
    while pending:
        index = pending.pop()
        group, tries = groups[index], 0
        while own := flaws(index, group):
            if (tries := tries + 1) > _TRIES_PER_GROUP:
                raise InputError("these parameters leave too little room; try a larger game")
            partner = random.randrange(len(groups))
            if not (other := groups[partner]):
                continue
            before = own + flaws(partner, other)
            i, j = random.randrange(len(group)), random.randrange(len(other))
            group[i], other[j] = other[j], group[i]
            # Swaps that only move a flaw are kept too: they lead out of dead ends.
            if flaws(index, group) + flaws(partner, other) > before:
                group[i], other[j] = other[j], group[i]
            elif flaws(partner, other):
                pending.append(partner)
    return groups


def repeats(_: int, group: list[int]) -> int:
    """The flaws of a group whose items must all differ."""
    return len(group) - len(set(group))


def spread_evenly(total: int, places: int, random: Random) -> list[int]:
    shares = [total // places + (place < total % places) for place in range(places)]
    return random.sample(shares, places)
