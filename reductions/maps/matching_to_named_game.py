"""Theorem 4, part 1: bipartite perfect matching to the named game (proofs/matching.md).

Vertices are twins, and non-edges are denials. The game, and the time, are quadratic.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from qfcore import Rules, Witness
from qfcore.base import names
from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.gadgets.builder import GameBuilder
from reductions.gadgets.fixed import fixed_no, fixed_yes
from reductions.gadgets.labels import labels
from reductions.gadgets.witnesses import Hands
from reductions.problems.matching import BipartiteGraph


def construct(graph: BipartiteGraph, rules: Rules) -> Built:
    if len(graph.left) != len(graph.right):
        return fixed_no("The two sides differ in size", rules)
    if not graph.left:
        return fixed_yes("The graph is empty", rules, [])
    players, suits = _twins("left", graph.left), _twins("right", graph.right)
    edges, size = set(graph.edges), len(graph.left)

    game = GameBuilder(
        [player for pair in players.values() for player in pair],
        rules,
        comment="Consistent exactly when the graph has a perfect matching.",
    )
    game.step("where there is no edge, both players deny both suits")
    for left, pair in players.items():
        game.part(f"left {left}", pair)
        denied = [suit for right in suits if (left, right) not in edges for suit in suits[right]]
        for player in pair:
            game.deny(player, denied)
    for right, pair in suits.items():
        game.part(f"right {right}", suits=pair)

    def forward(pairs: Iterable[Sequence[str]]) -> dict[str, dict[str, int]]:
        return {p: dict.fromkeys(suits[right], 2) for left, right in pairs for p in players[left]}

    def backward(witness: Witness) -> list[tuple[str, str]]:
        """By Hall's theorem, the edges that the deal uses hold a perfect matching."""
        import networkx as nx

        # A suit that nobody denies has no name in the game, and any of them can stand for another.
        vertex_of: dict[str, int] = {}
        unnamed: list[int] = []
        for j, right in enumerate(graph.right):
            if all((left, right) in edges for left in graph.left):
                unnamed += [j, j]
            else:
                vertex_of |= {names.key(suit): j for suit in suits[right]}
        used: nx.Graph[int] = nx.Graph()
        hands, left_out = Hands(witness), []
        for i, pair in enumerate(players.values()):
            for player in pair:
                left_out += [] if hands.of(player) else [i]
                for suit in hands.of(player):
                    if suit not in vertex_of:
                        vertex_of[suit] = unnamed.pop()
                    used.add_edge(i, size + vertex_of[suit])
        used.add_edges_from((i, size + j) for i, j in zip(left_out, unnamed, strict=True))
        partner = nx.bipartite.hopcroft_karp_matching(used, range(size))
        return [(left, graph.right[partner[i] - size]) for i, left in enumerate(graph.left)]

    return game, forward, backward


def _twins(side: str, vertices: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Two names a vertex, since one player cannot be dealt a whole suit."""
    return {v: (f"{side} {name}/1", f"{side} {name}/2") for v, name in labels(vertices).items()}


def estimate(graph: BipartiteGraph, rules: Rules) -> dict[str, int]:
    size = len(graph.left)
    return {"moves": 4 * (size**2 - len(graph.edges)) if size == len(graph.right) else 1}


REDUCTION = Reduction.into_game(
    source="matching",
    target="named-game",
    construct=construct,
    rules=Rules(),
    size={
        "players": "2*left + 2",
        "moves": "4*left*right + 2",
        "hand": "4",
        "face_down": "0",
        "lies": "0",
    },
    exact=("hand", "face_down", "lies"),
    estimate=estimate,
    summary="two players and two suits a vertex, and four denials a non-edge",
)
