"""A lying "yes": up to K times, a player who lacks the suit says yes and gives another finger.

NP-complete from two fingers, by a linear reduction (Theorem 14).
"""

from qfcore.game.rules import FALSE_YESES
from qfcore.variants import Cards, Fingers, Table


class FalseYes(Fingers):
    """Fit a game with up to K false "yes" answers."""

    name = "false-yeses"
    switches = (FALSE_YESES,)

    def yes(self, table: Table, asker: int, asked: int, suit: Cards) -> None:
        self.ask(table, asker, asked, suit)
        table.says(asked)
        lie = table.choose()
        table.spend("false-yeses", lie)
        table.require(table.holds(asked, suit) == 0, unless=1 - lie)
        table.give(asked, asker, suit, 1 - lie)
        table.give_unseen(asked, asker, lie)
        self.after_yes(table, asker, asked)
