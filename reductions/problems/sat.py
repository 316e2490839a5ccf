"""Satisfiability, in DIMACS CNF. A solution is a signed literal per variable."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Formula:
    """Clauses over the variables 1 to `variables`; -3 is "not x3"."""

    variables: int
    clauses: tuple[tuple[int, ...], ...]
    comments: tuple[str, ...] = field(default=(), compare=False)
