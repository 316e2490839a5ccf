"""Graph colouring, in DIMACS `.col`. A solution is a colour from 1 per vertex."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from random import Random

from qfcore.base.errors import Deadline, InputError
from reductions.core.problem import InvalidSolution, Problem, refuse_excess
from reductions.formats.text import excerpt, integers, numbered_lines
from reductions.problems.common.solutions import (
    SAMPLES,
    as_numbers,
    of_type,
    parse_numbers,
    without_each,
)

LIMITS = {"vertices": 10_000_000, "edges": 20_000_000}
_HEADER = re.compile(r"p\s+(?:edges?|col)\s+([0-9]{1,30})\s+([0-9]{1,30})")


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

    def __str__(self) -> str:
        header = f"c colors: {self.colors}\np edge {self.vertices} {len(self.edges)}\n"
        return header + "".join(f"e {one} {other}\n" for one, other in self.edges)


def parse(text: str, colors: int | None = None) -> Coloring:
    lines = ((number, line.lower()) for number, line in numbered_lines(text) if line[0] not in "cC")
    header_line, line = next(lines, (None, ""))
    if not (header := _HEADER.fullmatch(line)):
        found = f"not {excerpt(line)}" if line else "but there is none"
        raise InputError(f"expected 'p edge VERTICES EDGES', {found}", line=header_line)
    vertices, promised = int(header[1]), int(header[2])
    size = {"vertices": vertices, "edges": promised}
    refuse_excess("the header promises", size, LIMITS, header_line)
    # An "n" line weighs a vertex, which has no bearing on colouring it.
    listed = [_edge(line, number, vertices) for number, line in lines if line.split()[0] != "n"]
    edges = tuple(dict.fromkeys(listed))
    if promised not in (len(listed), len(edges)):
        cause = f"the header promises {promised:,} edges, but there are {len(listed):,}"
        raise InputError(f"{cause}; is the file cut short?", line=header_line)
    if colors is None:
        if not (noted := re.search(r"^c colors: ([0-9]{1,30})\s*$", text, re.MULTILINE)):
            raise InputError("a graph does not say how many colours to use; give --colors K")
        colors = int(noted[1])
    return Coloring(vertices, edges, colors)


def _edge(line: str, number: int, vertices: int) -> tuple[int, int]:
    words = line.split()
    if words[0] != "e" or len(words) != 3:
        raise InputError(f"expected 'e VERTEX VERTEX', not {excerpt(line)}", line=number)
    low, high = sorted(integers(line[1:], number))
    if low < 1 or high > vertices:
        cause = f"there is no vertex {low if low < 1 else high}: they run from 1 to {vertices}"
        raise InputError(cause, line=number)
    return low, high


def check(graph: Coloring, solution: Sequence[int]) -> None:
    colors = as_numbers(solution, "colour", graph.colors)
    if len(colors) != graph.vertices:
        raise InvalidSolution(f"there are {len(colors)} colours for {graph.vertices} vertices")
    for one, other in graph.edges:
        if colors[one - 1] == colors[other - 1]:
            raise InvalidSolution(f"both ends of edge {one}-{other} have colour {colors[one - 1]}")


def solve(graph: Coloring, timeout: float | None = None) -> list[int] | None:
    deadline = Deadline(timeout)
    deadline.check()
    if (graph.vertices and not graph.colors) or any(one == other for one, other in graph.edges):
        return None
    neighbours: dict[int, set[int]] = defaultdict(set)
    for one, other in graph.edges:
        neighbours[one].add(other)
        neighbours[other].add(one)
    # A vertex with fewer neighbours than colours can wait: a colour will be left for it.
    degree = {vertex: len(around) for vertex, around in neighbours.items()}
    waiting = [vertex for vertex in degree if degree[vertex] < graph.colors]
    for vertex in waiting:
        for other in neighbours[vertex]:
            degree[other] -= 1
            if degree[other] == graph.colors - 1:
                waiting.append(other)
    core = neighbours.keys() - waiting
    color = _search({each: neighbours[each] & core for each in core}, graph.colors, deadline)
    if color is None:
        return None
    for vertex in reversed(waiting):
        taken = {color.get(other) for other in neighbours[vertex]}
        color[vertex] = next(each for each in count(1) if each not in taken)
    return [color.get(vertex, 1) for vertex in range(1, graph.vertices + 1)]


def _search(
    neighbours: Mapping[int, set[int]], colors: int, deadline: Deadline
) -> dict[int, int] | None:
    """Backtracking in DSATUR order: next is the vertex that sees the most colours."""
    seen: dict[int, Counter[int]] = {vertex: Counter() for vertex in neighbours}
    blank, color = set(neighbours), dict[int, int]()
    trail: list[tuple[int, list[int], int]] = []
    used = 0
    while blank:
        deadline.check()
        vertex = max(blank, key=lambda each: (len(seen[each]), len(neighbours[each]), -each))
        if not seen[vertex]:
            # A new component: no choice made so far can matter to it.
            trail, used = [], 0
        untried = [each for each in range(min(colors, used + 1), 0, -1) if each not in seen[vertex]]
        while not untried:
            if not trail:
                return None
            vertex, untried, used = trail.pop()
            blank.add(vertex)
            for other in neighbours[vertex]:
                seen[other][color[vertex]] -= 1
                if not seen[other][color[vertex]]:
                    del seen[other][color[vertex]]
        color[vertex] = untried.pop()
        trail.append((vertex, untried, used))
        used = max(used, color[vertex])
        blank.remove(vertex)
        for other in neighbours[vertex]:
            seen[other][color[vertex]] += 1
    return color


def sample(graph: Coloring, random: Random) -> Iterator[list[int]]:
    for _ in range(SAMPLES):
        place = random.sample(range(1, graph.vertices + 1), graph.vertices)
        edges = tuple((place[one - 1], place[other - 1]) for one, other in graph.edges)
        if (found := solve(Coloring(graph.vertices, edges, graph.colors))) is not None:
            renamed = random.sample(range(1, graph.colors + 1), max(found, default=0))
            yield [renamed[found[vertex - 1] - 1] for vertex in place]


def generate(random: Random) -> Coloring:
    vertices, density = random.randint(2, 5), random.uniform(0.4, 1)
    pairs = combinations(range(1, vertices + 1), 2)
    edges = tuple(pair for pair in pairs if random.random() < density)
    return Coloring(vertices, edges, random.choice((2, 2, 3)))


def corner_cases() -> Iterator[Coloring]:
    yield from (Coloring(0, (), 0), Coloring(0, (), 2), Coloring(1, (), 0), Coloring(2, (), 1))
    yield from (Coloring(1, ((1, 1),), 2), Coloring(2, ((1, 2),), 1), Coloring(2, ((1, 2),), 4))


def shrink(graph: Coloring) -> Iterator[Coloring]:
    for gone in range(1, graph.vertices + 1):
        kept = (edge for edge in graph.edges if gone not in edge)
        edges = tuple((one - (one > gone), other - (other > gone)) for one, other in kept)
        yield Coloring(graph.vertices - 1, edges, graph.colors)
    for edges in without_each(graph.edges):
        yield Coloring(graph.vertices, edges, graph.colors)
    if graph.colors > 1:
        yield Coloring(graph.vertices, graph.edges, graph.colors - 1)


PROBLEM: Problem[Coloring, list[int]] = Problem(
    name="coloring",
    summary="colour a graph so that neighbours differ",
    complexity="NP-complete",
    generate=generate,
    solve=solve,
    check=check,
    validate=of_type(Coloring),
    measure=lambda graph: {
        "vertices": graph.vertices,
        "edges": len(graph.edges),
        "colors": graph.colors,
    },
    limits=LIMITS,
    corner_cases=corner_cases,
    shrink=shrink,
    sample=sample,
    parse=parse,
    format=str,
    comment="c",
    parse_solution=parse_numbers,
)
