"""Turning a generated instance into a game, through one of the reductions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from types import ModuleType
from typing import Any

import qfcore
from qfcore import Certificate, Game
from qfcore.base.limits import MAX_MOVES
from qfcore.game.moves import HIDDEN
from reductions.core.problem import refuse_excess
from reductions.families.family import NOT_PLANTED, Made, planted
from reductions.families.parameters import Parameter
from reductions.maps import (
    sat_to_face_down_game,
    sat_to_lying_game,
    three_partition_to_lying_game,
    x3c_to_face_down_game,
)

_MAPS: Mapping[tuple[str, str], ModuleType] = {
    ("sat", "face-down-game"): sat_to_face_down_game,
    ("sat", "lying-game"): sat_to_lying_game,
    ("x3c", "face-down-game"): x3c_to_face_down_game,
    ("3-partition", "lying-game"): three_partition_to_lying_game,
}
_MOST_CHOICES_SPLIT = 8

SHUFFLE = Parameter("shuffle", bool, True, "mix seats and moves; without it `qf decode` applies")
SAT_IMAGE = (
    Parameter(
        "to", str, "face-down-game", "the kind of game", choices=("face-down-game", "lying-game")
    ),
    SHUFFLE,
)


def refuse_long(moves: int) -> None:
    """For a length that the game is sure to reach, known before anything is built."""
    refuse_excess("the game would have at least", {"moves": moves}, {"moves": MAX_MOVES})


def refuse_long_formula(clauses: int, width: int) -> None:
    """Each clause denies nearly every literal, and a literal serves three clauses at most."""
    refuse_long(clauses * max(0, clauses * width // 3 - width))


def image(
    problem: str,
    instance: Any,
    random: Random,
    *,
    to: str,
    shuffle: bool,
    solution: Any = None,
    refuted_by: str | None = None,
) -> Made:
    """The game is built without looking at `solution`, so nothing in it can point there."""
    construction = _MAPS[problem, to]
    if estimate := construction.REDUCTION.estimate:
        refuse_excess("the game would have about", estimate(instance), {"moves": MAX_MOVES})
    builder = construction.gadget(instance)
    if shuffle:
        seats = random.sample(builder.players, len(builder.players))
        game = builder.build(seats=seats, shuffle=random)
    else:
        game = builder.build()
    if solution is not None:
        made = planted(
            game,
            lambda: construction.intended_deal(instance, solution).witness(game),
            f"a solution of its {problem} instance is planted",
        )
    elif refuted_by:
        made = Made(game, "contradiction", refuted_by, lambda: _case_split(game))
    else:
        made = Made(game, "unknown", NOT_PLANTED)
    return replace(made, problem=problem, source=instance)


def _case_split(game: Game) -> Certificate | None:
    choices = game.rules.lies + game.record.suits.count(HIDDEN)
    return qfcore.check(game).certificate if choices <= _MOST_CHOICES_SPLIT else None
