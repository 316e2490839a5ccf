"""Holds a reduction from SAT against its theorem, under the rules that the theorem allows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, product
from random import Random
from typing import Any

import qfcore
from proofs.support.claims import both_answers, require
from proofs.support.constructions import crowded_formulas, tiny_formulas
from proofs.support.sat_gadgets import under
from reductions.core.reduction import Reduction
from reductions.problems.sat import PROBLEM, Formula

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


def variant_answers_agree(cases: Iterable[tuple[Reduction, Formula]]) -> str:
    """Each image is legal and has its formula's answer, and solutions map both ways.

    The checker decides a variant's game by a SAT solver, on the formula that its rules give.
    """
    answers = []
    for reduction, formula in cases:
        built, solution = reduction.apply(formula), PROBLEM.solve(formula)
        result = qfcore.check(built.image, locate=False)
        answers.append(solution is not None)
        require((result.verdict == "consistent") == answers[-1], "the other answer", formula)
        if solution is not None:
            PROBLEM.check(formula, built.backward(result.witness))
            qfcore.certify(built.image, built.forward(solution))
    return both_answers(answers, "games")
