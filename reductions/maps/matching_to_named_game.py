"""Bipartite perfect matching to the named game: vertices are twins, and non-edges are denials."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from qfcore import Game, Rules, Witness
from qfcore.base import names
from reductions.core.reduction import Reduction
from reductions.gadgets.builder import GameBuilder
from reductions.gadgets.fixed import fixed_no, fixed_yes, fixed_yes_deal
from reductions.gadgets.labels import labels
from reductions.gadgets.witnesses import Deal, Hands
from reductions.problems.matching import BipartiteGraph


def twins(side: str, vertices: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Two names a vertex, since one player cannot be dealt a whole suit."""
    return {
        vertex: (f"{side} {label}/1", f"{side} {label}/2")
        for vertex, label in labels(vertices).items()
    }


def deny_non_edges(builder: GameBuilder, graph: BipartiteGraph) -> None:
    builder.step("where there is no edge, both players deny both suits")
    edges, suits = set(graph.edges), twins("right", graph.right)
    for left, players in twins("left", graph.left).items():
        denied = [suit for right in suits if (left, right) not in edges for suit in suits[right]]
        for player in players:
            builder.deny(player, denied)


def gadget(graph: BipartiteGraph) -> GameBuilder:
    if len(graph.left) != len(graph.right):
        return fixed_no("The two sides differ in size")
    if not graph.left:
        return fixed_yes("The graph is empty")
    builder = GameBuilder(
        [player for players in twins("left", graph.left).values() for player in players],
        Rules(),
        comment="Consistent exactly when the graph has a perfect matching.",
    )
    deny_non_edges(builder, graph)
    return builder


def intended_deal(graph: BipartiteGraph, pairs: Iterable[Sequence[str]]) -> Deal:
    if not graph.left:
        return fixed_yes_deal()
    players, suits = twins("left", graph.left), twins("right", graph.right)
    deal = Deal(Rules().hand)
    for left, right in pairs:
        for player in players[left]:
            for suit in suits[right]:
                deal.give(player, suit, 2)
    return deal


def image(graph: BipartiteGraph) -> Game:
    return gadget(graph).build()


def forward(graph: BipartiteGraph, pairs: Iterable[Sequence[str]]) -> Witness:
    return intended_deal(graph, pairs).witness(image(graph))


def backward(graph: BipartiteGraph, witness: Witness) -> list[tuple[str, str]]:
    """A perfect matching among the edges that the deal uses."""
    import networkx as nx

    if not graph.left:
        return []
    hands, edges, size = Hands(witness), set(graph.edges), len(graph.left)
    # A suit that nobody denies has no name in the game, and any of them can stand for any other.
    vertex_of: dict[str, int] = {}
    unnamed: list[int] = []
    for j, (right, suits) in enumerate(twins("right", graph.right).items()):
        if all((left, right) in edges for left in graph.left):
            unnamed += [j, j]
        else:
            vertex_of |= {names.key(suit): j for suit in suits}
    used: nx.Graph[int] = nx.Graph()
    left_out = []
    for i, players in enumerate(twins("left", graph.left).values()):
        for player in players:
            left_out += [] if hands.of(player) else [i]
            for suit in hands.of(player):
                if suit not in vertex_of:
                    vertex_of[suit] = unnamed.pop()
                used.add_edge(i, size + vertex_of[suit])
    used.add_edges_from((i, size + j) for i, j in zip(left_out, unnamed, strict=True))
    partner = nx.bipartite.hopcroft_karp_matching(used, range(size))
    return [(left, graph.right[partner[i] - size]) for i, left in enumerate(graph.left)]


def estimate(graph: BipartiteGraph) -> dict[str, int]:
    size = len(graph.left)
    return {"moves": 4 * (size**2 - len(graph.edges)) if size == len(graph.right) else 1}


REDUCTION = Reduction(
    source="matching",
    target="named-game",
    image=image,
    forward=forward,
    backward=backward,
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
