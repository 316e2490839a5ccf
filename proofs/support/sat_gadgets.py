"""The checks that the two SAT constructions have in common."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from proofs.support.claims import at_most, require
from proofs.support.constructions import (
    all_worlds_decode,
    answers_agree,
    crowded_formulas,
    tiny_formulas,
)
from reductions.core.reduction import Reduction
from reductions.gadgets.clauses import size_of_parts
from reductions.problems.sat import PROBLEM, Formula


def under(reduction: Reduction, **switches: Any) -> Reduction:
    found = reduction.under(**switches)
    require(found, "the construction does not offer these rules", switches)
    return found or reduction


def satisfying(formula: Formula) -> Iterator[tuple[int, ...]]:
    for assignment in product(*((x, -x) for x in range(1, formula.variables + 1))):
        if all(set(clause) & set(assignment) for clause in formula.clauses):
            yield assignment


def within_size(size: Mapping[str, str], moves: str) -> None:
    """`moves` is the proof's count. It grows with v, m and e, so their bounds are put in."""
    bounds = dict(zip("vme", size_of_parts("H"), strict=True))
    where = {"N": "2*v + m + e"} | bounds | {"H": "3 + h"}
    at_most("N", size["players"], **where)
    at_most(moves, size["moves"], **where)


def worlds_are_the_assignments(reduction: Reduction) -> str:
    formulas = worlds = 0
    for formula in tiny_formulas(2):
        occurring = {abs(literal) for clause in formula.clauses for literal in clause}
        if len(formula.clauses) == len(occurring) == 2:
            found = all_worlds_decode(PROBLEM, under(reduction, hand=3), formula)
            whole = set(map(tuple, found)) == set(satisfying(formula))
            require(whole, "an assignment has no world", formula)
            formulas, worlds = formulas + 1, worlds + len(found)
    return f"{worlds:,} worlds of {formulas} games"


def formulas_to_games(reduction: Reduction) -> str:
    formulas = [*tiny_formulas(3), *crowded_formulas(12)]
    made = [under(reduction, hand=hand) for hand in (3, 4)]
    return answers_agree(PROBLEM, product(made, formulas), "games")


def with_full_sets(reduction: Reduction) -> str:
    made = [under(reduction, hand=hand, start_with_set=True) for hand in (3, 4)]
    return answers_agree(PROBLEM, product(made, tiny_formulas(2)), "games")
