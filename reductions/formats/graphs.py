"""Graphs on the vertices 1 to n: DIMACS, PACE and TSPLIB files, edge lists, and networkx."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from qfcore import InputError
from reductions.core.problem import refuse_excess
from reductions.formats.rows import parse_edge_list
from reductions.formats.text import (
    NUMBER,
    Limits,
    Lines,
    Text,
    blocks,
    doubt,
    excerpt,
    integers,
    miscount,
    refuse_over,
    ungrouped,
)
from reductions.formats.tsplib import KEYWORD, parse_tsplib

if TYPE_CHECKING:
    import networkx

Edges = tuple[tuple[int, int], ...]
Node = TypeVar("Node", bound=Hashable)

_HEADER = re.compile(r"p\s+(edges?|col|clq|td|tw)\s+([0-9]{1,30})\s+([0-9]{1,30})", re.IGNORECASE)
_DIMACS = re.compile(r"p\s+(?:edges?\b|col\b|\w+\s+\d+\s+\d)|e\s+\d+\s+\d+$", re.IGNORECASE)
_NOTE = re.compile(r"^[ \t]*[c#] ([a-z-]{1,30}): ([0-9]{1,30})[ \t]*$", re.MULTILINE)
_NO_EDGE = re.compile(r"[ndvx]\s", re.IGNORECASE)
"""The weights of vertices, and how a geometric graph was made."""


class ParsedGraph(NamedTuple):
    vertices: int
    edges: Edges
    """Each once, with its lower end first."""
    notes: dict[str, int]
    """From comments such as `c colors: 3`."""
    names: tuple[str, ...] = ()
    """What an edge list calls the vertices 1, 2, ..., unless it calls them just that."""


def parse_graph(text: Text, limits: Limits) -> ParsedGraph:
    notes: dict[str, int] = {}
    lines = Lines(_noting(blocks(text), notes))
    first = lines.peek("[cC#%]")
    only_comments = not first and re.match(r"c(\s*$|(\s+[^\s{]+){2})", lines.peek())
    if only_comments or _DIMACS.match(first):
        return ParsedGraph(*_dimacs(lines, limits), notes)
    if KEYWORD.match(lines.peek()):
        vertices, listed = parse_tsplib(lines, limits)
        return ParsedGraph(vertices, _undirected(listed), notes)
    pairs = parse_edge_list(lines, ("vertex", "vertex"), limits).edges
    names = in_order(dict.fromkeys(name for pair in pairs for name in pair))
    refuse_over({"vertices": len(names)}, limits)
    if all(name == str(number) for number, name in enumerate(names, 1)):
        return ParsedGraph(len(names), _numbered(names, pairs), notes)
    key = ", ".join(f"{excerpt(name)} is {number}" for number, name in enumerate(names[:4], 1))
    order = "by size" if all(map(_is_number, names)) else "as they come up"
    doubt(f"the vertices are numbered from 1, {order}: {key}{', ...' * (len(names) > 4)}")
    return ParsedGraph(len(names), _numbered(names, pairs), notes, tuple(names))


def _noting(text: Iterable[str], notes: dict[str, int]) -> Iterator[str]:
    for block in text:
        for name, value in _NOTE.findall(block) if ":" in block else ():
            notes.setdefault(name, int(value))
        yield block


def _dimacs(lines: Lines, limits: Limits) -> tuple[int, Edges]:
    data = (each for each in lines if each[1][0] not in "cC#%")
    header_line, line = next(data, (None, ""))
    if not (header := _HEADER.fullmatch(ungrouped(line))):
        found = f"not {excerpt(line)}" if line else "but there is none"
        raise InputError(f"expected 'p edge VERTICES EDGES', {found}", line=header_line)
    vertices, promised = int(header[2]), int(header[3])
    size = {"vertices": vertices, "edges": promised}
    refuse_excess("the header promises", size, limits, header_line)
    # A file may list each edge both ways, and count it once.
    lines.survey("[^eE0-9\n]", 2 * promised, "edges", header_line)
    if header[1].lower() in ("td", "tw"):
        # PACE leaves out the "e".
        data = ((number, f"e {line}" if line[0].isdigit() else line) for number, line in data)
    listed = [_edge(line, number, vertices) for number, line in data if not _NO_EDGE.match(line)]
    edges = tuple(dict.fromkeys(listed))
    if promised == 2 * len(edges) == 2 * len(listed) > 0:
        _count_twice(vertices, edges, header_line)
    elif promised not in (len(listed), len(edges)):
        raise miscount("edges", promised, len(listed), header_line)
    return vertices, edges


def _count_twice(vertices: int, edges: Edges, header_line: int | None) -> None:
    """The DSJC graphs count each edge twice and list it once. So does half of a file."""
    promised = 2 * len(edges)
    if promised > vertices * (vertices - 1) // 2:
        return
    if all(high < vertices for _, high in edges):
        raise miscount("edges", promised, len(edges), header_line)
    cause = f"the header promises {promised:,} edges and there are {len(edges):,}"
    doubt(f"{cause}, so it is taken to count each from both ends", header_line)


def _edge(line: str, number: int, vertices: int) -> tuple[int, int]:
    words = ungrouped(line).split(maxsplit=4)
    if words[0] not in ("e", "E") or len(words) not in (3, 4):
        raise InputError(f"expected 'e VERTEX VERTEX', not {excerpt(line)}", line=number)
    if len(words) == 4 and not NUMBER.fullmatch(words[3]):
        raise InputError(f"expected the edge's weight, not {excerpt(words[3])}", line=number)
    low, high = sorted(integers(f"{words[1]} {words[2]}", number))
    if low < 1 or high > vertices:
        cause = f"there is no vertex {low if low < 1 else high}: they run from 1 to {vertices}"
        raise InputError(cause, line=number)
    return low, high


def _is_number(node: object) -> bool:
    if isinstance(node, str):
        return re.fullmatch(r"-?[0-9]{1,30}", node) is not None
    return isinstance(node, Integral)


def in_order(nodes: Collection[Any]) -> list[Any]:
    return sorted(nodes, key=int) if all(map(_is_number, nodes)) else list(nodes)


def _numbered(nodes: Sequence[Node], pairs: Iterable[tuple[Node, Node]]) -> Edges:
    number = {node: at for at, node in enumerate(nodes, 1)}
    return _undirected((number[one], number[other]) for one, other in pairs)


def _undirected(edges: Iterable[tuple[int, int]]) -> Edges:
    return tuple(dict.fromkeys((min(edge), max(edge)) for edge in edges))


def format_graph(vertices: int, edges: Edges, **notes: int) -> str:
    top = "".join(f"c {name}: {value}\n" for name, value in notes.items())
    header = f"{top}p edge {vertices} {len(edges)}\n"
    return header + "".join(f"e {one} {other}\n" for one, other in edges)


def from_networkx(graph: networkx.Graph[Any]) -> tuple[int, Edges]:
    """Vertex i is the i-th node: by size if all are whole numbers, else in the graph's order."""
    require_undirected(graph)
    return len(graph), _numbered(in_order(graph.nodes), graph.edges())


def require_undirected(graph: object) -> None:
    import networkx

    if not isinstance(graph, networkx.Graph):
        raise InputError(f"expected a networkx graph, not {type(graph).__name__}")
    if graph.is_directed():
        raise InputError("expected an undirected graph; pass graph.to_undirected()")


def to_networkx(vertices: int, edges: Edges) -> networkx.Graph[int]:
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(range(1, vertices + 1))
    graph.add_edges_from(edges)
    return graph
