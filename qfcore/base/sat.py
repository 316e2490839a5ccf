"""A small facade over python-sat that honours deadlines and Ctrl-C."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import TracebackType

import pysolvers
from pysat.solvers import Solver

from qfcore.base.errors import NEVER, Deadline

_SLICE_EFFORT = 200_000_000


class SatSolver:
    """Incremental CaDiCaL. Use it in a `with` block, which frees its memory."""

    def __init__(self, clauses: Iterable[Sequence[int]] = ()) -> None:
        self._solver = Solver(name="cadical195")
        self._literals = 0
        for clause in clauses:
            self.add(clause)

    def add(self, clause: Sequence[int]) -> None:
        self._solver.add_clause(clause)
        self._literals += len(clause)

    def solve(self, assumptions: Sequence[int] = (), deadline: Deadline = NEVER) -> set[int] | None:
        """The true variables of a model, or None. Raises `Undecided` at the deadline."""
        # CaDiCaL has no timer, so it runs in slices. Their length depends on the formula and not
        # on the clock, which keeps the model the same from run to run.
        conflicts = max(100, min(5000, _SLICE_EFFORT // (self._literals + 1)))
        while True:
            deadline.check()
            self._solver.conf_budget(conflicts)
            try:
                answer = self._solver.solve_limited(assumptions)
            except pysolvers.error:
                raise KeyboardInterrupt from None
            if answer is not None:
                return {each for each in self._solver.get_model() if each > 0} if answer else None

    def __enter__(self) -> SatSolver:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        # After Ctrl-C the solver was left in mid-search, and freeing it can abort the process.
        if kind is KeyboardInterrupt:
            self._solver.solver.cadical = None
        self._solver.delete()
