"""A named game is a face-down game in which no set happens to be face-down."""

from reductions.core.reduction import inclusion

REDUCTION = inclusion(
    "named-game",
    "face-down-game",
    {"players": "players", "moves": "moves", "hand": "hand", "face_down": "0", "lies": "0"},
)
