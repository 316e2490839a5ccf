"""A small facade over python-sat that honours deadlines and Ctrl-C."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from types import TracebackType

import pysolvers
from pysat.solvers import Solver

from qfcore.errors import NEVER, Deadline

_SLICE_SECONDS = 0.25


class SatSolver:
    """Incremental CaDiCaL. Use it in a `with` block, which frees its memory."""

    def __init__(self, clauses: Iterable[Sequence[int]] = ()) -> None:
        self._solver = Solver(name="cadical195")
        self._conflicts_per_slice = 2000
        for clause in clauses:
            self.add(clause)

    def add(self, clause: Sequence[int]) -> None:
        self._solver.add_clause(clause)

    def prefer(self, literals: Sequence[int]) -> None:
        """Try these literals first."""
        self._solver.set_phases(literals)

    def solve(self, assumptions: Sequence[int] = (), deadline: Deadline = NEVER) -> set[int] | None:
        """The true variables of a model, or None. Raises `Undecided` at the deadline."""
        # CaDiCaL has no timer, so it runs in slices of conflicts sized to last a moment each.
        while True:
            deadline.check()
            started = time.monotonic()
            self._solver.conf_budget(self._conflicts_per_slice)
            try:
                answer = self._solver.solve_limited(assumptions)
            except pysolvers.error:
                raise KeyboardInterrupt from None
            if answer is not None:
                return {each for each in self._solver.get_model() if each > 0} if answer else None
            slow = time.monotonic() - started > _SLICE_SECONDS
            self._conflicts_per_slice = max(
                200, int(self._conflicts_per_slice * (0.7 if slow else 1.5))
            )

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
