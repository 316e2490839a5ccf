"""Telling bad moves apart: a blunder whatever anyone prefers, or a mistake under the tie rule."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qfcore.strategy.advice import Choice

_WORTH = {"win": 1, "endless": 0, "unknown": 0, "loss": -1}


def with_faults(choices: Sequence[Choice], *, all_forced_seen: bool) -> list[Choice]:
    """The consistent choices, marked. `all_forced_seen` says that no forced win is overlooked.

    A fault is not proved if it rests on a move that a search left unknown.
    """
    best_forced = max(_forced_worth(choice) for choice in choices)
    best = max(_WORTH[choice.result] for choice in choices)
    best_is_known = any(c.result != "unknown" and _WORTH[c.result] == best for c in choices)
    marked = []
    for choice in choices:
        forced, lost = _forced_worth(choice), choice.result == "loss"
        if forced < best_forced and (all_forced_seen or lost):
            proved = all_forced_seen or best_forced > 0
            choice = replace(choice, fault="blunder", fault_proved=proved)
        elif _WORTH[choice.result] < best and choice.result != "unknown":
            choice = replace(choice, fault="mistake", fault_proved=best_is_known)
        marked.append(choice)
    return marked


def _forced_worth(choice: Choice) -> int:
    return _WORTH[choice.result] * choice.forced
