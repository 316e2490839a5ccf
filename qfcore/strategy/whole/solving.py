"""The whole game by the best means at hand: the cache, the compiled solver, or the plain one."""

from __future__ import annotations

import sys
import warnings
from dataclasses import replace

from qfcore.base.errors import Undecided
from qfcore.game.game import Game
from qfcore.strategy.analysis import Analysis
from qfcore.strategy.budget import Budget, OverLimit
from qfcore.strategy.retrograde import TieRule
from qfcore.strategy.situation import Situation
from qfcore.strategy.values import Values
from qfcore.strategy.whole.cache import CacheWarning, store, stored_values
from qfcore.strategy.whole.keys import keys_for
from qfcore.strategy.whole.table import TableValues


def whole_values(game: Game, tie_rule: TieRule, budget: Budget) -> Values:
    """Raises `Undecided` if the memory or the time is too short."""
    root = Situation.after(game)
    # Hints use `delay`, so every table has it. A further rule joins those that are there.
    stored = stored_values(root, "delay", check_all=True)
    if stored and tie_rule in stored.table.census:
        return replace(stored, tie_rule=tie_rule)
    kept = stored.table.census if stored and not game.moves else ["delay"]

    from qfcore.strategy import compiling

    keys = keys_for(len(game.players), game.rules.hand)
    budget = replace(budget, limits=replace(budget.limits, positions=sys.maxsize))
    if keys and not compiling.HAVE_NUMBA:
        cause = "without Numba this is far slower, needs more memory and keeps nothing for later"
        warnings.warn(f"{cause}: {compiling.INSTALL}", CacheWarning, stacklevel=3)
    try:
        if not (keys and compiling.HAVE_NUMBA):
            return Analysis.of(root, tie_rule, budget)
        from qfcore.strategy.whole.solver import solve_whole

        table = solve_whole(root, keys, list(dict.fromkeys([*kept, tie_rule])), budget)
    except OverLimit as reason:
        raise Undecided(f"the whole game does not fit: {reason}; allow more memory") from None
    if not game.moves:
        store(table, game.rules)
    return TableValues(root, tie_rule, None, table)
