"""Understanding what is typed at the table, where the speaker need not name herself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches

from qfcore import Ask, InputError, Move, names
from qfcore.transcript.grammar import ANSWERS
from qfcore.transcript.reader import parse_move

_ANSWERS = ANSWERS | {"go fish": False, "yes i do": True, "no i don't": False, "no i do not": False}
_SHORT_FORMS = [
    (re.compile(r"(?:i )?asks? (.+ for .+)", re.IGNORECASE), "{} asks {}"),
    (re.compile(r"(?:i )?(?:lays?|puts?)(?: down)?\b(.*)", re.IGNORECASE), "{} lays down{}"),
    (re.compile(r"([^:]*\b(?:you have|have you|got any)\b.*)", re.IGNORECASE), "{}: {}"),
]


def answer_in(text: str, asked: str) -> bool | None:
    """A yes or no, perhaps after the name of the player asked; None if the text is neither."""
    speaker, colon, said = text.rpartition(":")
    answer = _ANSWERS.get(names.key(re.sub(r"[,.!]", " ", said)))
    if answer is not None and colon and names.key(speaker) != names.key(asked):
        return None
    return answer


def move_in(text: str, mover: str | None) -> Move:
    """A move in full or, if it is known who is on turn, in short. The "?" may be left out."""
    readings = [text]
    for pattern, full in _SHORT_FORMS:
        if mover and (match := pattern.fullmatch(text)):
            readings.append(full.format(mover, match[1]))
    # An answer without its colon must not become part of a suit's name.
    if not re.search(r"\s(?:yes|no|y|n)\W*$", text, re.IGNORECASE):
        readings += [f"{reading.rstrip('.')}?" for reading in readings]
    errors = []
    for reading in readings:
        try:
            return parse_move(reading)
        except InputError as error:
            errors.append(error)
    raise next((error for error in errors if "cannot read" not in error.cause), errors[0])


def suit_meant(move: Move, suits: Sequence[str]) -> str | None:
    """The suit in play that a move's new suit is probably a slip for."""
    by_key = {names.key(suit): suit for suit in suits}
    typed = names.key(move.suit or "")
    if not typed or typed in by_key:
        return None
    for key, suit in by_key.items():
        if names.look_alikes([key, typed]):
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
