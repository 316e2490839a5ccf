"""A formula whose first variables are chosen, and whose others just count or add them up."""

from __future__ import annotations

from collections.abc import Iterable

from reductions.core.problem import InvalidSolution
from reductions.encoding.numbers import Binary, Cnf, Unary
from reductions.problems.sat import Formula
from reductions.solvers import sat

MOST_IN_UNARY = 64


class Circuit(Cnf):
    """`inputs[i]` is the variable of choice i, from 1."""

    def __init__(self, choices: int) -> None:
        super().__init__()
        self.inputs = dict(enumerate(self.fresh(choices), 1))

    def at_most(self, most: int, choices: Iterable[int]) -> None:
        count = Unary(self, exact=False) if most <= MOST_IN_UNARY else Binary(self)
        count.total([[self.inputs[i]] for i in choices], most)

    def formula(self, legend: str) -> Formula:
        return Formula(self.variables, tuple(self.clauses), (legend,))

    def assignment(self, chosen: Iterable[int]) -> list[int]:
        """With the inputs fixed, the rest follows by unit propagation or is a Horn formula."""
        true = set(chosen)
        units = [(x if i in true else -x,) for i, x in self.inputs.items()]
        if (model := sat.solve(self.variables, [*units, *self.clauses], None)) is None:
            raise InvalidSolution("these choices do not satisfy the formula")
        return model

    def chosen(self, assignment: Iterable[int]) -> list[int]:
        true = set(assignment)
        return [i for i, x in self.inputs.items() if x in true]
