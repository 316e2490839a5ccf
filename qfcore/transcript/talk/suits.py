"""Which suit some spoken words mean: one in play, or a new one that is plainly just a name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from qfcore.base import names
from qfcore.base.errors import InputError
from qfcore.base.look_alikes import skeleton
from qfcore.transcript.talk import phrases

_LEAD = re.compile(rf"{phrases.LEAD} ", re.IGNORECASE)
_TAIL = re.compile(rf"[ ,;(—–-]+{phrases.TAIL}[ ,)]*$", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<!\w)([*_`])(\w[\w ]*?)\1(?!\w)")
_QUOTED = re.compile(r"""["“][^"“”]+["”]|['‘].+['’]""")
_NOT_A_NAME = re.compile(
    rf"(?<![\w-]){phrases.NOT_IN_A_SUIT}(?![\w-])(?!$)|^{phrases.SEVERAL} |[,;!…()\[\]*/&—–~]| - "
    rf"|(?<![\w-])(?![ai]$){phrases.NOT_IN_A_SUIT}$|^of | of$"
    r"|[a-z]{2}[^\W\dsiu]s (?!of )[^\W\d]"  # a plural ends a name, as in "cats squire"
)
_IRREGULAR = {"mouse": "mice", "goose": "geese", "tooth": "teeth", "foot": "feet", "ox": "oxen"}
_IRREGULAR |= {"man": "men", "woman": "women", "child": "children", "person": "people"}
_IRREGULAR |= {"die": "dice", "matrix": "matrices", "vertex": "vertices", "cactus": "cacti"}
_ENDINGS = [("", "s"), ("", "'s"), ("y", "ies"), ("f", "ves"), ("fe", "ves")]
_ENDINGS += [(end, f"{end}es") for end in ("s", "x", "z", "ch", "sh", "o")]
_IN_WORDS = {str(number): word for number, word in enumerate(phrases.NUMBERS, 2)}
_MOST_COMPARED = 100


class DoubtfulSuit(InputError):
    """Words that may be a new suit, which `suit` would then be, or may be something else."""

    def __init__(self, doubt: str, suit: str) -> None:
        super().__init__(f'{doubt} If it is a new suit, put it in quotes: "{suit}"')
        self.doubt, self.suit = doubt, suit


def number_forms(name: str) -> set[str]:
    """A lower-case name with its possible singulars and plurals."""
    forms = {name}
    for one, many in _ENDINGS:
        for old, new in ((one, many), (many, one)):
            if name.endswith(old) and len(name) - len(old) + len(one) > 1:
                forms.add(name.removesuffix(old) + new)
    start, space, last = name.rpartition(" ")
    for pair in _IRREGULAR.items():
        if last in pair:
            forms.update(start + space + form for form in pair)
    return forms


def without_tail(words: str) -> str:
    """Words without the "please" or "by any chance" that ends them."""
    while tail := _TAIL.search(words):
        words = words[: tail.start()]
    return words


def _peeled(words: str) -> Iterator[str]:
    """Ever shorter readings, since a suit in play may itself start or end like filler."""
    while True:
        core = words
        yield core
        while lead := _LEAD.match(core):
            yield (core := core[lead.end() :])
        if not (tail := _TAIL.search(words)):
            return
        words = words[: tail.start()]


class SuitsInPlay:
    """A view of a list of suits, which may grow."""

    def __init__(self, suits: Sequence[str]) -> None:
        self._suits = suits
        self._indexed = 0
        self._by_key: dict[str, str] = {}
        self._by_outline: dict[str, str] = {}
        self._by_part: dict[str, str] = {}

    def _catch_up(self) -> None:
        for suit in self._suits[self._indexed :]:
            self._indexed += 1
            self._by_key[names.key(suit)] = suit
            words = _outline(suit)
            self._by_outline.setdefault("".join(words), suit)
            for part in _parts(words):
                self._by_part.setdefault(part, suit)

    def accept(self, name: str) -> None:
        """Take a name as a suit, whatever it resembles."""
        self._by_key[names.key(name)] = names.checked(name, "suit")

    def holds(self, name: str) -> bool:
        self._catch_up()
        return names.key(name) in self._by_key

    def meant(self, words: str) -> str:
        """The suit in words such as "any more owls, please". Raises unless that is certain."""
        self._catch_up()
        readings = [*_peeled(words), *_peeled(_EMPHASIS.sub(r"\2", words))]
        for reading in readings:
            if known := self._by_key.get(names.key(reading)):
                return known
        core = readings[-1]
        if not core:
            raise InputError("cannot tell which suit is meant; name it")
        if _QUOTED.fullmatch(core):
            return names.checked(core, "suit")
        same = [self._by_key[f] for f in number_forms(names.key(core)) if f in self._by_key]
        lead = words.casefold().partition(core.casefold())[0].split()
        if not lead and re.fullmatch(phrases.SEVERAL, core.casefold()):
            raise DoubtfulSuit(f"{core!r} may be a count, and a question is for one finger.", core)
        if len(same) == 1:
            return same[0]
        if "another" in lead and self._suits and not self._resembled(core):
            raise DoubtfulSuit(f"cannot tell which suit is meant by another {core!r}.", core)
        return self.exactly(core)

    def exactly(self, name: str, *, bare: bool = True) -> str:
        """A suit in play, or a new one that is like no other. If `bare`, it is no phrase."""
        self._catch_up()
        if known := self._by_key.get(names.key(name)):
            return known
        if _QUOTED.fullmatch(name):
            return names.checked(name, "suit")
        if old := self._resembled(name):
            raise DoubtfulSuit(f"{name!r} is like a suit in play: did you mean {old!r}?", name)
        if bare and _NOT_A_NAME.search(name.casefold()):
            raise DoubtfulSuit(f"cannot tell which suit is meant by {name!r}; name just one.", name)
        return names.checked(name, "suit")

    def mentioned_in(self, remark: str) -> bool:
        self._catch_up()
        words = re.findall(r"\w{2,200}", remark)
        return any(skeleton(word) in self._by_outline for word in words)

    def _resembled(self, name: str) -> str | None:
        """A suit that the name holds, is held in, shares a plural with, or is a slip for."""
        words = _outline(name)
        whole = "".join(words)
        plurals = [skeleton(word) for word in name.casefold().split() if word.endswith("s")]
        for wanted, among in (
            ([whole, *_parts(words)], self._by_outline),
            ([whole, *plurals], self._by_part),
        ):
            if found := next((among[each] for each in wanted if each in among), None):
                return found
        key = names.key(name)
        if re.search(r"\d|\b\w$", key):
            return None  # "suit 2" is no slip for "suit 1"
        recent = {names.key(suit): suit for suit in self._suits[-_MOST_COMPARED:]}
        # "owlz" is a slip for "owls", but "bats" is none for "cats".
        close = get_close_matches(key, recent, n=1, cutoff=0.82) or get_close_matches(
            key, [old for old in recent if old[0] == key[:1]], n=1, cutoff=0.75
        )
        return recent[close[0]] if close else None


def _outline(name: str) -> list[str]:
    """A name's words, without what spellings of one word may differ in."""
    spaced = re.sub(r"(?<=[a-z]{3})(?=\d)|'s?(?!\w)", " ", names.key(name))
    words = re.findall(r"[^\s,;!…()\[\]*/&—–~\"_`-]+", spaced)
    singular = {many: one for one, many in _IRREGULAR.items()}
    return [skeleton(singular.get(w) or _IN_WORDS.get(w.rstrip("'s")) or w) for w in words]


def _parts(words: list[str]) -> list[str]:
    """The runs of a few words within a longer name."""
    runs = ((start, length) for start in range(len(words)) for length in (1, 2, 3, 4))
    return ["".join(words[at : at + n]) for at, n in runs if n < len(words)]
