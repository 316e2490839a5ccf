"""Today's rules, written as a variant: the base of the variants that are played with fingers."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from qfcore.base.errors import InputError
from qfcore.game.rules import SWITCHES, Rules
from qfcore.variants.table import Cards, Deck, Table
from qfcore.variants.variant import Variant, move


class Fingers(Variant):
    """N players, N suits, and every switch of the standard game."""

    switches = tuple(replace(SWITCHES[name], default=v) for name, v in Rules().switches().items())

    @classmethod
    def check_rules(cls, rules: Any) -> None:
        if rules.ending == "deduction":
            raise InputError(f"{rules.variant} cannot end by deduction; use 'ending: lay-down'")

    def deck(self, players: int) -> Deck:
        return Deck(players, self.rules.hand, self.rules.hand, most_dealt=self.rules.most_dealt)

    def start(self, table: Table) -> None:
        if self.rules.turns == "free":
            table.turn = None

    @move("{asker} asks {asked} for {suit}?")
    def ask(self, table: Table, asker: int, asked: int, suit: Cards) -> None:
        self.in_play(table, asker, asked)
        if self.rules.asker_holds:
            table.require(table.holds(asker, suit) >= 1)

    @move("{asker} asks {asked} for {suit}: no")
    def no(self, table: Table, asker: int, asked: int, suit: Cards) -> None:
        self.ask(table, asker, asked, suit)
        table.says(asked)
        lie = table.choose() if self.rules.lies else 0
        table.spend("lies", lie)
        table.require(table.holds(asked, suit) == 0, unless=lie)
        table.pass_turn(asker + 1)

    @move("{asker} asks {asked} for {suit}: yes")
    def yes(self, table: Table, asker: int, asked: int, suit: Cards) -> None:
        self.ask(table, asker, asked, suit)
        table.says(asked)
        table.give(asked, asker, suit)
        self.after_yes(table, asker, asked)

    @move("{player} lays down {suit}")
    def lay_down(self, table: Table, player: int, suit: Cards) -> None:
        self.in_play(table, player)
        table.give(player, None, suit, self.rules.hand)
        if table.size(player) == 0:
            table.winner = player

    @move("{player} lays down a set")
    def lay_face_down(self, table: Table, player: int) -> None:
        if not self.rules.face_down:
            table.forbid("a lay-down must name its suit; 'face-down: yes' allows one that does not")
        self.in_play(table, player)
        for suit, chosen in table.choose_suit().items():
            table.give(player, None, suit, self.rules.hand * chosen)
        if table.size(player) == 0:
            table.winner = player

    def in_play(self, table: Table, *players: int) -> None:
        """Forbid the move unless each of them has a finger."""
        for player in players:
            if table.size(player) <= 0:
                table.forbid(f"{table.name(player)} has no fingers left")

    def after_yes(self, table: Table, asker: int, asked: int) -> None:
        """Who wins or moves next, once a finger has gone from `asked` to `asker`."""
        if table.size(asked) == 0 and self.rules.ending == "empty-hand":
            table.winner = asked
        table.pass_turn(asker if self.rules.ask_again else asker + 1)
