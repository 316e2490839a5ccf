"""The checks that the two SAT constructions have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product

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

AtHand = Callable[[int], Reduction]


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
        if len(formula.clauses) == len(occurring) == 2 and reduction.backward:
            found = all_worlds_decode(PROBLEM, reduction, formula)
            decoded = {tuple(reduction.backward(formula, world)) for world in found}
            require(decoded == set(satisfying(formula)), "an assignment has no world", formula)
            formulas, worlds = formulas + 1, worlds + len(found)
    return f"{worlds:,} worlds of {formulas} games"


def formulas_to_games(with_hand: AtHand) -> str:
    formulas = [*tiny_formulas(3), *crowded_formulas(12)]
    return answers_agree(PROBLEM, product(map(with_hand, (3, 4)), formulas), "games")


def with_full_sets(with_hand: AtHand, formulas: Iterable[Formula]) -> str:
    """The same games under `start-with-set`."""

    def relaxed(hand: int) -> Reduction:
        strict = with_hand(hand)
        return replace(
            strict, image=lambda each: strict.image(each).with_rules(start_with_set=True)
        )

    return answers_agree(PROBLEM, product(map(relaxed, (3, 4)), formulas), "games")
