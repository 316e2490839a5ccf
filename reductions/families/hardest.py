"""The family that measured hardest for its length, as large as a number of moves allows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from qfcore.limits import MAX_MOVES
from reductions.families import natural, planted_face_down, planted_lies
from reductions.families.family import Family, Values
from reductions.families.parameters import Parameter

_SPREAD = 4


def _largest(sizes: range, length: Callable[[int], int], moves: int) -> int | None:
    fitting = bisect_right(sizes, moves, key=length)
    return sizes[fitting - 1] if fitting else None


def choose(*, moves: int, face_down: bool) -> tuple[Family, Values]:
    """Below the smallest game of either construction, it is natural play."""
    if face_down:
        degree = planted_face_down.DEGREE
        size = _largest(
            range(8, moves, 2), lambda n: planted_face_down.most_moves(n, degree), moves
        )
        if size:
            return planted_face_down.FAMILY, {"choosers": size, "degree": degree}
        return natural.FAMILY, {"moves": moves, "face-down": True}
    size = _largest(range(4, moves, 2), lambda n: planted_lies.length(n, _SPREAD), moves)
    if size:
        return planted_lies.FAMILY, {"players": size, "spread": _SPREAD}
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
