"""When words that are not understood may be skipped. Each `check` raises if they may not."""

from __future__ import annotations

import re
from collections.abc import Container

from qfcore.base.errors import InputError
from qfcore.game.moves import Ask
from qfcore.transcript.talk import phrases
from qfcore.transcript.talk.replies import (
    Reply,
    counts_several,
    gestures,
    hints_at,
    plain,
    reply_in,
    unclear,
)
from qfcore.transcript.talk.suits import SuitsInPlay, without_tail

# Every gap between two words is bounded, so that a search takes linear time.
_LAYING = r"\b(?:lay|lays|laying|laid|put|puts|putting)\b[^.!?]{0,200}\bdown\b"
_MOVE_LIKE = re.compile(
    rf"\bdo you have\b|\bany\b.{{0,200}}\?|\basks\b.{{0,200}}\bfor\b|{_LAYING}"
    r"|\b(?:set|book) of\b|\b(?:you have|you got) any\b"
)
_WANTING = re.compile(r"\?|\b(?:give|gimme|want|need|ask|asking|hand|pass|all|lay|laying)\b")
_RETRACTION = re.compile(rf"\b{phrases.RETRACTION}\b")
_HESITATION = re.compile(rf"\b{phrases.HESITATION}\b")
_STALLING = re.compile(r"(?:\W*(?:h+m+|u+m+|well|let(?: me|s) \w+|(?:hang|hold) on)\b)+\W*")
_HANDING = re.compile(
    r"\b(?:hands|handing|gives|giving|passes|passing)(?: (?!no\b|not)\w+){0,2}? "
    rf"(?:(?P<several>{phrases.SEVERAL}|all)|one|over(?! no| {phrases.SEVERAL}| all)"
    r"|an? (?:\w+ )?(?:finger|card))\b"
)
_BARE_COUNT = re.compile(rf"{phrases.SEVERAL}(?: of them)?(?:[.!]|$)")


def check(remark: str, suits: SuitsInPlay, *, addressed: bool) -> None:
    """Whoever says it, and whenever."""
    text = plain(remark)
    wants = (addressed and "thank" not in text) or _WANTING.search(text)
    if _MOVE_LIKE.search(text) or (wants and suits.mentioned_in(text)):
        raise InputError(
            "this may be a move, but it cannot be read; write 'Ann: Ben, do you have any "
            "owls?' or 'Ann: I lay down owls.', or put it in [brackets]"
        )
    if _RETRACTION.search(text):
        raise InputError(
            "this seems to change the last answer or move; keep just what stood, "
            "or put this in [brackets]"
        )


def check_after_question(remark: str, suits: SuitsInPlay, same_line: bool) -> None:
    """From the asker, while her question is open."""
    text = plain(remark)
    if not without_tail(f" {text.rstrip('?!. ')}").strip():
        return
    if same_line and (may_answer(remark) or reply_in(remark)):
        raise InputError("more follows the question; give each speaker a line")
    changed = re.search(r"\?|\b(?:sorry|or|not|no)\b", text) or _HESITATION.search(text)
    if changed or counts_several(remark) or suits.mentioned_in(text):
        raise InputError("this may change the question; ask just one, or put this in [brackets]")


def check_after_answer(remark: str, reply: Reply | None, answer: bool) -> None:
    """From the player who has just answered."""
    if reply is None and answer and counts_several(remark):
        raise unclear(remark)
    if reply is None:
        changed = hints_at(not answer, remark) or bool(_HESITATION.search(plain(remark)))
    else:
        changed = reply.answer == (not answer) or gestures(not answer, remark)
    if changed:
        raise InputError(
            "this seems to change the last answer; keep just one of them, or put this in [brackets]"
        )


def check_narration(words: str, question: Ask | None) -> None:
    """An aside or a bystander makes no move, but may not tell of another outcome of the last."""
    text = plain(words)
    handing = _HANDING.search(text)
    if question and handing and question.answer is False:
        raise InputError("this hands something over after a no; keep just one of them")
    if question and ((handing and handing["several"]) or _BARE_COUNT.match(text)):
        raise unclear("several")


def acts_an_answer(aside: str) -> bool:
    return bool(_HANDING.search(plain(aside)) or re.search(r"(?i)\b(?:nods|shakes)\b", aside))


def lays_down(aside: str) -> bool:
    return bool(re.search(_LAYING, aside, re.IGNORECASE))


def may_ask(remark: str, suits: SuitsInPlay, cast: Container[str]) -> bool:
    """Whether a yes or a no that follows could be the answer to a move."""
    words = re.findall(r"\w+", remark.casefold())
    telling = any(word in ("any", "have", "got") or word in cast for word in words)
    return telling or bool(_WANTING.search(remark.casefold())) or suits.mentioned_in(remark)


def may_answer(remark: str) -> bool:
    return hints_at(True, remark) or hints_at(False, remark) or counts_several(remark)


def starts_like_an_answer(remark: str) -> bool:
    reply = reply_in(re.split(r"[,.!;]", remark, maxsplit=1)[0])
    return reply is not None and reply.answer is not None


def only_stalls(remark: str) -> bool:
    """Whether a reply without an answer plainly puts it off. "Sorry." or "Fine." may be one."""
    return bool(_STALLING.fullmatch(plain(remark)))
