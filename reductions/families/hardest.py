"""The family that measured hardest for its length, as large as a number of moves allows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from qfcore.base.limits import MAX_MOVES
from reductions.core.parameters import Parameter
from reductions.families import natural, planted_face_down, planted_lies
from reductions.families.family import Family, Values


def _largest(least: int, length: Callable[[int], int], moves: int) -> int | None:
    sizes = range(least, moves, 2)
    fitting = bisect_right(sizes, moves, key=length)
    return sizes[fitting - 1] if fitting else None


def _spread(players: int) -> int:
    """It grows with the table, or pairs with equal sums would be too easy to come by."""
    return max(4, players // 6)


def choose(*, moves: int, face_down: bool) -> tuple[Family, Values]:
    """Below the smallest game of either construction, it is natural play."""
    if face_down:
        if size := _largest(8, planted_face_down.most_moves, moves):
            return planted_face_down.FAMILY, {"choosers": size}
        return natural.FAMILY, {"moves": moves, "face-down": True}
    if size := _largest(4, lambda players: planted_lies.length(players, _spread(players)), moves):
        return planted_lies.FAMILY, {"players": size, "spread": _spread(size)}
    return natural.FAMILY, {"moves": moves, "lies": 1 + moves // 10}


FAMILY = Family(
    name="hardest",
    summary="the hardest family that we measured within --moves, with a planted solution",
    parameters=(
        Parameter("moves", int, 10_000, "the most moves", least=1, most=MAX_MOVES),
        Parameter("face-down", bool, False, "keep to four fingers and no lies"),
    ),
    _stands_for=choose,
)
