"""Hamiltonian cycle to SAT: a variable for each vertex and place on the cycle. Time O(n (n + m)).

Each place has one vertex and each vertex one place, and a neighbour of it has the next place.
"""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.encoding.circuits import Circuit
from reductions.problems.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.sat import Formula


def construct(graph: HamiltonianCycle) -> Built:
    if (n := graph.vertices) < 3:
        return Formula(0, ((),)), lambda _: None, lambda _: None
    vertices, places, circuit = range(1, n + 1), range(n), Circuit(n * n)

    def at(vertex: int, place: int) -> int:
        return place % n * n + vertex

    circuit.add(circuit.inputs[at(1, 0)])  # A cycle can start anywhere.
    lines = [[at(vertex, place) for vertex in vertices] for place in places]
    for line in (*lines, *zip(*lines, strict=True)):
        circuit.add(*(circuit.inputs[choice] for choice in line))
        circuit.at_most(1, line)
    neighbours: dict[int, set[int]] = {vertex: set() for vertex in vertices}
    for one, other in graph.edges:
        neighbours[one].add(other)
        neighbours[other].add(one)
    for vertex, near in neighbours.items():
        for place in places:
            following = (circuit.inputs[at(other, place + 1)] for other in sorted(near))
            circuit.add(-circuit.inputs[at(vertex, place)], *following)

    def forward(cycle: list[int]) -> list[int]:
        return circuit.assignment(at(v, place) for place, v in enumerate(cycle, -cycle.index(1)))

    def backward(assignment: list[int]) -> list[int]:
        return [(choice - 1) % n + 1 for choice in circuit.chosen(assignment)]

    formula = circuit.formula(f"variable {n} * p + v + 1: vertex v has place p, from 0")
    return formula, forward, backward


REDUCTION = Reduction(
    source="hamiltonian-cycle",
    target="sat",
    construct=construct,
    size={
        "variables": "3*vertices**2 + 1",
        "clauses": "7*vertices**2 + 2",
        "literals": "15*vertices**2 + 2*vertices*edges + 2",
    },
    summary="a variable per vertex and place, and a neighbour in the next place",
)
