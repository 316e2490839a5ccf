"""The rules of a game as one frozen value, and their spelling in headers and flags."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal, cast, get_args

from qfcore.base.errors import InputError
from qfcore.base.limits import MAX_HAND

Ending = Literal["empty-hand", "lay-down", "deduction"]
Turns = Literal["seated", "free"]
Value = bool | int | str

TRUTH = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True)
class Switch:
    """One rule that a header, a flag or an argument can set.

    It is one of `choices`, or a whole number if it has a `least`, or else yes or no.
    """

    name: str
    help: str
    _: KW_ONLY
    default: Value | None = None
    least: int | None = None
    most: int = 10**18
    choices: tuple[str, ...] = ()

    @property
    def kind(self) -> type[Value]:
        return str if self.choices else bool if self.least is None else int

    def checked(self, value: Any) -> Value:
        if self.choices:
            fits, wanted = value in self.choices, f"one of {', '.join(self.choices)}"
        elif self.least is None:
            fits, wanted = isinstance(value, bool), "yes or no"
        else:
            fits = type(value) is int and self.least <= value <= self.most
            wanted = f"a whole number from {self.least} to {self.most:,}"
        if not fits:
            raise InputError(f"{self.name} is {wanted}, not {value!r}")
        return cast(Value, value)

    def parse(self, text: str) -> Value:
        """The value that a header or a flag spells."""
        word = "-".join(text.casefold().split())
        if self.kind is int:
            return self.checked(int(word) if word.isdecimal() and len(word) < 30 else text)
        return self.checked(word if self.choices else TRUTH.get(word, text))


SWITCHES = {
    switch.name: switch
    for switch in (
        Switch("hand", "fingers per player and per suit", least=2, most=MAX_HAND),
        Switch("start-with-set", "a player may be dealt a full set"),
        Switch("asker-holds", "asking for a suit claims to hold it"),
        Switch("ask-again", "a yes keeps the turn"),
        Switch("ending", "how the game is won", choices=get_args(Ending)),
        Switch("face-down", "a set may be laid down without naming its suit"),
        Switch("lies", 'how many "no" answers may be false', least=0),
        Switch("turns", "whether players move in seat order", choices=get_args(Turns)),
    )
}
"""The switches of `Rules`, under their header names."""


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
        for name, value in self.switches().items():
            SWITCHES[name].checked(value)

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

    def switches(self) -> dict[str, Value]:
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


def _spell(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def parse_switch(switch: str, text: str) -> Value:
    """The value of a switch as a header or a flag spells it."""
    return SWITCHES[switch].parse(text)


def combine(preset: str | None, *layers: Mapping[str, Any]) -> Rules:
    """A preset, then each layer of switches over the one before."""
    rules = Rules.preset(preset or "thurston-shan")
    for layer in layers:
        rules = rules.replace(**layer)
    return rules


PRESETS = {
    "thurston-shan": Rules(),
    "berkeley": Rules(start_with_set=True, asker_holds=True, ask_again=False, ending="deduction"),
}
