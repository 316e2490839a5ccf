"""Advice and bot moves, from a table that is kept from one move to the next."""

from __future__ import annotations

import math
import random
from contextlib import suppress
from dataclasses import replace

from qfcore.base.errors import Deadline, InputError, Undecided
from qfcore.game.game import Game
from qfcore.game.moves import Move
from qfcore.strategy.advice import Advice, Choice, contradictions, ranked
from qfcore.strategy.analysis import Analysis, deepening, expected_positions
from qfcore.strategy.bots.faults import with_faults
from qfcore.strategy.bots.practical import refined
from qfcore.strategy.budget import Budget, Limits, OverLimit, Progress
from qfcore.strategy.retrograde import TieRule
from qfcore.strategy.situation import Members, Situation, judged, seats_of
from qfcore.strategy.solo import WithTheorem, theorem_applies
from qfcore.strategy.values import Values
from qfcore.strategy.whole.cache import stored_values

LIVE_LIMITS = Limits(positions=120_000)
"""Low enough not to keep a table waiting."""
_TIE_RULE: TieRule = "delay"
# A pause is tolerable before the first move only, so later work gets a part of the positions.
_MID_GAME_SHARE = 6
_SEARCH_SHARE = 20


class Adviser:
    """Solves the rest of a game as soon as that fits the limits; until then it searches.

    With `cache`, it looks the game up if that has been solved whole.
    """

    def __init__(
        self, *, limits: Limits | None = None, progress: Progress | None = None, cache: bool = True
    ) -> None:
        self._cache = cache
        self._limits = limits or LIVE_LIMITS
        self._progress = progress
        self._last: Analysis | None = None
        self._too_large = math.inf

    def advise(
        self,
        game: Game,
        *,
        team: Members | None = None,
        timeout: float | None = None,
        practical: bool = True,
    ) -> Advice:
        """Rank the next moves, or the answers to an open question.

        The speaker plays for herself, or with the partners in `team` against all the others.
        With `practical`, compiled searches rank what is left unknown to a speaker on her own,
        unless the depth or the time is limited. Raises `Undecided` if the time runs out before
        anything is known.
        """
        deadline = Deadline(timeout)
        result = judged(game)
        if result.winner is not None or result.loser is not None:
            return Advice(winner=result.winner, loser=result.loser)
        here = Situation.after(game)
        mask = None if team is None else _team_mask(here, team)
        values = self._values(game, here, mask, deadline)
        choices = ranked(here, values, mask)
        if practical and mask is None and timeout is None:
            choices = self._refined(here, choices, seed=0)
        seen = values.depth is None or isinstance(values, WithTheorem)
        choices = with_faults(choices, all_forced_seen=seen)
        choices += contradictions(game, here, choices[-1].rank + 1)
        return Advice(
            player=game.players[here.chooser],
            choices=tuple(choices),
            depth=values.depth,
            new_suit=here.new_suit,
        )

    def move(self, game: Game, *, seed: int = 0) -> Move:
        """A bot's move: an open question, a lay-down, or the open question with its answer.

        `seed` and the length of the game pick among the moves ranked first.
        """
        return self._best(game, seed, practical=False)

    def _best(self, game: Game, seed: int, *, practical: bool) -> Move:
        result = judged(game)
        if result.winner is not None or result.loser is not None:
            raise InputError("the game is over, so there is no move to make", game.origin.file)
        here = Situation.after(game)
        choices = ranked(here, self._values(game, here, None, Deadline()), None)
        if practical:
            choices = self._refined(here, choices, f"{seed} {len(game.moves)}")
        best = [choice.move for choice in choices if choice.rank == 1]
        return random.Random(f"{seed} {len(game.moves)}").choice(best)

    def _refined(self, here: Situation, choices: list[Choice], seed: object) -> list[Choice]:
        return refined(here, choices, seed) if self._limits.depth is None else choices

    def _values(self, game: Game, here: Situation, team: int | None, deadline: Deadline) -> Values:
        unlimited = self._limits.depth is None
        if unlimited and self._cache and (stored := stored_values(here, _TIE_RULE)):
            return stored
        found = self._analysis(game, here, team, deadline)
        if unlimited and found.depth is not None and theorem_applies(game):
            return WithTheorem(here, _TIE_RULE, found.depth, found)
        return found

    def _analysis(
        self, game: Game, here: Situation, team: int | None, deadline: Deadline
    ) -> Analysis:
        last, limits = self._last, self._limits
        if last and last.covers(here):
            return last
        budget = Budget(limits, deadline, self._progress)
        if limits.depth is not None:
            return _search(here, budget, team)
        brief = _part(budget, _SEARCH_SHARE)
        if last and last.depth is not None and last.same_rules(here):
            budget = _part(budget, _MID_GAME_SHARE)
        else:
            self._too_large = math.inf
        self._last = _search(here, brief, team)
        if self._last.depth is not None:
            self._last = self._solved(game, here, budget) or self._last
        return self._last

    def _solved(self, game: Game, here: Situation, budget: Budget) -> Analysis | None:
        expected = expected_positions(game, here, budget.limits.positions)
        if expected is not None and expected < self._too_large:
            with suppress(OverLimit, Undecided):
                return Analysis.of(here, _TIE_RULE, budget)
            self._too_large = expected / 2
        return None


def advise(
    game: Game,
    *,
    team: Members | None = None,
    limits: Limits | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    practical: bool = True,
) -> Advice:
    """`Adviser.advise` for a single use, by default with the higher limits of `solve`."""
    adviser = Adviser(limits=limits or Limits(), progress=progress)
    return adviser.advise(game, team=team, timeout=timeout, practical=practical)


def _part(budget: Budget, share: int) -> Budget:
    limits = budget.limits
    return replace(budget, limits=replace(limits, positions=max(1, limits.positions // share)))


def _search(here: Situation, budget: Budget, team: int | None) -> Analysis:
    """As deep as the budget allows, or until it finds the speaker's forced win."""
    deeper = deepening(here, _TIE_RULE, budget)
    try:
        analysis = next(deeper)
    except OverLimit as reason:
        raise Undecided(str(reason)) from None
    with suppress(OverLimit, Undecided):
        while not analysis.root_wins(team or 1 << here.chooser):
            further = next(deeper, None)
            if further is None:
                break
            analysis = further
    return analysis


def _team_mask(here: Situation, partners: Members) -> int:
    seats = {here.chooser, *seats_of(here.players, partners)}
    if len(seats) == len(here.players):
        speaker = here.players[here.chooser]
        raise InputError(f"with {speaker}, who speaks next, this team is everyone; leave one out")
    return sum(1 << seat for seat in seats)
