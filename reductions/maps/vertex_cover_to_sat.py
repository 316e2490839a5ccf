"""Vertex cover to SAT: a variable a vertex, a clause an edge, and a counter. Linear time."""

from __future__ import annotations

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.encoding.circuits import MOST_IN_UNARY, Circuit
from reductions.problems.vertex_cover import VertexCover


def construct(graph: VertexCover) -> Built:
    circuit = Circuit(graph.vertices)
    for one, other in graph.edges:
        circuit.add(circuit.inputs[one], circuit.inputs[other])
    if graph.size < graph.vertices:
        circuit.at_most(graph.size, circuit.inputs)
    formula = circuit.formula("variable v + 1: vertex v is in the cover")
    return formula, circuit.assignment, circuit.chosen


_CLAUSES = f"edges + vertices*(2*Min(size, {MOST_IN_UNARY}) + 8) + 2"
REDUCTION = Reduction(
    source="vertex-cover",
    target="sat",
    construct=construct,
    size={"variables": "10*vertices + 1", "clauses": _CLAUSES, "literals": f"3*({_CLAUSES})"},
    summary="a variable per vertex, a clause per edge, and a counter",
)
