"""Two tiny games, for instances whose answer is plain from their shape."""

from __future__ import annotations

from typing import Any

from qfcore import Rules
from reductions.core.construction import Built
from reductions.gadgets.builder import GameBuilder

PLAYERS = ("first", "second")


def fixed_yes(reason: str, rules: Rules, solution: Any) -> Built:
    """Every deal maps back to `solution`."""
    game = GameBuilder(PLAYERS, rules, comment=f"{reason}, so this game is consistent.")
    half, rest = rules.hand // 2, rules.hand - rules.hand // 2
    deal = {"first": {"red": half, "blue": rest}, "second": {"red": rest, "blue": half}}
    return game, lambda _: deal, lambda _: solution


def fixed_no(reason: str, rules: Rules) -> Built:
    """For rules without lies and without `start-with-set`. There is no solution to map."""
    game = GameBuilder(PLAYERS, rules, comment=f"{reason}, so this game is a contradiction.")
    game.step("the first player would have started with a full set")
    game.deny(PLAYERS[1], "red")
    return game, lambda _: None, lambda _: None
