"""Games in which every lay-down names its suit and every answer is true."""

from reductions.problems.common.games import game_problem

PROBLEM = game_problem("named-game", "find a deal that fits a game", face_down=False, lies=False)
