"""Kwartet (Happy Families): each card has a name, and a question asks for one card.

With no pile each statement bounds one starting hand, and a flow decides it. With a pile it is
NP-complete (Theorem 15).
"""

from qfcore.game.rules import CARDS_DEALT, SUIT_SIZE, SUITS
from qfcore.variants import Cards, Deck, Table, Variant, move


class Kwartet(Variant):
    """Fit a game of Kwartet, with or without a draw pile."""

    name = "kwartet"
    switches = (SUITS, SUIT_SIZE, CARDS_DEALT)

    @classmethod
    def defaults(cls, players: int) -> dict[str, int]:
        return {"suits": players, "hand": 4}

    def deck(self, players: int) -> Deck:
        return Deck(self.rules.suits, self.rules.suit_size, self.rules.hand, named_cards=True)

    @move("{asker} asks {asked} for {card} of {suit}?")
    def ask(self, table: Table, asker: int, asked: int, card: Cards, suit: Cards) -> None:
        table.require(table.holds(asker, suit) >= 1)
        table.require(table.holds(asker, card) == 0)

    @move("{asker} asks {asked} for {card} of {suit}: no")
    def no(self, table: Table, asker: int, asked: int, card: Cards, suit: Cards) -> None:
        self.ask(table, asker, asked, card, suit)
        table.says(asked)
        table.require(table.holds(asked, card) == 0)
        table.draw(asker)
        table.pass_turn(asked)

    @move("{asker} asks {asked} for {card} of {suit}: yes")
    def yes(self, table: Table, asker: int, asked: int, card: Cards, suit: Cards) -> None:
        self.ask(table, asker, asked, card, suit)
        table.says(asked)
        table.give(asked, asker, card)

    @move("{player} lays down {suit}")
    def lay_down(self, table: Table, player: int, suit: Cards) -> None:
        for card in table.cards(suit):
            table.give(player, None, card)
        table.pass_turn(player)
