"""How good the rule of thumb is: win at once if you can, else let nobody else do so."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from qfcore.game.moves import Move
from qfcore.strategy.analysis import Analysis
from qfcore.strategy.retrograde import choice_likings


@dataclass(frozen=True, kw_only=True)
class Caution:
    """The rule against best selfish play, in all `positions` where a player is on turn.

    A mistake turns her win into endless play or a loss, or endless play into a loss. One can be
    made in `critical` positions; the rule allows one in `failures` of them, and allows nothing
    else in `misleading`. The earliest failure is `mistake` after the line `first_failure`.
    """

    positions: int
    critical: int
    failures: int
    misleading: int
    first_failure: tuple[Move, ...] | None
    mistake: Move | None

    @property
    def optimal_share(self) -> float:
        """The share of positions in which every move that the rule allows is a best one."""
        return 1 - self.failures / self.positions


def assess_caution(analysis: Analysis, foresight: int) -> Caution:
    graph = analysis.graph
    alone = graph.per_outcome(analysis.wins[:, 1 << np.arange(graph.seats)])
    own, others = alone[:, 0], alone[:, 1:].min(axis=1)
    winning = np.maximum(own[graph.first], own[graph.second]) < foresight
    safe = np.minimum(others[graph.first], others[graph.second]) > foresight
    by_rule = np.where(winning, 2, safe)
    allowed = by_rule == graph.per_choice(graph.per_position(np.maximum, by_rule))

    result = np.sign(choice_likings(graph, analysis.likings))
    mistaken = result < graph.per_choice(graph.per_position(np.maximum, result))
    critical, failures, served = (
        int(graph.per_position(np.logical_or, choices).sum())
        for choices in (mistaken, allowed & mistaken, allowed & ~mistaken)
    )
    first_failure = mistake = None
    if failures:
        line, _, option = analysis.way_to_choice(int(np.argmax(allowed & mistaken)))
        first_failure, mistake = tuple(line), option.move
    positions = graph.positions
    return Caution(
        positions=positions,
        critical=critical,
        failures=failures,
        misleading=positions - served,
        first_failure=first_failure,
        mistake=mistake,
    )
