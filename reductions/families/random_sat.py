"""Uniform random k-SAT. At width 3 the answer turns from yes to no near 4.26 clauses a variable."""

from __future__ import annotations

from random import Random

from reductions.families.family import Family, Made
from reductions.families.formulas import clause_count, settle_shape, shape
from reductions.families.images import SAT_IMAGE, reduced
from reductions.problems.sat import Formula


def formula(random: Random, variables: int, ratio: float, width: int) -> Formula:
    def clause() -> tuple[int, ...]:
        chosen = sorted(random.sample(range(1, variables + 1), width))
        return tuple(variable * random.choice((1, -1)) for variable in chosen)

    return Formula(variables, tuple(clause() for _ in range(clause_count(variables, ratio))))


def make(
    random: Random, *, variables: int, ratio: float, width: int, to: str, shuffle: bool
) -> Made:
    return reduced("sat", formula(random, variables, ratio, width), random, to=to, shuffle=shuffle)


FAMILY = Family(
    name="random-sat",
    summary="a uniform random formula; the answer is not known",
    parameters=(*shape(least_width=1), *SAT_IMAGE),
    make=make,
    settle=settle_shape,
)
