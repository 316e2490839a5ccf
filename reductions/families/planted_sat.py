"""Random k-SAT around a hidden assignment, under which a literal is as often false as true.

Keeping every clause that the assignment satisfies would favour true literals, and a majority vote
would find it. So a clause with t true literals gets the weight q**t, for the q that evens them out.
"""

from __future__ import annotations

from math import comb
from random import Random

from reductions.families.family import Family, Made
from reductions.families.formulas import clause_count, settle_shape, shape
from reductions.families.images import SAT_IMAGE, reduced
from reductions.problems.sat import Formula

_STEPS = 1 << 20


def _weights(width: int) -> list[int]:
    """For 1 to `width` true literals. Whole numbers, so that every platform rounds alike."""

    def weights(q: int) -> list[int]:
        return [comb(width, t) * q ** (t - 1) * _STEPS ** (width - t) for t in range(1, width + 1)]

    low, high = 0, _STEPS
    while high - low > 1:
        middle = (low + high) // 2
        excess = sum((2 * t - width) * weight for t, weight in enumerate(weights(middle), 1))
        low, high = (low, middle) if excess > 0 else (middle, high)
    return [weight * _STEPS // sum(weights(low)) for weight in weights(low)]


def formula(random: Random, variables: int, ratio: float, width: int) -> tuple[Formula, list[int]]:
    """A formula and the assignment that is planted in it."""
    assignment = [variable * random.choice((1, -1)) for variable in range(1, variables + 1)]
    clauses = []
    count = clause_count(variables, ratio)
    for true in random.choices(range(1, width + 1), _weights(width), k=count):
        literals = random.sample(assignment, width)
        clause = literals[:true] + [-literal for literal in literals[true:]]
        clauses.append(tuple(sorted(clause, key=abs)))
    return Formula(variables, tuple(clauses)), assignment


def make(
    random: Random, *, variables: int, ratio: float, width: int, to: str, shuffle: bool
) -> Made:
    instance, assignment = formula(random, variables, ratio, width)
    return reduced("sat", instance, random, to=to, shuffle=shuffle, solution=assignment)


FAMILY = Family(
    name="planted-sat",
    summary="a random formula with a quietly planted assignment",
    parameters=(*shape(least_width=2), *SAT_IMAGE),
    make=make,
    settle=settle_shape,
)
