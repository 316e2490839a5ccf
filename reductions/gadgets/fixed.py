"""Two tiny games, for instances whose answer is plain from their shape."""

from __future__ import annotations

from qfcore import Rules
from reductions.gadgets.builder import GameBuilder
from reductions.gadgets.witnesses import Deal

PLAYERS = ("first", "second")


def fixed_yes(reason: str) -> GameBuilder:
    return GameBuilder(PLAYERS, Rules(), comment=f"{reason}, so this game is consistent.")


def fixed_yes_deal() -> Deal:
    deal = Deal(Rules().hand)
    for player in PLAYERS:
        deal.give(player, "red", 2)
        deal.give(player, "blue", 2)
    return deal


def fixed_no(reason: str) -> GameBuilder:
    builder = GameBuilder(PLAYERS, Rules(), comment=f"{reason}, so this game is a contradiction.")
    builder.step("the first player would have started with a full set")
    builder.deny(PLAYERS[1], "red")
    return builder
