"""Understanding what is typed at the table, where the speaker need not name herself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches

from qfcore import Ask, InputError, Move, parse
from qfcore.base import names
from qfcore.base.look_alikes import look_alikes
from qfcore.transcript.reader import parse_move

_SHORT_FORMS = [
    (re.compile(pattern, re.IGNORECASE), full)
    for pattern, full in [
        (r"(?:i )?asks? (.+ for .+)", "{} asks {}"),
        (r"(?:i )?(?:lays?|puts?)(?! down\b)( .+)(?<! face) down[.!]?", "{} lays down{}"),
        (r"(?:i )?(?:lays?|puts?)(?: down)?\b(.*?)!?", "{} lays down{}"),
        (r"([^:]*\b(?:you have|have you|got any)\b.*)", "{}: {}"),
        (r"([^:,]+), (any [^:]+)", "{}: {}, do you have {}"),
    ]
]


def answer_in(text: str, asked: str) -> bool | None:
    """A yes or no as a dialogue has it, perhaps after the name of the player asked; else None."""
    speaker, colon, said = text.rpartition(":")
    if colon and names.key(speaker) != names.key(asked):
        return None
    try:
        question, *more = parse(f"players: A, B\nA: B, do you have any owls?\nB: {said}").moves
    except InputError:
        return None
    return question.answer if isinstance(question, Ask) and not more else None


def move_in(text: str, mover: str | None) -> Move:
    """A move in full or, if it is known who is on turn, in short. The "?" may be left out."""
    readings = [text]
    for pattern, full in _SHORT_FORMS:
        if mover and (match := pattern.fullmatch(text)):
            readings.append(full.format(mover, *match.groups()))
    # An answer without its colon must not become part of a suit's name.
    if not re.search(r"\s(?:yes|no|y|n)\W*$", text, re.IGNORECASE):
        readings += [f"{reading.rstrip('.')}?" for reading in readings]
    errors = []
    for reading in readings:
        try:
            return parse_move(reading)
        except InputError as error:
            errors.append(error)
    unread = InputError(f"cannot read {text!r}; try 'ask Ben for owls', or type help")
    telling = (error for error in errors if not error.cause.startswith("cannot read"))
    raise next(telling, unread if mover else errors[0])


def suit_meant(move: Move, suits: Sequence[str]) -> str | None:
    """The suit in play that a move's new suit is probably a slip for."""
    by_key = {names.key(suit): suit for suit in suits}
    typed = names.key(move.suit or "")
    if not typed or typed in by_key:
        return None
    for key, suit in by_key.items():
        if look_alikes([key, typed]) or (len(key) > 2 and f" {key} " in f" {typed} "):
            return suit
    if re.search(r"\d|\b\w$", typed):
        return None  # "suit 2" is no slip for "suit 1"
    close = get_close_matches(typed, by_key, n=1, cutoff=0.8)
    return by_key[close[0]] if close else None


def answers(move: Move, question: Ask) -> bool | None:
    """The answer in a move that repeats the open question; None for any other move."""
    if not isinstance(move, Ask):
        return None
    mine, open_one = ((each.asker, each.asked, each.suit) for each in (move, question))
    return move.answer if [*map(names.key, mine)] == [*map(names.key, open_one)] else None
