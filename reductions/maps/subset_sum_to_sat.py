"""Subset sum to SAT: a variable a number, and a tree of binary adders. Linear time in the bits."""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.encoding.circuits import Circuit
from reductions.encoding.numbers import Binary
from reductions.problems.subset_sum import SubsetSum


def construct(instance: SubsetSum) -> Built:
    circuit = Circuit(len(instance.numbers))
    binary = Binary(circuit)
    terms = [binary.weighted(circuit.inputs[i], n) for i, n in enumerate(instance.numbers, 1)]
    total = binary.total(terms, instance.target)
    circuit.add(binary.at_least(total, instance.target))
    formula = circuit.formula("variable i + 1: number i is chosen")
    return formula, circuit.assignment, circuit.chosen


_CLAUSES = "(15*items + 6)*(bits + 1) + 3"
REDUCTION = Reduction(
    source="subset-sum",
    target="sat",
    construct=construct,
    size={
        "variables": "2*(items + 1)*(bits + 1) + 1",
        "clauses": _CLAUSES,
        "literals": f"4*({_CLAUSES})",
    },
    summary="a variable per number, and adders whose sum must be the target",
)
