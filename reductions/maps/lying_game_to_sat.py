"""The game with lies to SAT: the encoding of the face-down game, which also counts lies."""

from dataclasses import replace

from reductions.maps import face_down_game_to_sat

REDUCTION = replace(
    face_down_game_to_sat.REDUCTION,
    source="lying-game",
    summary="a number per cell of the deal, and a counter over the false answers",
)
