"""What the SAT families share."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from qfcore import InputError
from reductions.core.parameters import Parameter
from reductions.families.family import Values
from reductions.families.images import refuse_long_formula
from reductions.problems.sat import LIMITS, Formula


def shape(least_width: int) -> tuple[Parameter, ...]:
    return (
        Parameter("variables", int, 12, "how many variables", least=1, most=LIMITS["variables"]),
        Parameter("ratio", float, 4.26, "clauses per variable", most=10**6),
        Parameter("width", int, 3, "literals per clause", least=least_width, most=100),
    )


def clause_count(variables: int, ratio: float) -> int:
    return int(variables * ratio + 0.5)


def settle_shape(values: Values) -> Values:
    variables, width = values["variables"], values["width"]
    if width > variables:
        raise InputError(f"clauses of width {width} need {width} variables, not {variables}")
    refuse_long_formula(clause_count(variables, values["ratio"]), width)
    return values


def scrambled(variables: int, clauses: Iterable[Iterable[int]], random: Random) -> Formula:
    """The same formula with its variables renamed and flipped, and in another order."""
    renamed = [0, *random.sample(range(1, variables + 1), variables)]
    renamed = [variable * random.choice((1, -1)) for variable in renamed]
    mixed = [[renamed[x] if x > 0 else -renamed[-x] for x in clause] for clause in clauses]
    random.shuffle(mixed)
    return Formula(variables, tuple(tuple(sorted(clause, key=abs)) for clause in mixed))
