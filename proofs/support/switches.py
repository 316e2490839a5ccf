"""Holds a reduction from SAT against its theorem, under the rules that the theorem allows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from random import Random
from typing import Any

from proofs.support.constructions import crowded_formulas, tiny_formulas
from proofs.support.sat_gadgets import under
from reductions.core.reduction import Reduction
from reductions.problems.sat import Formula

PLAY: dict[str, Sequence[Any]] = {
    "ask_again": (True, False),
    "turns": ("seated", "free"),
    "ending": ("empty-hand", "lay-down"),
}
FORMULAS = (
    Formula(0, ()),
    Formula(1, ((1,), ())),
    Formula(1, ((1,), (-1,))),
    Formula(2, ((1, 1, -2), (2, -2))),
    Formula(2, ((1,), (-1, 2), (-2,))),
    Formula(2, ((-1,), (-1, 2), (1, 2))),
    Formula(1, ((1,), (1,), (1,))),
    Formula(2, ((1, 2), (1, -2), (-1, 2), (-1, -2))),
)
"""Half are satisfiable. Some have empty clauses or repeated literals, or need copies."""
MORE_FORMULAS = (*FORMULAS, *tiny_formulas(2), *crowded_formulas(6))


def under_each(
    reduction: Reduction, formulas: Sequence[Formula] = FORMULAS, /, **values: Sequence[Any]
) -> Iterator[tuple[Reduction, Formula]]:
    """Every formula, and every combination of the values, paired at random."""
    settings = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
    Random(0).shuffle(settings)
    count = max(len(settings), len(formulas))
    for _, switches, formula in zip(range(count), cycle(settings), cycle(formulas)):
        yield under(reduction, **switches), formula
