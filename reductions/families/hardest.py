"""The family that measured hardest for its length, as large as a number of moves allows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from qfcore import InputError
from qfcore.base.limits import MAX_MOVES
from reductions.core.parameters import Parameter
from reductions.families import natural, planted_groups, planted_supply, uneven_camps
from reductions.families.family import Family, Values

_WIDEST_SPREAD = 30


def _largest(sizes: range, length: Callable[[int], int], moves: int) -> int | None:
    fitting = bisect_right(sizes, moves, key=length)
    return sizes[fitting - 1] if fitting else None


def _groups(players: int, answer: str) -> Values:
    """A yes needs few enough groups that few covers exist.

    A no needs groups of four and a large hand, or the cuts of HiGHS soon find the count.
    """
    if answer == "no":
        spread = min(_WIDEST_SPREAD, 1 + players // 3)
        return {"players": players, "group": 4, "spread": spread, "degree": players}
    spread = min(_WIDEST_SPREAD, players // 2)
    return {"players": players, "group": 3, "spread": spread, "degree": round(3.9 + spread / 20, 2)}


def choose(*, moves: int, face_down: bool, answer: str) -> tuple[Family, Values]:
    """Below the smallest game of a construction, a yes is natural play."""
    if not face_down:
        sizes = range(6, moves, 3) if answer == "yes" else range(8, moves, 4)
        if size := _largest(sizes, lambda n: planted_groups.length(**_groups(n, answer)), moves):
            return planted_groups.FAMILY, _groups(size, answer) | {"answer": answer}
    elif answer == "yes":
        if size := _largest(range(16, moves, 8), planted_supply.most_moves, moves):
            return planted_supply.FAMILY, {"choosers": size}
    elif size := _largest(range(8, moves, 2), uneven_camps.most_moves, moves):
        return uneven_camps.FAMILY, {"choosers": size}
    if answer == "no":
        least = (
            uneven_camps.most_moves(8) if face_down else planted_groups.length(**_groups(8, answer))
        )
        raise InputError(f"the shortest such contradiction may take {least:,} moves; allow that")
    hidden = {"face-down": True} if face_down else {"lies": 1 + moves // 10}
    return natural.FAMILY, {"moves": moves} | hidden


FAMILY = Family(
    name="hardest",
    summary="the hardest family that we measured within --moves, with a known answer",
    parameters=(
        Parameter("moves", int, 10_000, "the most moves", least=1, most=MAX_MOVES),
        Parameter("face-down", bool, False, "keep to four fingers and no lies"),
        Parameter("answer", str, "yes", "no gives a contradiction", choices=("yes", "no")),
    ),
    _stands_for=choose,
)
