"""The checks of Theorem 4."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, product
from random import Random

import qfcore
from proofs.support.claims import at_most, both_answers, require
from proofs.support.constructions import all_worlds_decode, answers_agree
from proofs.support.worlds import worlds
from reductions.maps import matching_to_named_game as into_game
from reductions.maps import named_game_to_matching as into_graph
from reductions.problems.common.random_games import random_game, random_rules
from reductions.problems.matching import PROBLEM, BipartiteGraph


def _graphs(left: int, right: int) -> Iterator[BipartiteGraph]:
    sides = tuple("abc"[:left]), tuple("xyz"[:right])
    for kept in product((False, True), repeat=left * right):
        yield BipartiteGraph(*sides, tuple(compress(product(*sides), kept)))


def sizes() -> str:
    at_most("4*(k**2 - edges) + 2", into_game.REDUCTION.size["moves"], left="k", right="k")
    # The cells are at most `hand`, and the table has side N; the slack symbols say by how much.
    slack = {"places": "hand*N**2 - spare", "players": "N", "moves": "(N - 3)/4"}
    at_most("N*hand + places", into_graph.REDUCTION.size["left"], **slack)
    at_most("places*(2*hand + 1)", into_graph.REDUCTION.size["edges"], **slack)
    return "3 bounds"


def graphs_to_games() -> str:
    shapes = product(range(4), repeat=2)
    cases = ((into_game.REDUCTION, graph) for shape in shapes for graph in _graphs(*shape))
    return answers_agree(PROBLEM, cases, "graphs")


def every_deal_gives_a_matching() -> str:
    graphs = list(_graphs(2, 2))
    deals = sum(len(all_worlds_decode(PROBLEM, into_game.REDUCTION, each)) for each in graphs)
    return f"{deals:,} deals of {len(graphs)} games"


def games_to_graphs() -> str:
    random, answers = Random(4), []
    for _ in range(150):
        rules = random_rules(random, face_down=False, lies=0, ending="empty-hand")
        game = random_game(random, random.randint(2, 4), rules)
        built, world = into_graph.REDUCTION.apply(game), next(worlds(game), None)
        graph = built.image
        pairs = PROBLEM.solve(graph)
        require((pairs is None) == (world is None), "the graph has the other answer", game)
        if pairs is not None and world is not None:
            PROBLEM.check(graph, built.forward(world))
            qfcore.certify(game, built.backward(pairs))
        answers.append(world is not None)
    return both_answers(answers, "games")
