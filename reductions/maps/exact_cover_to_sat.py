"""Exact cover to SAT: a variable per option.

"At most one" is said pair by pair for an item with few options. With more, a ladder of helper
variables, each "one of the options up to here is chosen", keeps the formula linear.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from reductions.core.reduction import Reduction
from reductions.problems.exact_cover import ExactCover
from reductions.problems.sat import Formula

_MOST_IN_PAIRS = 5


def _users(cover: ExactCover) -> dict[str, list[int]]:
    users: dict[str, list[int]] = {item: [] for item in (*cover.items, *cover.secondary)}
    for number, option in enumerate(cover.options, 1):
        for item in option:
            users[item].append(number)
    return users


def _ladders(cover: ExactCover) -> Iterator[tuple[list[int], range]]:
    """The options of each item that has many, with a helper variable for all but the last."""
    free = len(cover.options) + 1
    for options in _users(cover).values():
        if len(options) > _MOST_IN_PAIRS:
            yield options, range(free, free := free + len(options) - 1)


def image(cover: ExactCover) -> Formula:
    users, variables = _users(cover), len(cover.options)
    clauses = [tuple(users[item]) for item in cover.items]
    for options in users.values():
        if len(options) <= _MOST_IN_PAIRS:
            clauses += ((-one, -other) for one, other in combinations(options, 2))
    for options, rungs in _ladders(cover):
        variables = rungs[-1]
        for index, rung in enumerate(rungs):
            clauses += [(-options[index], rung), (-rung, -options[index + 1])]
        clauses += ((-rung, rung + 1) for rung in rungs[:-1])
    legend = f"variable k, up to {len(cover.options)}: option k is chosen; any others are helpers"
    return Formula(variables, tuple(clauses), (legend,))


def forward(cover: ExactCover, solution: Sequence[int]) -> list[int]:
    chosen = set(solution)
    literals = [each if each in chosen else -each for each in range(1, len(cover.options) + 1)]
    for options, rungs in _ladders(cover):
        reached = False
        for option, rung in zip(options, rungs, strict=False):
            reached |= option in chosen
            literals.append(rung if reached else -rung)
    return literals


def backward(cover: ExactCover, assignment: Sequence[int]) -> list[int]:
    return sorted(literal for literal in assignment if 0 < literal <= len(cover.options))


REDUCTION = Reduction(
    source="exact-cover",
    target="sat",
    image=image,
    forward=forward,
    backward=backward,
    size={
        "variables": "options + entries",
        "clauses": "items + 3*entries",
        "literals": "7*entries",
    },
    summary="a variable per option, and exactly one of each item's options",
)
