"""Satisfiability, in DIMACS CNF. A solution is a signed literal per variable."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from qfcore import InputError
from reductions.core.problem import InvalidSolution, Problem
from reductions.formats import cnf
from reductions.formats.solver_output import parse_assignment
from reductions.formats.text import excerpt
from reductions.problems.common.solutions import as_list, of_type, require_once
from reductions.small import formulas, small_instances
from reductions.solvers import sat as solver

LIMITS = {"variables": 10_000_000, "clauses": 20_000_000, "literals": 60_000_000}


@dataclass(frozen=True)
class Formula:
    """Clauses over the variables 1 to `variables`; -3 is "not x3"."""

    variables: int
    clauses: tuple[tuple[int, ...], ...]
    comments: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "clauses", tuple(map(tuple, self.clauses)))
        if type(self.variables) is not int or self.variables < 0:
            raise InputError(f"the number of variables is 0 or more, not {self.variables!r}")
        for literal in set(chain.from_iterable(self.clauses)):
            if type(literal) is not int or not 0 < abs(literal) <= self.variables:
                raise InputError(f"{literal!r} is no literal over {self.variables} variables")

    @classmethod
    def from_pysat(cls, formula: Any) -> Formula:
        """From a `pysat.formula.CNF`, or any list of clauses."""
        return cls(*cnf.from_pysat(formula))

    def to_pysat(self) -> Any:
        """As a `pysat.formula.CNF`."""
        return cnf.to_pysat(self.variables, self.clauses)

    def __str__(self) -> str:
        return cnf.format_cnf(self.variables, self.clauses, self.comments)


def check(formula: Formula, solution: Sequence[int]) -> None:
    literals = as_list(solution, "literals")
    for literal in literals:
        if type(literal) is not int or not 0 < abs(literal) <= formula.variables:
            raise InvalidSolution(f"{literal!r} is no literal over {formula.variables} variables")
    require_once("variable", map(abs, literals), range(1, formula.variables + 1))
    true = set(literals)
    for number, clause in enumerate(formula.clauses, 1):
        if true.isdisjoint(clause):
            raise InvalidSolution(f"clause {number}, {excerpt(str(list(clause)))}, is false")


PROBLEM: Problem[Formula, list[int]] = Problem(
    name="sat",
    summary="satisfy every clause of a formula",
    complexity="NP-complete",
    solve=lambda formula, timeout=None: solver.solve(formula.variables, formula.clauses, timeout),
    check=check,
    validate=of_type(Formula),
    measure=lambda formula: {
        "variables": formula.variables,
        "clauses": len(formula.clauses),
        "literals": sum(map(len, formula.clauses)),
    },
    limits=LIMITS,
    sample=lambda formula, random: solver.sample(formula.variables, formula.clauses, random),
    parse=lambda text: Formula(*cnf.parse_cnf(text, LIMITS)),
    reads_blocks=True,
    format=str,
    comment="c",
    parse_solution=lambda formula, text: parse_assignment(text, formula.variables),
    **small_instances(Formula, formulas),
)
