"""A face-down game is a lying game with a budget of no lies."""

from reductions.core.reduction import inclusion

REDUCTION = inclusion(
    "face-down-game",
    "lying-game",
    {"players": "players", "moves": "moves", "hand": "hand", "face_down": "face_down", "lies": "0"},
)
