"""Bots at three levels."""

from __future__ import annotations

from typing import Literal, get_args

from qfcore.base.errors import InputError
from qfcore.game.game import Game
from qfcore.game.moves import Move
from qfcore.strategy.adviser import Adviser
from qfcore.strategy.budget import Limits

Level = Literal["easy", "fair", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)
_EASY = Limits(depth=2)


class Bot(Adviser):
    """An adviser whose own moves are of a chosen level. Its advice is always the best that it has.

    `easy` looks two moves ahead. `fair` plays as `Adviser` does. `strong` plays the first move of
    the practical advice, which without Numba is that of `fair`.
    """

    def __init__(
        self, level: Level = "fair", *, limits: Limits | None = None, cache: bool = True
    ) -> None:
        if level not in LEVELS:
            raise InputError(f"a bot's level is one of {', '.join(LEVELS)}, not {level!r}")
        super().__init__(limits=limits, cache=cache)
        self.level = level

    def move(self, game: Game, *, seed: int = 0) -> Move:
        if self.level == "easy":
            return Adviser(limits=_EASY).move(game, seed=seed)
        return self._best(game, seed, practical=self.level == "strong")
