"""Disjoint cores, as in MaxSAT: a lower bound on the lies, by flow alone.

Each round trusts every denial that still has a price, and pays for the cuts in the way. A round
spends at least one lie, so there are at most K + 1. This often spends the whole budget, and then
most answers are known to be true.
"""

from __future__ import annotations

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
    while choices.budget >= 0 and (lemmas := theory.lemmas(deadline)):
        for lemma in sorted(lemmas, key=lambda lemma: len(lemma.ceilings)):
            if not lemma.ceilings:
                return [], lemma
            price = min(choices.price(*ceiling) for ceiling in lemma.ceilings)
            if price == 0 or choices.budget < 0:
                continue
            # Exceeding a ceiling lets at most a whole hand across the cut.
            hand = choices.bounds.hand
            cores.append(Core(lemma.players, lemma.suits, lemma.ceilings, hand, price=price))
            choices.budget -= price
            for player, suit, limit in lemma.ceilings:
                choices.charge(player, suit, Denial(limit), -price)
                if not choices.price(player, suit, limit):
                    theory.lift((player, suit, limit))
    return cores, None
