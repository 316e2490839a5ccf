"""The solved positions that follow a situation, and the search that makes ever better ones.

Iterative deepening. Looking d moves ahead costs a graph of the positions within d moves, and d
rounds over it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import comb, factorial

import numpy as np

import qfcore
from qfcore.base.errors import Undecided
from qfcore.game.game import Game
from qfcore.game.moves import Move
from qfcore.strategy.budget import Budget
from qfcore.strategy.graph import BEYOND, ROOT, WON, Graph, explore
from qfcore.strategy.positions import Array
from qfcore.strategy.retrograde import NO_WIN, TieRule, selfish_likings, team_seen_from, team_wins
from qfcore.strategy.situation import Option, Situation, Transition
from qfcore.strategy.values import Values


@dataclass(frozen=True)
class Analysis(Values):
    """Values that are held together with the graph that they come from."""

    graph: Graph
    wins: Array
    likings: Array
    """Empty unless the whole game is solved."""

    @staticmethod
    def of(
        root: Situation, tie_rule: TieRule, budget: Budget, depth: int | None = None
    ) -> Analysis:
        graph = explore(root.position, root.question, root.rules, budget, depth)
        wins = team_wins(graph, budget.deadline)
        if not graph.whole:
            return Analysis(root, tie_rule, depth, graph, wins, np.empty(0))
        likings = selfish_likings(graph, tie_rule, budget.deadline)
        return Analysis(root, tie_rule, None, graph, wins, likings)

    @property
    def positions(self) -> int:
        return self.graph.positions

    def node(self, outcome: Transition) -> int:
        return WON if outcome.key is None else self.graph.nodes.get(outcome.key, BEYOND)

    def has(self, outcome: Transition) -> bool:
        return self.node(outcome) != BEYOND

    def wins_after(self, outcome: Transition, team: int) -> int:
        return int(self.wins[self.node(outcome), team])

    def liking(self, outcome: Transition, seat: int) -> int:
        return int(self.likings[self.node(outcome), (seat - outcome.seat) % self.seats])

    def root_wins(self, team: int) -> bool:
        moves = self.wins[ROOT, team_seen_from(team, self.root.mover, self.seats)]
        return bool(moves < NO_WIN and moves <= (self.depth or NO_WIN))

    def way_to(self, node: int) -> tuple[list[Move], Situation]:
        """A shortest line from the root to a node, and the situation that it leaves."""
        line, here = [], self.root
        for step in self.graph.path(node)[1:]:
            outcomes = (outcome for option in here.options for outcome in option.outcomes)
            outcome = next(outcome for outcome in outcomes if self.node(outcome) == step)
            assert outcome.after
            line.append(outcome.move)
            here = outcome.after
        return line, here

    def way_to_choice(self, choice: int) -> tuple[list[Move], Situation, Option]:
        """As `way_to` for the position of one of the graph's choices, with that choice."""
        graph = self.graph
        line, here = self.way_to(ROOT + int(graph.starts.searchsorted(choice, "right")) - 1)
        ends = {divmod(int(end[choice]), graph.seats) for end in (graph.first, graph.second)}
        wanted = here.seat(graph.target[choice]), {(node, here.seat(seat)) for node, seat in ends}
        for option in here.options:
            if (option.chooser, {(self.node(o), o.seat) for o in option.outcomes}) == wanted:
                return line, here, option
        raise AssertionError("the graph holds a choice that its position does not offer")


def deepening(root: Situation, tie_rule: TieRule, budget: Budget) -> Iterator[Analysis]:
    """Looks one move further each time, until the game is solved or a limit is reached."""
    for depth in count(1):
        analysis = Analysis.of(root, tie_rule, budget, depth)
        yield analysis
        if analysis.depth in (None, budget.limits.depth):
            return


def expected_positions(game: Game, root: Situation, at_most: int) -> int | None:
    """A rough size of the whole game from here; None if above `at_most`.

    It is the number of fully known positions times the deals left. It only decides whether
    solving the whole game is worth a try.
    """
    seats, rules = len(game.players), game.rules
    suits = int(root.position.high.any(axis=1).sum())
    known = comb(rules.hand + seats - 1, seats - 1) ** suits // factorial(suits)
    if rules.ending == "deduction":
        known //= 10  # these games end before much is known
    if known > at_most:
        return None
    try:
        expected = known * qfcore.count_deals(game, len(game.record))
    except Undecided:
        return None
    return expected if expected <= at_most else None
