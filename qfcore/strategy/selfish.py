"""What happens when all play for themselves, and who gets to choose another's win."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from qfcore.game.moves import Move
from qfcore.strategy.analysis import Analysis
from qfcore.strategy.graph import ROOT
from qfcore.strategy.positions import Array
from qfcore.strategy.retrograde import ENDLESS, TieRule, answer_likings, choice_likings, end_of
from qfcore.strategy.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Selfish:
    """Best play for all. With no `winner` it is endless, and `line` stops where it repeats.

    The other fields count, over the whole game, the positions that are endless; and the
    positions and open questions in which a player who must lose chooses the winner.
    """

    tie_rule: TieRule
    winner: str | None
    line: tuple[Move, ...]
    endless_positions: int
    kingmaker_positions: int
    kingmaker_questions: int


@dataclass(frozen=True, kw_only=True)
class Kingmaker:
    """After `line`, `player` can neither win nor hold out. `choices` has a move per winner."""

    line: tuple[Move, ...]
    player: str
    choices: dict[str, Move]

    def __str__(self) -> str:
        after = "".join(f"  {move}\n" for move in self.line)
        choices = (f"  {move}  ->  {winner} wins" for winner, move in self.choices.items())
        opening = f"{self.player} must lose, but chooses the winner"
        return "\n".join([f"After\n{after}{opening}:" if after else f"{opening}:", *choices])


def selfish_play(analysis: Analysis) -> Selfish:
    line, seen, winner = [], set(), None
    here: Situation | None = analysis.root
    while here:
        likings = [
            (analysis.liking(outcome, here.mover), outcome)
            for outcome in map(analysis.selfish_outcome, here.options)
        ]
        _, outcome = max(likings, key=lambda pair: pair[0])
        line.append(outcome.move)
        if outcome.after is None:
            winner = here.players[outcome.seat]
        elif (place := (outcome.seat, outcome.after.position.cells.tobytes())) in seen:
            break
        else:
            seen.add(place)
        here = outcome.after
    endless = int((analysis.likings[ROOT:, 0] == ENDLESS).sum())
    movers, answerers = _kingmaking(analysis)
    return Selfish(
        tie_rule=analysis.tie_rule,
        winner=winner,
        line=tuple(line),
        endless_positions=endless,
        kingmaker_positions=int(movers.sum()),
        kingmaker_questions=int(answerers.sum()),
    )


def kingmakers(analysis: Analysis) -> Iterator[Kingmaker]:
    """Those nearest to the root come first."""
    movers, answerers = _kingmaking(analysis)
    starts = analysis.graph.starts[movers]
    found = [(int(choice), False) for choice in starts]
    found += [(int(choice), True) for choice in np.flatnonzero(answerers)]
    for choice, answering in sorted(found):
        line, here, option = analysis.way_to_choice(choice)
        if answering:
            line, seat = [*line, option.move], option.chooser
            moves = [(outcome.move, outcome) for outcome in option.outcomes]
        else:
            seat = here.mover
            moves = [(each.move, analysis.selfish_outcome(each)) for each in here.options]
        choices: dict[str, Move] = {}
        for move, outcome in moves:
            winner, _ = end_of(analysis.liking(outcome, seat))
            choices.setdefault(here.players[(seat + winner) % len(here.players)], move)
        yield Kingmaker(line=tuple(line), player=here.players[seat], choices=choices)


def _kingmaking(analysis: Analysis) -> tuple[Array, Array]:
    """By position, whether the mover picks the winner; by choice, whether the answerer does."""
    graph, likings = analysis.graph, analysis.likings
    winner, _ = end_of(choice_likings(graph, likings))
    several = graph.per_position(np.minimum, winner) != graph.per_position(np.maximum, winner)
    first, second = answer_likings(graph, likings)
    differ = end_of(first)[0] != end_of(second)[0]
    return several & (likings[ROOT:, 0] < ENDLESS), differ & (np.maximum(first, second) < ENDLESS)
