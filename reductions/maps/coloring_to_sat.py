"""Colouring to SAT: a variable for each vertex and colour.

A vertex may get several colours. Its neighbours then have none of them, so any one will do.
"""

from __future__ import annotations

from collections.abc import Sequence

from reductions.core.reduction import Reduction
from reductions.problems.coloring import Coloring
from reductions.problems.sat import Formula


def _variables(graph: Coloring, vertex: int) -> range:
    return range((vertex - 1) * graph.colors + 1, vertex * graph.colors + 1)


def image(graph: Coloring) -> Formula:
    clauses = [tuple(_variables(graph, vertex)) for vertex in range(1, graph.vertices + 1)]
    for one, other in graph.edges:
        alike = zip(_variables(graph, one), _variables(graph, other), strict=True)
        clauses += ((-mine, -hers) for mine, hers in alike)
    legend = f"variable {graph.colors} * (v - 1) + c: vertex v has colour c"
    return Formula(graph.vertices * graph.colors, tuple(clauses), (legend,))


def forward(graph: Coloring, colors: Sequence[int]) -> list[int]:
    return [
        variable if color == chosen else -variable
        for vertex, chosen in enumerate(colors, 1)
        for color, variable in enumerate(_variables(graph, vertex), 1)
    ]


def backward(graph: Coloring, assignment: Sequence[int]) -> list[int]:
    true = set(assignment)
    return [
        next(color for color, each in enumerate(_variables(graph, vertex), 1) if each in true)
        for vertex in range(1, graph.vertices + 1)
    ]


REDUCTION = Reduction(
    source="coloring",
    target="sat",
    image=image,
    forward=forward,
    backward=backward,
    size={
        "variables": "vertices*colors",
        "clauses": "vertices + edges*colors",
        "literals": "(vertices + 2*edges)*colors",
    },
    exact=("variables", "clauses", "literals"),
    summary="a variable per vertex and colour, and a clause per edge and colour",
)
