"""The lines of a dialogue, each parted into its speaker, her speech and its asides."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from qfcore.base import names
from qfcore.base.errors import InputError
from qfcore.base.limits import MAX_NAME_LENGTH
from qfcore.transcript import grammar
from qfcore.transcript.draft import Draft

_BRACKET = re.compile(r"[\[\]]")
_QUESTION = re.compile(
    r"[^:]{1,200}:.{0,300}\b(?:do you have|have you|got any) [^?]{1,300}\?", re.I
)


class Line(NamedTuple):
    number: int
    text: str
    aside: str


class Cast:
    """Those who have a seat, or speak."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._speakers = draft, set[str]()

    def add(self, speaker: str) -> None:
        if speaker and speaker.casefold() not in grammar.HEADERS:
            self._speakers.add(names.key(speaker))

    def __contains__(self, name: object) -> bool:
        if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
            return False
        return names.key(name) in self._speakers or name in (self._draft.seats or ())

    def speaker_and_speech(self, text: str) -> tuple[str, str]:
        """In "Ann (smiling): ...", the speaker is Ann, unless a seat has the longer name."""
        speaker, colon, speech = text.partition(":")
        if not colon or len(speaker) > MAX_NAME_LENGTH:
            return "", text
        if speaker.rstrip().endswith(")") and speaker not in (self._draft.seats or ()):
            speaker = speaker.partition(" (")[0]
        return speaker.strip(), re.sub(r'^["“](.*)["”]$', r"\1", speech.strip())


def lines_in(blocks: Iterable[str]) -> Iterator[Line]:
    """The lines that are not blank. An aside may run over several."""
    opened, depth = 0, 0
    for number, line in enumerate((line for block in blocks for line in block.split("\n")), 1):
        if "\x1b[" in line:
            raise InputError(grammar.COLOUR_CODES, line=number)
        text, _ = grammar.split_line(line.replace("’", "'").replace("**", ""))
        if depth and _QUESTION.match(text):
            break
        opened = opened if depth else number
        text, aside, depth = _parted(text, depth)
        if aside or text.strip(" ."):
            yield Line(number, text if text.strip(" .") else "", aside)
    if depth:
        raise InputError("this aside is never closed; add its ']'", line=opened)


def _parted(text: str, depth: int) -> tuple[str, str, int]:
    """What is outside brackets, what is inside, and how many are still open."""
    # Brackets in a written move are part of a name, unless they follow its end.
    written = not depth and grammar.MOVE_WORDS.search(text.partition(":")[0].partition("[")[0])
    kept, aside, start = list[str](), list[str](), 0
    for bracket in _BRACKET.finditer(text):
        at, opens = bracket.start(), bracket[0] == "["
        in_name = written and not text.endswith((". ", "! ", "? ", ": ", "] "), 0, at)
        if depth or (opens and not in_name):
            (aside if depth else kept).append(text[start:at])
            start, depth = at + 1, depth + (1 if opens else -1)
    (aside if depth else kept).append(text[start:])
    return " ".join(" ".join(kept).split()), " ".join(aside), depth
