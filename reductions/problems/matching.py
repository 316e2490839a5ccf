"""Bipartite perfect matching. A solution is a list of (left, right) pairs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Any

from qfcore.base.errors import Deadline, InputError
from qfcore.base.files import Path
from qfcore.base.showing import drawn
from reductions.core.problem import InvalidSolution, Problem
from reductions.formats.matrix_market import (
    format_matrix,
    is_matrix_market,
    numbered,
    parse_matrix,
)
from reductions.formats.text import parse_rows
from reductions.problems.common.solutions import (
    SAMPLES,
    as_list,
    of_type,
    parse_claim,
    require_once,
    without_each,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Pair = tuple[str, str]
LIMITS = {"left": 5_000_000, "right": 5_000_000, "edges": 20_000_000}


@dataclass(frozen=True)
class BipartiteGraph:
    """Each edge is (left, right). The two sides may use the same names."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "left", tuple(self.left))
        object.__setattr__(self, "right", tuple(self.right))
        object.__setattr__(self, "edges", tuple(dict.fromkeys(map(tuple, self.edges))))
        left, right = set(self.left), set(self.right)
        if len(left) < len(self.left) or len(right) < len(self.right):
            raise InputError("two vertices on one side have the same name")
        if not all(isinstance(name, str) for name in left | right):
            raise InputError("a vertex is named by text")
        for edge in self.edges:
            if len(edge) != 2 or edge[0] not in left or edge[1] not in right:
                raise InputError(f"{edge!r} does not join a left vertex to a right one")

    def plot(self, path: Path | None = None, *, matching: Iterable[Sequence[str]] = ()) -> Figure:
        """The graph with the edges of `matching` in bold, saved if a path is given."""
        return drawn(self, path, matching)

    def __str__(self) -> str:
        return format_matrix(self.left, self.right, self.edges)


def parse(text: str) -> BipartiteGraph:
    if is_matrix_market(text):
        return BipartiteGraph(*parse_matrix(text, LIMITS))
    edges = _pairs(text)
    left, right = (tuple(dict.fromkeys(edge[side] for edge in edges)) for side in (0, 1))
    return BipartiteGraph(left, right, tuple(edges))


def _pairs(text: str) -> list[Pair]:
    text = re.sub(r"(?m)^%.*", "", text)
    return [(left, right) for left, right in parse_rows(text, ("left", "right"))]


def parse_solution(graph: BipartiteGraph, text: str) -> Any:
    pairs = parse_claim(text, _pairs)
    if not isinstance(pairs, list) or not all(isinstance(each, list | tuple) for each in pairs):
        return pairs
    pairs = [tuple(map(str, pair)) for pair in pairs]
    # Another program knows only the row and column numbers of the file that we wrote.
    rows = dict(zip(numbered(len(graph.left)), graph.left, strict=True))
    columns = dict(zip(numbered(len(graph.right)), graph.right, strict=True))
    by_number = all(len(pair) == 2 and pair[0] in rows and pair[1] in columns for pair in pairs)
    if by_number and not set(graph.edges).issuperset(pairs):
        return [(rows[row], columns[column]) for row, column in pairs]
    return pairs


def to_json(graph: BipartiteGraph, pairs: Sequence[Pair]) -> list[list[Any]]:
    """Row and column numbers for a matrix, and names otherwise."""
    matrix = all(side == numbered(len(side)) for side in (graph.left, graph.right))
    return [[int(name) if matrix else name for name in pair] for pair in pairs]


def check(graph: BipartiteGraph, solution: Sequence[Pair]) -> None:
    pairs = [tuple(map(str, as_list(each, "two names"))) for each in as_list(solution, "pairs")]
    edges = set(graph.edges)
    for pair in pairs:
        if pair not in edges:
            raise InvalidSolution(f"{pair!r} is not an edge")
    require_once("left vertex", (pair[0] for pair in pairs), graph.left)
    require_once("right vertex", (pair[1] for pair in pairs), graph.right)


def solve(graph: BipartiteGraph, timeout: float | None = None) -> list[Pair] | None:
    """Augmenting paths, after Pothen and Fan.

    networkx's matchings recurse, so long paths overflow the stack, and they cannot time out.
    """
    deadline = Deadline(timeout)
    deadline.check()
    if len(graph.left) != len(graph.right):
        return None
    neighbours: dict[str, list[str]] = {vertex: [] for vertex in graph.left}
    for left, right in graph.edges:
        neighbours[left].append(right)
    owner: dict[str, str] = {}
    unmatched = list(graph.left)
    while unmatched:
        visited: set[str] = set()
        still = [v for v in unmatched if not _augment(v, neighbours, owner, visited, deadline)]
        if len(still) == len(unmatched):
            return None
        unmatched = still
        for around in neighbours.values():
            around.reverse()
    partner = {left: right for right, left in owner.items()}
    return [(left, partner[left]) for left in graph.left]


def _augment(
    start: str,
    neighbours: dict[str, list[str]],
    owner: dict[str, str],
    visited: set[str],
    deadline: Deadline,
) -> bool:
    path: list[tuple[str, Iterator[str]]] = []
    steps: list[str] = []
    vertex = start
    while True:
        deadline.check()
        path.append((vertex, iter(neighbours[vertex])))
        free = next((right for right in neighbours[vertex] if right not in owner), None)
        if free is not None:
            owner.update(zip([*steps, free], (left for left, _ in path), strict=True))
            return True
        while (step := next((each for each in path[-1][1] if each not in visited), None)) is None:
            path.pop()
            if not path:
                return False
            steps.pop()
        visited.add(step)
        steps.append(step)
        vertex = owner[step]


def sample(graph: BipartiteGraph, random: Random) -> Iterator[list[Pair]]:
    for _ in range(SAMPLES):
        left = tuple(random.sample(graph.left, len(graph.left)))
        edges = tuple(random.sample(graph.edges, len(graph.edges)))
        if (pairs := solve(BipartiteGraph(left, graph.right, edges))) is not None:
            yield sorted(pairs, key=lambda pair: graph.left.index(pair[0]))


def generate(random: Random) -> BipartiteGraph:
    side = numbered(random.randint(2, 5))
    edges = tuple(pair for pair in product(side, side) if random.random() < 0.5)
    return BipartiteGraph(side, side, edges)


def corner_cases() -> Iterator[BipartiteGraph]:
    one, two, awkward = ("a",), ("a", "A"), ("for", "Mary Ann?", "#1")
    for left, right in (((), ()), (one, ()), (one, one), (one, two), (two, one), (two, two)):
        yield BipartiteGraph(left, right, tuple(product(left, right)))
    yield from (BipartiteGraph(one, one, ()), BipartiteGraph(two, two, ()))
    yield BipartiteGraph(two, two, tuple(product(two, two))[1:])
    yield BipartiteGraph(awkward, awkward, tuple(zip(awkward, awkward, strict=True)))


def shrink(graph: BipartiteGraph) -> Iterator[BipartiteGraph]:
    for left, right in product(without_each(graph.left), without_each(graph.right)):
        edges = tuple(edge for edge in graph.edges if edge[0] in left and edge[1] in right)
        yield BipartiteGraph(left, right, edges)
    for edges in without_each(graph.edges):
        yield replace(graph, edges=edges)


PROBLEM: Problem[BipartiteGraph, list[Pair]] = Problem(
    name="matching",
    summary="match every vertex of a bipartite graph",
    complexity="P",
    generate=generate,
    solve=solve,
    check=check,
    validate=of_type(BipartiteGraph),
    measure=lambda graph: {
        "left": len(graph.left),
        "right": len(graph.right),
        "edges": len(graph.edges),
    },
    limits=LIMITS,
    corner_cases=corner_cases,
    shrink=shrink,
    sample=sample,
    parse=parse,
    format=str,
    comment="%",
    to_json=to_json,
    parse_solution=parse_solution,
)
