"""Graph colouring, in DIMACS or as an edge list. A solution is a colour from 1 per vertex."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from qfcore import InputError
from reductions.core.parameters import Parameter
from reductions.core.problem import InvalidSolution, Problem
from reductions.formats import graphs
from reductions.formats.claims import parse_number_list
from reductions.formats.text import Text
from reductions.problems.common.solutions import as_numbers, of_type
from reductions.small import colorings, small_instances
from reductions.solvers import coloring as solver

if TYPE_CHECKING:
    import networkx


LIMITS = {"vertices": 10_000_000, "edges": 20_000_000}


@dataclass(frozen=True)
class Coloring:
    """Colour the vertices 1 to `vertices` with `colors` colours, unlike along every edge."""

    vertices: int
    edges: tuple[tuple[int, int], ...]
    colors: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "edges", tuple(map(tuple, self.edges)))
        for name, value in (("vertices", self.vertices), ("colors", self.colors)):
            if type(value) is not int or value < 0:
                raise InputError(f"the number of {name} is 0 or more, not {value!r}")
        for edge in self.edges:
            if len(edge) != 2 or not all(type(e) is int and 0 < e <= self.vertices for e in edge):
                raise InputError(f"{edge!r} is no edge on the vertices 1 to {self.vertices}")

    @classmethod
    def from_networkx(cls, graph: networkx.Graph[Any], colors: int) -> Coloring:
        """Vertex i is the i-th node: by size if all are whole numbers, else in their order."""
        return cls(*graphs.from_networkx(graph), colors)

    def to_networkx(self) -> networkx.Graph[int]:
        return graphs.to_networkx(self.vertices, self.edges)

    def __str__(self) -> str:
        return graphs.format_graph(self.vertices, self.edges, colors=self.colors)


def parse(text: Text, colors: int | None = None) -> Coloring:
    graph = graphs.parse_graph(text, LIMITS)
    if (colors := graph.notes.get("colors") if colors is None else colors) is None:
        raise InputError("a graph does not say how many colours to use; give --colors K")
    return Coloring(graph.vertices, graph.edges, colors)


def check(graph: Coloring, solution: Sequence[int]) -> None:
    colors = as_numbers(solution, "colour", graph.colors)
    if len(colors) != graph.vertices:
        raise InvalidSolution(f"there are {len(colors)} colours for {graph.vertices} vertices")
    for one, other in graph.edges:
        if colors[one - 1] == colors[other - 1]:
            raise InvalidSolution(f"both ends of edge {one}-{other} have colour {colors[one - 1]}")


PROBLEM: Problem[Coloring, list[int]] = Problem(
    name="coloring",
    summary="colour a graph so that neighbours differ",
    complexity="NP-complete",
    solve=lambda graph, timeout=None: solver.solve(
        graph.vertices, graph.edges, graph.colors, timeout
    ),
    check=check,
    validate=of_type(Coloring),
    measure=lambda graph: {
        "vertices": graph.vertices,
        "edges": len(graph.edges),
        "colors": graph.colors,
    },
    limits=LIMITS,
    sample=lambda graph, random: solver.sample(graph.vertices, graph.edges, graph.colors, random),
    parse=parse,
    options=(Parameter("colors", int, None, "how many colours"),),
    reads_blocks=True,
    format=str,
    comment="c",
    parse_solution=parse_number_list,
    **small_instances(Coloring, colorings),
)
