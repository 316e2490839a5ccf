"""Rules, transcripts, solvers and certificates for Quantum Fingers."""

from qfcore.certificate import Argument, Bound, Certificate, Split, Witness
from qfcore.errors import IllegalMove, InputError, Undecided
from qfcore.game import Game
from qfcore.moves import Ask, LayDown, Move
from qfcore.rules import Rules

__all__ = [
    "Argument",
    "Ask",
    "Bound",
    "Certificate",
    "Game",
    "IllegalMove",
    "InputError",
    "LayDown",
    "Move",
    "Rules",
    "Split",
    "Undecided",
    "Witness",
]
