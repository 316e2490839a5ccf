"""Conflict-driven clause learning, through PySAT. Exponential at worst."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from qfcore.base.errors import Deadline
from reductions.solvers import SAMPLES

Clauses = Sequence[Sequence[int]]
_MOST_WISHES = 12


def solve(variables: int, clauses: Clauses, timeout: float | None) -> list[int] | None:
    from qfcore.base.sat import SatSolver

    deadline = Deadline(timeout)
    with SatSolver() as solver:
        for clause in clauses:
            deadline.check()
            if not clause:
                return None
            solver.add(clause)
        true = solver.solve(deadline=deadline)
    return None if true is None else _assignment(variables, true)


def _assignment(variables: int, true: set[int]) -> list[int]:
    return [each if each in true else -each for each in range(1, variables + 1)]


def sample(variables: int, clauses: Clauses, random: Random) -> Iterator[list[int]]:
    from qfcore.base.sat import SatSolver

    every = range(1, variables + 1)
    with SatSolver([*clauses, *((each, -each) for each in every)]) as solver:
        for _ in range(SAMPLES):
            some = random.sample(every, min(variables, _MOST_WISHES))
            wishes = [random.choice((each, -each)) for each in some]
            while (true := solver.solve(wishes)) is None:
                if not wishes:
                    return
                wishes.pop()
            yield (assignment := _assignment(variables, true))
            if not assignment:
                return
            solver.add([-literal for literal in assignment])
