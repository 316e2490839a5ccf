"""A rule variant as a plugin. Try: qf --plugin examples/boasts.py check examples/boasts.qf"""

import reductions
from qfcore.variants import Fingers, move


class Boasts(Fingers):
    """Fit a game in which a player may spend her turn telling about her hand."""

    name = "boasts"

    @move("{player} has exactly {count} {suit}")
    def exactly(self, table, player, count, suit):
        table.require(table.holds(player, suit) == count)
        table.pass_turn(player + 1)

    @move("{player} has as many {suit} as {second:suit}")
    def as_many(self, table, player, suit, second):
        table.require(table.holds(player, suit) == table.holds(player, second))
        table.pass_turn(player + 1)


reductions.register(Boasts)
