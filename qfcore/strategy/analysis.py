"""The solved positions that follow a situation, and the search that makes ever better ones."""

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
from qfcore.strategy.situation import Option, Outcome, Situation


@dataclass(frozen=True)
class Analysis:
    """Teams here are bit masks of real seats. `depth` is None if the whole game is solved."""

    root: Situation
    graph: Graph
    depth: int | None
    wins: Array
    likings: Array
    """Empty unless the whole game is solved."""
    tie_rule: TieRule

    @staticmethod
    def of(
        root: Situation, tie_rule: TieRule, budget: Budget, depth: int | None = None
    ) -> Analysis:
        graph = explore(root.position, root.question, root.rules, budget, depth)
        wins = team_wins(graph, budget.deadline)
        if not graph.whole:
            return Analysis(root, graph, depth, wins, np.empty(0), tie_rule)
        likings = selfish_likings(graph, tie_rule, budget.deadline)
        return Analysis(root, graph, None, wins, likings, tie_rule)

    def node(self, outcome: Outcome) -> int:
        return WON if outcome.key is None else self.graph.nodes.get(outcome.key, BEYOND)

    def same_rules(self, situation: Situation) -> bool:
        return (situation.rules, len(situation.players)) == (self.root.rules, self.graph.seats)

    def covers(self, situation: Situation) -> bool:
        """Whether this holds all that can follow a situation, perhaps one of another game."""
        if self.depth is not None or not self.same_rules(situation):
            return False
        outcomes = (outcome for option in situation.options for outcome in option.outcomes)
        return all(self.node(outcome) != BEYOND for outcome in outcomes)

    def outcome_wins_in(self, outcome: Outcome, team: int) -> int:
        """The moves to the team's forced win, counting this one; or `NO_WIN`."""
        seen = team_seen_from(team, outcome.seat, self.graph.seats)
        moves = 1 + int(self.wins[self.node(outcome), seen])
        # A win found beyond the depth searched is real, but may not be the shortest.
        return moves if moves <= (self.depth or NO_WIN) else NO_WIN

    def option_wins_in(self, option: Option, team: int) -> int:
        pick = min if team >> option.chooser & 1 else max
        return pick(self.outcome_wins_in(outcome, team) for outcome in option.outcomes)

    def root_wins(self, team: int) -> bool:
        moves = self.wins[ROOT, team_seen_from(team, self.root.mover, self.graph.seats)]
        return bool(moves < NO_WIN and moves <= (self.depth or NO_WIN))

    def winning_line(self, team: int) -> tuple[Move, ...]:
        """The team's quickest forced win against the longest defence; empty if it has none."""
        line: list[Move] = []
        here: Situation | None = self.root
        while here:
            pick = min if team >> here.mover & 1 else max
            option = pick(here.options, key=lambda each: self.option_wins_in(each, team))
            moves = self.option_wins_in(option, team)
            if moves == NO_WIN:
                break
            outcome = next(o for o in option.outcomes if self.outcome_wins_in(o, team) == moves)
            line.append(outcome.move)
            here = outcome.after
        return tuple(line)

    def liking(self, outcome: Outcome, seat: int) -> int:
        """How a player likes where this leads when all play for themselves."""
        return int(self.likings[self.node(outcome), (seat - outcome.seat) % self.graph.seats])

    def selfish_outcome(self, option: Option) -> Outcome:
        return max(option.outcomes, key=lambda outcome: self.liking(outcome, option.chooser))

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
