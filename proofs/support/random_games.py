"""These are in `reductions.problems.common.random_games`."""

from reductions.problems.common.random_games import random_game, random_rules

__all__ = ["random_game", "random_rules"]
