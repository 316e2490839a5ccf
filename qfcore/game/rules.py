"""The rules of a game as one frozen value, and their spelling in headers and flags."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from qfcore.base.errors import InputError
from qfcore.base.limits import MAX_HAND

Ending = Literal["empty-hand", "lay-down", "deduction"]
Turns = Literal["seated", "free"]

CHOICES = {"ending": ("empty-hand", "lay-down", "deduction"), "turns": ("seated", "free")}
RANGES = {"hand": (2, MAX_HAND), "lies": (0, 10**18)}
TRUTH = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the game of Thurston and Shan."""

    hand: int = 4
    start_with_set: bool = False
    asker_holds: bool = False
    ask_again: bool = True
    ending: Ending = "empty-hand"
    face_down: bool = False
    lies: int = 0
    turns: Turns = "seated"

    def __post_init__(self) -> None:
        for field in fields(self):
            _validate(field.name.replace("_", "-"), getattr(self, field.name))

    @staticmethod
    def preset(name: str, **switches: Any) -> Rules:
        """`thurston-shan` or `berkeley`, with any switches changed."""
        rules = PRESETS.get(name.strip().casefold())
        if rules is None:
            raise InputError(f"unknown rules {name!r}; choose {' or '.join(PRESETS)}")
        return rules.replace(**switches)

    @staticmethod
    def of(rules: Rules | str | None) -> Rules:
        """Rules as an argument may give them: a value, a preset's name, or the default."""
        if isinstance(rules, str):
            return Rules.preset(rules)
        if not isinstance(rules, Rules | None):
            raise InputError(f"rules are a Rules value or the name of a preset, not {rules!r}")
        return rules or Rules()

    def replace(self, **switches: Any) -> Rules:
        """These rules with some switches changed."""
        for name in switches:
            if name.replace("_", "-") not in SWITCHES:
                raise InputError(f"unknown switch {name!r}; the switches are {', '.join(SWITCHES)}")
        return replace(self, **{name.replace("-", "_"): value for name, value in switches.items()})

    @property
    def most_dealt(self) -> int:
        """The most fingers of one suit that a player can start with."""
        return self.hand if self.start_with_set else self.hand - 1

    def switches(self) -> dict[str, bool | int | str]:
        """Every switch under its header name."""
        return {name: getattr(self, name.replace("-", "_")) for name in SWITCHES}

    def headers(self) -> dict[str, str]:
        """The nearest preset and the switches that differ from it, as a transcript has them."""
        mine = self.switches().items()
        changes = {
            name: [item for item in mine if item not in preset.switches().items()]
            for name, preset in PRESETS.items()
        }
        nearest = min(changes, key=lambda name: len(changes[name]))
        return {"rules": nearest} | {name: _spell(value) for name, value in changes[nearest]}

    def __str__(self) -> str:
        headers = self.headers()
        return ", ".join([headers.pop("rules"), *(f"{k}: {v}" for k, v in headers.items())])


def _spell(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _validate(switch: str, value: object) -> None:
    if switch in CHOICES:
        if value not in CHOICES[switch]:
            raise InputError(f"{switch} is one of {', '.join(CHOICES[switch])}, not {value!r}")
    elif switch in RANGES:
        least, most = RANGES[switch]
        if type(value) is not int or not least <= value <= most:
            raise InputError(f"{switch} is a whole number from {least} to {most:,}, not {value!r}")
    elif not isinstance(value, bool):
        raise InputError(f"{switch} is yes or no, not {value!r}")


def parse_switch(switch: str, text: str) -> bool | int | str:
    """The value of a switch as a header or a flag spells it."""
    word = "-".join(text.casefold().split())
    value: bool | int | str = word
    if switch in RANGES:
        value = int(word) if word.isdecimal() and len(word) < 30 else text
    elif switch not in CHOICES:
        value = TRUTH.get(word, text)
    _validate(switch, value)
    return value


def combine(preset: str | None, *layers: Mapping[str, Any]) -> Rules:
    """A preset, then each layer of switches over the one before."""
    rules = Rules.preset(preset or "thurston-shan")
    for layer in layers:
        rules = rules.replace(**layer)
    return rules


SWITCHES = tuple(field.name.replace("_", "-") for field in fields(Rules))
PRESETS = {
    "thurston-shan": Rules(),
    "berkeley": Rules(start_with_set=True, asker_holds=True, ask_again=False, ending="deduction"),
}
