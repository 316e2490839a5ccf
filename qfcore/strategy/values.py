"""What is known about the positions that follow a situation, wherever it is kept."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from qfcore.game.moves import Move
from qfcore.strategy.retrograde import NO_WIN, TieRule, team_seen_from
from qfcore.strategy.situation import Option, Situation, Transition


@dataclass(frozen=True)
class Values(ABC):
    """Teams here are bit masks of real seats. `depth` is None if the whole game is solved."""

    root: Situation
    tie_rule: TieRule
    depth: int | None

    @property
    @abstractmethod
    def positions(self) -> int:
        """How many have values."""

    @abstractmethod
    def has(self, outcome: Transition) -> bool:
        """Whether the position after this has values."""

    @abstractmethod
    def wins_after(self, outcome: Transition, team: int) -> int:
        """The moves to a forced win after this, for a team counted from `outcome.seat`."""

    @abstractmethod
    def liking(self, outcome: Transition, seat: int) -> int:
        """How a player likes where this leads when all play for themselves."""

    @property
    def seats(self) -> int:
        return len(self.root.players)

    def same_rules(self, situation: Situation) -> bool:
        return (situation.rules, len(situation.players)) == (self.root.rules, self.seats)

    def covers(self, situation: Situation) -> bool:
        """Whether this holds all that can follow a situation, perhaps one of another game."""
        if self.depth is not None or not self.same_rules(situation):
            return False
        return all(self.has(outcome) for option in situation.options for outcome in option.outcomes)

    def outcome_wins_in(self, outcome: Transition, team: int) -> int:
        """The moves to the team's forced win, counting this one; or `NO_WIN`."""
        moves = 1 + self.wins_after(outcome, team_seen_from(team, outcome.seat, self.seats))
        # A win found beyond the depth searched is real, but may not be the shortest.
        return moves if moves <= (self.depth or NO_WIN) else NO_WIN

    def option_wins_in(self, option: Option, team: int) -> int:
        pick = min if team >> option.chooser & 1 else max
        return pick(self.outcome_wins_in(outcome, team) for outcome in option.outcomes)

    def root_wins(self, team: int) -> bool:
        pick = any if team >> self.root.mover & 1 else all
        return pick(self.option_wins_in(option, team) < NO_WIN for option in self.root.options)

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

    def selfish_outcome(self, option: Option) -> Transition:
        return max(option.outcomes, key=lambda outcome: self.liking(outcome, option.chooser))
