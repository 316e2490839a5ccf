"""The map of which games are hard: for any rules, P, NP-complete or open, and by which theorem.

The question is whether a game is consistent. The hand is fixed, and a budget above 0 is part of
the input. `qf complexity` and the table in proofs/README.md are both made from `MAP`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Literal

from qfcore import InputError, Rules

Status = Literal["P", "NP-complete", "open"]


@dataclass(frozen=True)
class Condition:
    """Something that rules may have, in words and as a test."""

    words: str
    holds: Callable[[SimpleNamespace], object]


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


def _hand_from(least: int) -> Condition:
    return Condition(f"hand {least} or more", lambda game: game.hand >= least)


_ON_FINGERS = {"unheard", "false-yeses"}

GO_FISH = Condition("Go Fish", lambda game: game.variants == {"go-fish"})
KWARTET = Condition("Kwartet", lambda game: game.variants == {"kwartet"})
NO_PILE = Condition("no pile", lambda game: not game.pile)
FOURS = Condition("hands and families of 4", lambda game: game.hand == game.suit_size == 4)
OWN_VARIANT = Condition("a variant of your own", lambda game: game.variants - _ON_FINGERS)
HIDDEN_TAKES = Condition('unheard questions or a lying "yes"', lambda game: game.variants)
LIES = Condition("lies", lambda game: game.lies)
FACE_DOWN = Condition("face-down sets", lambda game: game.face_down)
HIDDEN = Condition("lies or face-down sets", lambda game: game.lies or game.face_down)
NAMED = Condition("neither lies nor face-down sets", lambda game: not HIDDEN.holds(game))
TWO_FINGERS = Condition("hand 2", lambda game: game.hand == 2)
FULL_SETS = Condition("`start-with-set`", lambda game: game.start_with_set)
NO_FULL_SETS = Condition("no `start-with-set`", lambda game: not game.start_with_set)
ASKER_HOLDS = Condition("`asker-holds`", lambda game: game.asker_holds)
ANY_ASKER = Condition("no `asker-holds`", lambda game: not game.asker_holds)
FREE_TURNS = Condition("`turns: free`", lambda game: game.turns == "free")
NO_DEDUCTION = Condition("no `ending: deduction`", lambda game: game.ending != "deduction")

MAP = (
    Region((GO_FISH,), "P", 16, "The bounds on each suit are nested, so one flow decides."),
    Region((KWARTET, NO_PILE), "P", 15, "With no pile, one flow places the cards that never move."),
    Region((KWARTET, FOURS), "NP-complete", 15, "One unseen draw from the pile chooses a literal."),
    Region(
        (KWARTET,), "open", None, "With a pile, Theorem 15 covers only hands and families of 4."
    ),
    Region((OWN_VARIANT,), "open", None, "No theorem here is about this variant."),
    Region(
        (HIDDEN_TAKES, ANY_ASKER),
        "NP-complete",
        14,
        "Takes of hidden suits form paths, along which fingers compete to travel.",
    ),
    Region(
        (LIES, _hand_from(3), ANY_ASKER, NO_DEDUCTION),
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
        (FACE_DOWN, _hand_from(3), ANY_ASKER),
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
        (HIDDEN, TWO_FINGERS, FULL_SETS, ANY_ASKER, NO_DEDUCTION),
        "NP-complete",
        13,
        "A chooser starts with the pair of her false literal.",
    ),
    Region((HIDDEN_TAKES,), "open", None, "Theorem 14 does not cover asker-holds."),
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
    """Where these rules stand: the first region of the map that they fit.

    `players` only tells whether a game of cards has a pile. Without it, any number may play.
    """
    game = _facts(Rules.of(rules), players or 2)
    return next(region for region in MAP if all(each.holds(game) for each in region.conditions))


def _facts(rules: Rules, players: int) -> SimpleNamespace:
    """The switches, the names of the variants in play, and the size of the pile."""
    rules = rules.seated(players)
    game = SimpleNamespace(**{name.replace("-", "_"): v for name, v in rules.switches().items()})
    game.variants = set(rules.variant.split(" with ") if rules.variant else ())
    # Under this ending nobody lays down, so the switch allows nothing.
    game.face_down = rules.face_down and rules.ending != "deduction"
    if rules.variant in ("go-fish", "kwartet"):
        cards, dealt = game.suits * game.suit_size, players * game.hand
        if cards < dealt:
            raise InputError(f"{players} hands take {dealt} cards, and the deck has {cards}")
        game.pile = cards - dealt
    return game


def table() -> str:
    """The map in Markdown."""
    rows = [f"| {each.when} | {each.status} | {each.theorem or ''} |" for each in MAP]
    return "\n".join(["| The first row that fits | Class | Theorem |", "|---|---|---|", *rows])
