"""Games in which a set may be laid down without naming its suit."""

from reductions.problems.common.games import game_problem

PROBLEM = game_problem(
    "face-down-game", "fit a game whose sets may be laid face-down", face_down=True, lies=False
)
