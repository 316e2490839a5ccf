"""Good play: who can force a win, what to do next, and bots."""

from qfcore.strategy.advice import Advice, Choice
from qfcore.strategy.adviser import Adviser, advise
from qfcore.strategy.budget import Limits
from qfcore.strategy.caution import Caution
from qfcore.strategy.selfish import Kingmaker, Selfish
from qfcore.strategy.solution import Solution, Team, solve

__all__ = [
    "Advice",
    "Adviser",
    "Caution",
    "Choice",
    "Kingmaker",
    "Limits",
    "Selfish",
    "Solution",
    "Team",
    "advise",
    "solve",
]
