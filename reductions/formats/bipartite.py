"""Bipartite graphs: Matrix Market, `left right` a line, and networkx's graphs and edge lists."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from qfcore import InputError
from reductions.formats.claims import parse_claim
from reductions.formats.graphs import require_undirected
from reductions.formats.matrix_market import Edges, Names, is_matrix_market, numbered, parse_matrix
from reductions.formats.rows import parse_edge_list, parse_pairs
from reductions.formats.text import Limits, Lines, Text, doubt, excerpt, refuse_over

if TYPE_CHECKING:
    import networkx


def parse_bipartite(text: Text, limits: Limits) -> tuple[Names, Names, Edges]:
    """The left side, the right side, and the edges."""
    lines = Lines(text)
    if is_matrix_market(lines):
        return parse_matrix(lines, limits)
    edges, from_networkx = parse_edge_list(lines, ("left", "right"), limits)
    left, right = _sides(edges)
    on_left = set(left)
    if shared := next((name for name in right if name in on_left), None):
        # networkx writes the ends of an edge in either order, and has one vertex for a name.
        turned = _turned(edges)
        if turned and from_networkx:
            edges, (left, right) = turned, _sides(turned)
        elif turned or from_networkx:
            cause = f"{excerpt(shared)} is in both columns, so it names two vertices"
            doubt(f"{cause}; if it is one vertex, put the left end first on every line")
    refuse_over({"left": len(left), "right": len(right)}, limits)
    return left, right, tuple(edges)


def _sides(edges: Sequence[tuple[str, str]]) -> tuple[Names, Names]:
    left, right = (tuple(dict.fromkeys(edge[side] for edge in edges)) for side in (0, 1))
    return left, right


def _turned(edges: Sequence[tuple[str, str]]) -> list[tuple[str, str]] | None:
    """Left end first, if these are the edges of a bipartite graph with one vertex a name."""
    listed = set(edges)
    if any((other, one) in listed for one, other in edges):
        return None
    import networkx

    left = _left_side(networkx.Graph(edges))
    return None if left is None else [edge if edge[0] in left else edge[::-1] for edge in edges]


def _left_side(graph: networkx.Graph[Any]) -> set[Hashable] | None:
    """The side that has the first node of each component. None if there is an odd cycle."""
    import networkx

    try:
        color = networkx.bipartite.color(graph)
    except networkx.NetworkXError:
        return None
    return {node for node in graph if color[node] == 1}


def parse_matching(text: str, left: Names, right: Names, edges: Edges) -> Any:
    """A claim of pairs, by name or by row and column number."""
    pairs = parse_claim(text, parse_pairs)
    if not isinstance(pairs, list) or not all(isinstance(each, list | tuple) for each in pairs):
        return pairs
    pairs = [tuple(map(str, pair)) for pair in pairs]
    # Another program knows only the row and column numbers of the file that we wrote.
    rows = dict(zip(numbered(len(left)), left, strict=True))
    columns = dict(zip(numbered(len(right)), right, strict=True))
    by_number = all(len(pair) == 2 and pair[0] in rows and pair[1] in columns for pair in pairs)
    if by_number and not set(edges).issuperset(pairs):
        return [(rows[row], columns[column]) for row, column in pairs]
    return pairs


def from_networkx(
    graph: networkx.Graph[Any], left: Iterable[Hashable] | None
) -> tuple[Names, Names, Edges]:
    require_undirected(graph)
    side = dict(graph.nodes(data="bipartite"))
    if left is not None:
        on_left = set(left)
        if strangers := [node for node in on_left if node not in graph]:
            raise InputError(f"{strangers[0]!r} is not a node of the graph")
    elif all(each in (0, 1) for each in side.values()):
        on_left = {node for node in graph if side[node] == 0}
    elif (found := _left_side(graph)) is None:
        raise InputError("the graph is not bipartite: it has a cycle of odd length")
    else:
        on_left = found
    name = {node: str(node[1] if _is_tagged(node) else node) for node in graph}
    edges = []
    for one, other in graph.edges():
        if (one in on_left) == (other in on_left):
            raise InputError(f"the edge {one!r}-{other!r} has both ends on one side")
        edges.append((name[one], name[other]) if one in on_left else (name[other], name[one]))
    lefts = tuple(name[node] for node in graph if node in on_left)
    return lefts, tuple(name[node] for node in graph if node not in on_left), tuple(edges)


def _is_tagged(node: object) -> bool:
    return isinstance(node, tuple) and len(node) == 2 and node[0] in ("left", "right")


def to_networkx(left: Names, right: Names, edges: Edges) -> networkx.Graph[Any]:
    import networkx

    tagged = not set(left).isdisjoint(right)

    def node(side: str, name: str) -> Hashable:
        return (side, name) if tagged else name

    graph: networkx.Graph[Any] = networkx.Graph()
    graph.add_nodes_from((node("left", name) for name in left), bipartite=0)
    graph.add_nodes_from((node("right", name) for name in right), bipartite=1)
    graph.add_edges_from((node("left", one), node("right", other)) for one, other in edges)
    return graph
