"""Bipartite perfect matching. A solution is a list of (left, right) pairs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BipartiteGraph:
    """Each edge is (left, right). The two sides may use the same names."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]
