"""Disjoint cores, as in MaxSAT: a lower bound on the lies, by flow alone.

Each round trusts every denial that still has a price, and pays for the cuts in the way. A round
spends at least one lie, so there are at most K + 1. This often spends the whole budget, and then
most answers are known to be true.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import starmap

from qfcore.base.errors import Deadline
from qfcore.game.lemmas import Core, Count
from qfcore.hidden.choices import Denial
from qfcore.hidden.theory import Theory


def pay_for_cores(theory: Theory, deadline: Deadline) -> tuple[list[Core], Count | None]:
    """Lift ceilings until a deal exists or the budget is overdrawn, at the cost of its prices.

    The count, if there is one, shows that no lies would do.
    """
    choices, cores = theory.choices, list[Core]()
    for cell, prices in choices.denials.items():
        for limit, _ in prices:
            if not choices.price(*cell, limit):
                theory.lift((*cell, limit))
    while choices.budget >= 0 and (found := theory.cores(deadline)):
        for core in sorted(found, key=lambda core: len(core.ceilings)):
            if not core.ceilings:
                return [], Count(core.players, core.suits)
            price = min(starmap(choices.price, core.ceilings))
            if price == 0 or choices.budget < 0:
                continue
            cores.append(replace(core, price=price))
            choices.budget -= core.need * price
            for player, suit, limit in core.ceilings:
                choices.charge(player, suit, Denial(limit), -price)
                if not choices.price(player, suit, limit):
                    theory.lift((player, suit, limit))
    return cores, None
