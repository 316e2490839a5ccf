"""Reading a game from what its players said to each other.

Chatter is skipped with a warning. Whatever might be a move but cannot be read is an error, because
skipping it would change the game.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from qfcore.base import names
from qfcore.base.errors import InputError
from qfcore.game.moves import Ask, LayDown
from qfcore.transcript import grammar
from qfcore.transcript.draft import Draft

_ASKING = r"\b(?:do you have|have you got|have you|got)"
_DIALOGUE_MARK = re.compile(r"\b(?:you\s+have|have\s+you|got\s+any)\b", re.IGNORECASE)
_QUESTION = re.compile(
    rf"(?P<before>.*?)(?:{_ASKING} any|\bdo you have) (?:more )?(?P<suit>[^?]+?)"
    r"(?: left)?(?:,? please)? ?(?:\?[?!.]*|\.$)(?P<after>.*)",
    re.IGNORECASE,
)
_LAY_DOWN = re.compile(
    r"(?P<before>.*[.,!] |)I(?:'ll| will)? (?:lay|put) down(?: (?:a set of |my |the |four )*"
    r"(?P<suit>[^.!?,]+))?(?:[.!](?P<after>.*))?",
    re.IGNORECASE,
)
_YES = r"yes|yeah|yep|yup|i do(?! not|n't)|here you go"
_NO = r"no|nope|nah|go fish|i do not|i don't|i have none|not really"
_ANSWER = re.compile(
    rf"(?:(?:h+m+|u+m+|uh|oh|ah|well|sorry)\W+)*(?:(?P<yes>{_YES}|sure|y)|{_NO}|n)"
    r"(?: ?[.,;!—–-]| I\b| have (?:any|some|one)\b|$)",
    re.IGNORECASE,
)
_SAYS = {True: re.compile(rf"\b(?:{_YES})\b", re.I), False: re.compile(rf"\b(?:{_NO})\b", re.I)}
_LAYING = re.compile(r"\b(?:lay|lays|laying|laid|put|puts|putting)\b[^.!?]*\bdown\b", re.I)
_MOVE_LIKE = re.compile(rf"\bdo you have\b|\bany\b.*\?|\basks\b.*\bfor\b|{_LAYING.pattern}", re.I)
_VAGUE = re.compile(r"(?:any )?(?:of )?(?:any|those|these|them|more|others?|left)", re.I)
_SECOND_THOUGHTS = re.compile(r"\b(?:actually|sorry|wait|meant?|mistake)\b", re.I)
_ASIDE = re.compile(r"(?:^|(?<=[.!?:\]] ))\[")


def question_in(said: str, speaker: str, cast: set[str]) -> tuple[str, Ask, str] | None:
    """The words before a question, the question, and the words after it."""
    match = _QUESTION.fullmatch(said)
    if match is None:
        return None
    before, suit = match["before"].rstrip(" ,:"), match["suit"]
    if _VAGUE.fullmatch(suit.partition(",")[0]):
        raise InputError("cannot tell which suit is asked for; name it")
    starts = [0, *(gap.end() for gap in re.finditer(r"[.,!?;] ", before))]
    start = next((at for at in starts if names.key(before[at:]) in cast), None)
    wanted, comma, last = suit.rpartition(",")
    if start is None and comma:
        return before, Ask(speaker, last, wanted), match["after"]
    if start is None:
        start = starts[-1]
        if not before or before[-1] in ".!?" or not match["before"].rstrip().endswith(","):
            raise InputError("cannot tell who is asked; write 'Ann: Ben, do you have any owls?'")
    return before[:start], Ask(speaker, before[start:], suit), match["after"]


def read_dialogue(text: str, draft: Draft) -> None:
    lines = list(_without_asides(text, draft))
    cast = {names.key(said.partition(":")[0]) for _, said in lines if ":" in said} - {""}
    listener = _Listener(draft, cast)
    for number, said in lines:
        try:
            listener.hear(said, number)
        except InputError as error:
            raise InputError(error.cause, line=error.line or number) from None
    listener.finish()


def _without_asides(text: str, draft: Draft) -> Iterator[tuple[int, str]]:
    opened, depth = 0, 0
    for number, line in enumerate(text.split("\n"), 1):
        if "\x1b[" in line:
            raise InputError("this line holds terminal colour codes; remove them", line=number)
        said, _ = grammar.split_line(line.replace("’", "'").replace("**", ""))
        if depth and ":" in said and _QUESTION.fullmatch(said):
            break
        kept, aside = "", ""
        for position, letter in enumerate(said):
            if letter == "[" and (depth or _ASIDE.match(said, position)):
                opened, depth = opened if depth else number, depth + 1
            elif letter == "]" and depth:
                depth -= 1
            elif depth:
                aside += letter
            else:
                kept += letter
        if _LAYING.search(aside):
            draft.warnings.append(f"line {number}: a lay-down inside an aside is not a move")
        if kept.strip(" ."):
            yield number, " ".join(kept.split())
    if depth:
        raise InputError("this aside is never closed; add its ']'", line=opened)


class _Listener:
    def __init__(self, draft: Draft, cast: set[str]) -> None:
        self._draft = draft
        self._cast = cast
        self._open: tuple[Ask, int] | None = None
        self._wrong_answerer: InputError | None = None
        self._answered: tuple[str, bool] | None = None
        self._skipped: list[int] = []
        self._skipped_question: int | None = None

    def hear(self, line: str, number: int) -> None:
        header = grammar.header_in(line)
        if header and self._is_header(*header):
            if self._open:
                raise InputError(f"the header {header[0]!r} comes after a move; put it first")
            self._draft.add_header(*header)
        elif not header and (move := grammar.move_in(line)):
            self._close_question()
            self._draft.add_move(move, number)
        else:
            speaker, _, said = line.partition(":") if ":" in line else ("", "", line)
            said = re.sub(r'^["“](.*)["”]$', r"\1", said.strip())
            if not self._understand(speaker.strip(), said, number):
                self._skipped.append(number)

    def _is_header(self, name: str, value: str) -> bool:
        if self._draft.seats and name in self._draft.seats:
            return False
        if name in grammar.HEADERS:
            return not _DIALOGUE_MARK.search(value)
        at_top = not self._draft.record and not self._open
        short = name.startswith("player") or len(value.split()) == 1
        return at_top and short and names.nearest(name, grammar.HEADERS) is not None

    def _understand(self, speaker: str, said: str, number: int) -> bool:
        """Take in the moves and answers in some words. False if they are only chatter."""
        if speaker and (parts := question_in(said, speaker, self._cast)):
            before, question, after = parts
            self._understand(speaker, before.strip(), number)
            self._close_question()
            names.checked(question.suit, "suit")
            self._open, self._skipped_question = (question, number), None
            if _MOVE_LIKE.search(after) or any(says.search(after) for says in _SAYS.values()):
                raise InputError("more follows the question; give each speaker a line")
            return True
        if speaker and (lay := _LAY_DOWN.fullmatch(said)):
            self._understand(speaker, lay["before"].strip(), number)
            self._close_question()
            move = grammar.move_in(f"{speaker} lays down {lay['suit'] or ''}".strip())
            self._draft.add_move(move or LayDown(speaker, lay["suit"]), number)
            self._understand(speaker, (lay["after"] or "").strip(), number)
            return True
        if _MOVE_LIKE.search(said):
            raise InputError(
                "this may be a move, but it cannot be read; write 'Ann: Ben, do you have any "
                "owls?' or 'Ann: I lay down owls.', or put it in [brackets]"
            )
        return self._take_answer(speaker, said, number)

    def _take_answer(self, speaker: str, said: str, number: int) -> bool:
        match = _ANSWER.match(said)
        if self._open is None:
            if match and self._skipped_question:
                cause = "this question is answered, but cannot be read as a move"
                raise InputError(f"{cause}; reword it or bracket both", line=self._skipped_question)
            if self._answered and self._answered[0] == names.key(speaker):
                opposite = _SAYS[not self._answered[1]].search(said)
                if opposite and _SECOND_THOUGHTS.search(said):
                    raise InputError("this seems to change the last answer; keep just one of them")
            addressed = not self._cast.isdisjoint(
                map(names.key, re.split(r"[,.!]| (?=\S+$)", said))
            )
            self._skipped_question = number if "?" in said or addressed else None
            return False
        question, line = self._open
        if names.key(speaker) != names.key(question.asked):
            if match:
                cause = f"only {names.tidy(question.asked)} can answer the question on line {line}"
                self._wrong_answerer = InputError(cause, line=number)
            return False
        if match is None and not any(says.search(said) for says in _SAYS.values()):
            return False
        answer = bool(match and match["yes"])
        if match is None or _SAYS[not answer].search(said):
            raise InputError("cannot tell whether this is a yes or a no; start it with one of them")
        self._draft.add_move(replace(question, answer=answer), number)
        self._open = self._wrong_answerer = None
        self._answered = names.key(speaker), answer
        return True

    def _close_question(self) -> None:
        if self._wrong_answerer:
            raise self._wrong_answerer
        if self._open:
            self._draft.add_move(*self._open)
            self._open = None

    def finish(self) -> None:
        if self._open and self._skipped and self._skipped[-1] > self._open[1]:
            unanswered = (
                f"no answer was understood, so the question on line {self._open[1]} is open"
            )
            self._draft.warnings.append(unanswered)
        self._close_question()
        if not self._draft.record:
            raise InputError("no move can be read in this dialogue", line=min(self._skipped or [1]))
        if self._skipped:
            lines = "lines" if len(self._skipped) > 1 else "line"
            listed = ", ".join(map(str, self._skipped))
            self._draft.warnings.append(f"skipped as chatter: {lines} {listed}")
