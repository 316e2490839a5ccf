"""Unheard questions: the record may leave out which suit was handed over.

NP-complete from two fingers, by a linear reduction (Theorem 14).
"""

from qfcore.game.rules import UNHEARD
from qfcore.variants import Fingers, Table, move


class Unheard(Fingers):
    """Fit a game in which some suits were handed over unheard."""

    name = "unheard"
    switches = (UNHEARD,)

    @move("{asker} asks {asked} for ?: yes")
    def unheard_yes(self, table: Table, asker: int, asked: int) -> None:
        self.in_play(table, asker, asked)
        table.says(asked)
        if self.rules.asker_holds:
            for suit, chosen in table.choose_suit().items():
                table.require(table.holds(asker, suit) >= chosen)
                table.give(asked, asker, suit, chosen)
        else:
            table.give_unseen(asked, asker)
        self.after_yes(table, asker, asked)
