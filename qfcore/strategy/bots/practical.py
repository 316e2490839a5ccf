"""Ranking the moves that the exact methods leave unknown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec

from qfcore.strategy.advice import Choice, decided
from qfcore.strategy.situation import Situation

NEEDS_NUMBA = "needs Numba: pip install numba"


def available() -> bool:
    """Whether the searches can be compiled. As plain Python they would see next to nothing."""
    if find_spec("numba") is None:
        return False
    from qfcore.strategy.compiling import HAVE_NUMBA

    return HAVE_NUMBA


def refined(here: Situation, choices: Sequence[Choice], seed: object) -> list[Choice]:
    """Ranked anew: the selfish search settles what it can, and playouts weigh the rest."""
    unknown = [choice.move for choice in choices if choice.result == "unknown"]
    if len(unknown) < 2 or choices[0].result == "win" or not available():
        return list(choices)
    from qfcore.strategy.bots import outlook

    ends = outlook.selfish_ends(here, unknown)
    rest = [move for move in unknown if move not in ends]
    winning = any(end.winner == here.chooser for end in ends.values())
    strengths = outlook.strengths(here, rest, seed) if len(rest) > 1 and not winning else {}
    scored = []
    for choice in choices:
        if end := ends.get(choice.move):
            known = decided(here, choice.move, 1 << end.winner, end.moves, forced=False)
            choice = replace(known, equivalent=choice.equivalent)
        elif choice.move in strengths:
            choice = replace(choice, strength=round(strengths[choice.move], 3))
        scored.append((_score(here, choice), choice))
    scores = sorted({score for score, _ in scored}, reverse=True)
    ranked = [replace(choice, rank=scores.index(score) + 1) for score, choice in scored]
    return sorted(ranked, key=lambda choice: choice.rank)


def _score(here: Situation, choice: Choice) -> tuple[float, ...]:
    if choice.wins_in is None:
        return 0, choice.strength or 0
    if choice.result == "win":
        return 1, -choice.wins_in
    seats_on = (here.players.seat(choice.winners[0]) - here.chooser) % len(here.players)
    return -1 - choice.forced, choice.wins_in, -seats_on
