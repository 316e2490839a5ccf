"""Games with a budget of false denials, and with face-down sets if their rules allow them."""

from reductions.problems.common.games import game_problem

PROBLEM = game_problem(
    "lying-game", "fit a game with up to K false denials", face_down=True, lies=True
)
