"""SAT to subset sum, as in Sipser's textbook, for clauses of any width. Quadratic time.

Each number has a decimal column for each variable and each clause, and no column can carry. A
literal has a 1 for its variable and for each clause that it is in. The target takes one literal of
each variable, and w in a clause of width w, which has only w - 1 spare ones to make up the count.
"""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.problems.sat import Formula
from reductions.problems.subset_sum import SubsetSum


def construct(formula: Formula) -> Built:
    variables = range(1, formula.variables + 1)
    number = {literal: 0 for x in variables for literal in (x, -x)}
    spares: list[range] = []
    ones: list[int] = []
    target, unit = 0, 1
    for clause in map(set, reversed(formula.clauses)):
        width = max(1, len(clause))
        for literal in clause:
            number[literal] += unit
        first = len(number) + len(ones) + 1
        spares.append(range(first, first + width - 1))
        ones += [unit] * (width - 1)
        target += width * unit
        unit *= 10 ** len(str(2 * width))
    for x in reversed(variables):
        number[x] += unit
        number[-x] += unit
        target += unit
        unit *= 10
    item = {literal: i for i, literal in enumerate(number, 1)}

    def forward(assignment: list[int]) -> list[int]:
        true = set(assignment)
        chosen = [item[literal] for literal in true]
        for clause, spare in zip(reversed(formula.clauses), spares, strict=True):
            chosen += spare[: len(set(clause) - true)]
        return sorted(chosen)

    def backward(chosen: list[int]) -> list[int]:
        taken = set(chosen)
        return [x if item[x] in taken else -x for x in variables]

    return SubsetSum((*number.values(), *ones), target), forward, backward


REDUCTION = Reduction(
    source="sat",
    target="subset-sum",
    construct=construct,
    size={"items": "2*variables + literals", "bits": "4*(variables + clauses) + literals"},
    estimate=lambda formula: {"bits": 10 * (formula.variables + len(formula.clauses)) // 3},
    summary="a number per literal, with a decimal column per variable and per clause",
)
