"""The map of which games are hard: for any rules, P, NP-complete or open, and by which theorem.

The question is whether a game is consistent. The hand is fixed, and a budget above 0 is part of
the input. `qf complexity` and the table in proofs/README.md are both made from `MAP`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from qfcore import Rules

Status = Literal["P", "NP-complete", "open"]


@dataclass(frozen=True)
class Condition:
    """Something that rules may have, in words and as a test."""

    words: str
    holds: Callable[[Rules], object]


@dataclass(frozen=True)
class Region:
    """The rules that meet all of `conditions`, and fit no earlier region of the map."""

    conditions: tuple[Condition, ...]
    status: Status
    theorem: int | None
    why: str

    @property
    def when(self) -> str:
        return "; ".join(condition.words for condition in self.conditions) or "anything else"

    def __str__(self) -> str:
        if self.theorem is None:
            return "open"
        return f"{'in P' if self.status == 'P' else self.status}, by Theorem {self.theorem}"

    def __repr__(self) -> str:
        return f"<{self}: {self.why}>"


def _face_down(rules: Rules) -> bool:
    # Under this ending nobody lays down, so the switch allows nothing.
    return rules.face_down and rules.ending != "deduction"


def _hand_from(least: int) -> Condition:
    return Condition(f"hand {least} or more", lambda rules: rules.hand >= least)


LIES = Condition("lies", lambda rules: rules.lies)
FACE_DOWN = Condition("face-down sets", _face_down)
HIDDEN = Condition("lies or face-down sets", lambda rules: rules.lies or _face_down(rules))
NAMED = Condition("neither lies nor face-down sets", lambda rules: not HIDDEN.holds(rules))
TWO_FINGERS = Condition("hand 2", lambda rules: rules.hand == 2)
FULL_SETS = Condition("`start-with-set`", lambda rules: rules.start_with_set)
NO_FULL_SETS = Condition("no `start-with-set`", lambda rules: not rules.start_with_set)
ASKER_HOLDS = Condition("`asker-holds`", lambda rules: rules.asker_holds)
FREE_TURNS = Condition("`turns: free`", lambda rules: rules.turns == "free")
PLAIN = Condition(
    "neither `asker-holds` nor `ending: deduction`",
    lambda rules: not rules.asker_holds and rules.ending != "deduction",
)

MAP = (
    Region(
        (LIES, _hand_from(3), PLAIN),
        "NP-complete",
        7,
        "With one lie a variable, each chooser must hold all of one literal.",
    ),
    Region(
        (LIES, _hand_from(3)),
        "NP-complete",
        12,
        "Once all but two fingers of each literal are pinned, lies choose an assignment.",
    ),
    Region(
        (FACE_DOWN, _hand_from(3), PLAIN),
        "NP-complete",
        5,
        "A face-down set hides which literal of a variable is false.",
    ),
    Region(
        (FACE_DOWN, _hand_from(5)),
        "NP-complete",
        12,
        "A chooser has room for two literals, two unseen fingers, and a suit to pass with.",
    ),
    Region(
        (FACE_DOWN, _hand_from(4), FREE_TURNS),
        "NP-complete",
        12,
        "A chooser has room for two literals and two unseen fingers, and need never pass.",
    ),
    Region(
        (HIDDEN, TWO_FINGERS, FULL_SETS, PLAIN),
        "NP-complete",
        13,
        "A chooser starts with the pair of her false literal.",
    ),
    Region((NAMED,), "P", 2, "Each statement bounds one cell of the deal, so one flow decides."),
    Region((TWO_FINGERS, NO_FULL_SETS), "P", 10, "One minimum-cost flow decides."),
    Region(
        (ASKER_HOLDS,),
        "P",
        12,
        "Each question shows a finger, which leaves too few unseen to hide a choice.",
    ),
    Region(
        (),
        "open",
        None,
        "A win by deduction might cut short the games of Theorem 13.",
    ),
)


def classify(rules: Rules | str | None = None, players: int | None = None) -> Region:
    """Where these rules stand: the first region of the map that they fit."""
    rules = Rules.of(rules)
    return next(region for region in MAP if all(each.holds(rules) for each in region.conditions))


def table() -> str:
    """The map in Markdown."""
    rows = [f"| {each.when} | {each.status} | {each.theorem or ''} |" for each in MAP]
    return "\n".join(["| The first row that fits | Class | Theorem |", "|---|---|---|", *rows])
