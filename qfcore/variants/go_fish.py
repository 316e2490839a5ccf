"""Go Fish: a "yes" hands over all of the suit, and after a "no" the asker draws.

Each statement bounds what one player was dealt of one suit so far, so a flow decides it
(Theorem 16).
"""

from qfcore.game.rules import CARDS_DEALT, SUIT_SIZE, SUITS
from qfcore.variants import Cards, Deck, Table, Variant, move


class GoFish(Variant):
    """Fit a game of Go Fish, with a draw pile."""

    name = "go-fish"
    switches = (SUITS, SUIT_SIZE, CARDS_DEALT)

    @classmethod
    def defaults(cls, players: int) -> dict[str, int]:
        return {"suits": 13, "hand": 7 if players < 4 else 5}

    def deck(self, players: int) -> Deck:
        return Deck(self.rules.suits, self.rules.suit_size, self.rules.hand)

    @move("{asker} asks {asked} for {suit}?")
    def ask(self, table: Table, asker: int, asked: int, suit: Cards) -> None:
        table.require(table.holds(asker, suit) >= 1)

    @move("{asker} asks {asked} for {suit}: no")
    def no(self, table: Table, asker: int, asked: int, suit: Cards) -> None:
        self.ask(table, asker, asked, suit)
        table.says(asked)
        table.require(table.holds(asked, suit) == 0)
        table.draw(asker)
        table.pass_turn(asker + 1)

    @move("{asker} asks {asked} for {suit}: yes, {count}")
    def yes(self, table: Table, asker: int, asked: int, suit: Cards, count: int) -> None:
        if count == 0:
            table.forbid("a yes hands over at least one card")
        self.ask(table, asker, asked, suit)
        table.says(asked)
        table.require(table.holds(asked, suit) <= count)
        table.give(asked, asker, suit, count)

    @move("{player} lays down {suit}")
    def lay_down(self, table: Table, player: int, suit: Cards) -> None:
        table.give(player, None, suit, self.rules.suit_size)
        table.pass_turn(player)
