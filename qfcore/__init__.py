"""Rules, transcripts, solvers and certificates for Quantum Fingers."""

from importlib import import_module
from typing import TYPE_CHECKING

from qfcore.certificate import Argument, Bound, Certificate, Split, Witness
from qfcore.checker import Result, certify, check
from qfcore.errors import IllegalMove, InputError, Undecided
from qfcore.game import Game
from qfcore.moves import Ask, LayDown, Move
from qfcore.rules import Rules
from qfcore.transcript.reader import parse, read
from qfcore.transcript.writer import write

if TYPE_CHECKING:
    from qfcore.counting import count_deals, deals
    from qfcore.hidden.possibilities import fewest_lies, hidden_choices
    from qfcore.holdings import NoState, Reason, State, state
    from qfcore.referee import Outcome, Referee
    from qfcore.verifier import Verification, verify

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
    "NoState",
    "Outcome",
    "Reason",
    "Referee",
    "Result",
    "Rules",
    "Split",
    "State",
    "Undecided",
    "Verification",
    "Witness",
    "certify",
    "check",
    "count_deals",
    "deals",
    "fewest_lies",
    "hidden_choices",
    "parse",
    "read",
    "state",
    "verify",
    "write",
]

# Loaded on first use: on most games, starting up is most of the time that `qf check` takes.
_LAZY = {
    "counting": ("count_deals", "deals"),
    "hidden.possibilities": ("fewest_lies", "hidden_choices"),
    "holdings": ("NoState", "Reason", "State", "state"),
    "referee": ("Outcome", "Referee"),
    "verifier": ("Verification", "verify"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"qfcore.{module}"), name)
        raise AttributeError(f"module 'qfcore' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
