"""Whether a remark is a yes, a no or neither. It counts only if all of its words are understood."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from qfcore.base.errors import InputError
from qfcore.transcript.talk import phrases
from qfcore.transcript.talk.suits import number_forms

_LONGEST_REPLY = 1000
_MEANINGS = [
    (meaning, re.compile(pattern))
    for meaning, pattern in ((None, phrases.NEUTRAL), (False, phrases.NO), (True, phrases.YES))
]
_MOST_WORDS_IN_A_PHRASE = 12
_EMOTICON = re.compile(
    r"(?<!\w)(?::[a-z_]{2,30}:|[xX]D|<3|D:|8\)|¯\\_\(ツ\)_/¯|\^_*\^|-_-)(?!\w)|[:;=]['-]?(?:[()/|*]+|[DPpOo](?!\w))"
)
_GESTURES = {
    True: re.compile("[👍👌✅✔☑🙆]|:(?:thumbs_?up|white_check_mark):"),
    False: re.compile("[👎❌❎✖🚫⛔🙅]|:(?:thumbs_?down|no_entry):"),
}
_PAUSE = re.compile(r"""[.,;:!…。，！—–()\[\]*_"“”]+| -+ |--+""")
_CRY = re.compile(r"\boh[ ,.…]+no+!")
_HINTS = {answer: re.compile(rf"\b{hint}\b") for answer, hint in phrases.HINTS.items()}
_SEVERAL = re.compile(
    rf"\b(?:{phrases.SEVERAL}|all (?:of|my)|(?:take|have) (?:them|these|those|all)"
    r"|here are|here they are|another)\b"
)


@dataclass(frozen=True)
class Reply:
    """A remark that is wholly understood. It has no answer if it is only a "Hmm." or a "Thanks"."""

    answer: bool | None


def without_emoji(text: str) -> str:
    """Text with a full stop for each emoji or emoticon, since they end a sentence as one does."""
    text = _EMOTICON.sub(".", text)
    return text if text.isascii() else "".join("." if _is_picture(c) else c for c in text)


def _is_picture(letter: str) -> bool:
    if letter < "\u2190" or letter == "\ufffd":
        return letter == "\u200d"
    return letter == "\ufe0f" or unicodedata.category(letter) in ("So", "Sk", "Cn")


def plain(text: str) -> str:
    """Text as the phrases are written."""
    return re.sub("['’‘`´]", "", without_emoji(text).casefold())


def reply_in(remark: str, suit: str = "", asker: str = "") -> Reply | None:
    """What a remark says to a question. None if some of it is unknown, or it says both things."""
    if len(remark) > _LONGEST_REPLY:
        return None
    text = _CRY.sub("oh no!", plain(remark))
    said = _meanings(text)
    if said is None:
        said = _meanings(_with_placeholders(text, suit, asker))
    if said is None or len(said) > 1:
        return None
    answer = next(iter(said), None)
    if answer is not None and gestures(not answer, remark):
        return None
    return Reply(answer)


def gestures(answer: bool, remark: str) -> bool:
    return bool(_GESTURES[answer].search(remark))


def hints_at(answer: bool, remark: str) -> bool:
    """Whether some part of a remark, taken alone, suggests this answer."""
    return bool(_HINTS[answer].search(plain(remark))) or gestures(answer, remark)


def counts_several(remark: str) -> bool:
    return bool(_SEVERAL.search(plain(remark)))


def unclear(remark: str) -> InputError:
    """Why a remark cannot be taken as an answer."""
    if counts_several(remark) and not hints_at(False, remark):
        return InputError(
            "this answer counts several, but in talk a yes hands over one finger; write 'Yes.', "
            "or under 'rules: go-fish' the whole move, as in 'Ann asks Ben for owls: yes, 2'"
        )
    return InputError(
        "cannot tell for certain whether this is a yes or a no; "
        "write 'Yes.' or 'No.', and put the rest in [brackets]"
    )


def _with_placeholders(text: str, suit: str, asker: str) -> str:
    if suit:
        forms = "|".join(map(re.escape, sorted(number_forms(plain(suit)), key=len, reverse=True)))
        # In a game of twos and threes, "have two" is still a count.
        lead = "an?|any|no|one|single|the|my|your|more|some|of|last|only"
        lead += rf"|have(?! {phrases.SEVERAL}\b)"
        text = re.sub(rf"\b({lead}) (?:{forms})(?!\w)", r"\1 SUIT", text)
    return re.sub(rf"(?<!\w){re.escape(plain(asker))}(?!\w)", "NAME", text) if asker else text


@lru_cache(maxsize=1024)
def _meanings(text: str) -> frozenset[bool] | None:
    """The answers in a text, read as the longest known phrase, then the next, to its very end."""
    answers = set()
    for clause in _PAUSE.split(text):
        words, start = clause.replace("-", " ").split(), 0
        while start < len(words):
            if (found := _longest_phrase(words[start : start + _MOST_WORDS_IN_A_PHRASE])) is None:
                return None
            start += found[0]
            answers.add(found[1])
    return frozenset(answer for answer in answers if answer is not None)


def _longest_phrase(words: list[str]) -> tuple[int, bool | None] | None:
    for length in range(len(words), 0, -1):
        phrase = " ".join(words[:length])
        for meaning, pattern in _MEANINGS:
            if pattern.fullmatch(phrase):
                return length, meaning
    return None
