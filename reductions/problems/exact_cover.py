"""Exact cover, in Knuth's DLX text. A solution is a list of option numbers from 1."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random

from qfcore.base.errors import InputError
from qfcore.base.names import nearest, printable
from reductions.core.problem import Problem
from reductions.formats.text import NOTHING, excerpt, numbered_lines
from reductions.problems.common.cover import exact_cover, sample_covers
from reductions.problems.common.solutions import (
    as_numbers,
    of_type,
    parse_numbers,
    require_once,
    without_each,
)


@dataclass(frozen=True)
class ExactCover:
    """Choose options that cover each item exactly once, and each secondary item at most once."""

    items: tuple[str, ...]
    options: tuple[tuple[str, ...], ...]
    secondary: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", tuple(self.items))
        object.__setattr__(self, "options", tuple(map(tuple, self.options)))
        object.__setattr__(self, "secondary", tuple(self.secondary))
        known = _declared([*self.items, *self.secondary])
        for option in self.options:
            _check_option(option, known)

    def __str__(self) -> str:
        items = [*(self.items or [NOTHING]), *(["|", *self.secondary] if self.secondary else [])]
        return "".join(f"{' '.join(row) or NOTHING}\n" for row in [items, *self.options])


def _declared(names: Sequence[str], line: int | None = None) -> set[str]:
    known: set[str] = set()
    for name in names:
        if not isinstance(name, str) or printable(name) != name or name in ("", "#", NOTHING):
            raise InputError(f"{name!r} cannot name an item", line=line)
        if re.search(r"[\s|:]|^//|,$", name):
            raise InputError(
                f"{excerpt(name)} cannot name an item: spaces set names apart, one '|' stands "
                "alone before the secondary items, and multiplicities are not supported",
                line=line,
            )
        if name in known:
            raise InputError(f"item {name!r} is listed twice", line=line)
        known.add(name)
    return known


def _check_option(option: Sequence[str], known: Collection[str], line: int | None = None) -> None:
    for name in option:
        if name not in known:
            near = nearest(str(name), known) if len(known) < 10_000 else None
            mend = f"did you mean {near!r}?" if near else "the first line lists the items"
            mend = "item colours are not supported" if ":" in str(name) else mend
            raise InputError(f"unknown item {name!r}; {mend}", line=line)
    if len(set(option)) < len(option):
        raise InputError(f"the option {excerpt(' '.join(option))} repeats an item", line=line)


def parse(
    text: str, restrict: Callable[[Sequence[str], int], None] = lambda option, line: None
) -> ExactCover:
    rows = _rows(text)
    line, names = next(rows, (None, None))
    if names is None:
        raise InputError("there is no line of items; it comes first, then an option a line")
    bar = names.index("|") if "|" in names else len(names)
    items, secondary = [] if names[:bar] == [NOTHING] else names[:bar], names[bar + 1 :]
    known = _declared([*items, *secondary], line)
    options = []
    for line, names in rows:
        if names[0][0] == "#" and known.isdisjoint(names):
            continue
        option = () if names == [NOTHING] else tuple(names)
        _check_option(option, known, line)
        restrict(option, line)
        options.append(option)
    return ExactCover(tuple(items), tuple(options), tuple(secondary))


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    # Knuth's own files have items such as "#1", so only a lone "#" surely starts a comment.
    for number, line in numbered_lines(unicodedata.normalize("NFC", text)):
        words = list(takewhile(lambda word: word != "#" and word[:2] != "//", line.split()))
        if words and line[0] != "|":
            yield number, words


def check(cover: ExactCover, solution: Sequence[int]) -> None:
    chosen = as_numbers(solution, "option", len(cover.options))
    require_once("option", chosen)
    covered = (item for number in chosen for item in cover.options[number - 1])
    require_once("item", covered, cover.items)


def solve(cover: ExactCover, timeout: float | None = None) -> list[int] | None:
    return exact_cover(cover.items, cover.options, timeout)


def generate(random: Random) -> ExactCover:
    items, secondary = "abcd"[: random.randint(2, 4)], "xy"[: random.randint(0, 2)]
    names = items + secondary
    options = [
        tuple(random.sample(names, random.randint(1, min(3, len(names)))))
        for _ in range(random.randint(2, 7))
    ]
    if random.random() < 0.2:
        options += [("a", random.choice(names[1:])) for _ in range(5)]
    return ExactCover(tuple(items), tuple(options), tuple(secondary))


def corner_cases() -> Iterator[ExactCover]:
    yield from (ExactCover((), ()), ExactCover(("a",), ()), ExactCover(("a",), ((), ("a",))))
    yield ExactCover((), (("x",), ("x",)), ("x",))
    yield ExactCover(("a", "A"), (("a", "#1"), ("#1", "A")), ("#1",))


def shrink(cover: ExactCover) -> Iterator[ExactCover]:
    for options in without_each(cover.options):
        yield replace(cover, options=options)
    for gone in (*cover.items, *cover.secondary):
        items, secondary, *rows = (
            tuple(name for name in names if name != gone)
            for names in (cover.items, cover.secondary, *cover.options)
        )
        yield ExactCover(items, tuple(filter(None, rows)), secondary)


PROBLEM: Problem[ExactCover, list[int]] = Problem(
    name="exact-cover",
    summary="choose options that cover each item once",
    complexity="NP-complete",
    generate=generate,
    solve=solve,
    check=check,
    validate=of_type(ExactCover),
    measure=lambda cover: {
        "items": len(cover.items),
        "secondary": len(cover.secondary),
        "options": len(cover.options),
        "entries": sum(map(len, cover.options)),
    },
    limits={"options": 10_000_000, "entries": 30_000_000},
    corner_cases=corner_cases,
    shrink=shrink,
    sample=lambda cover, random: sample_covers(cover.items, cover.options, random),
    parse=lambda text: parse(text),
    format=str,
    comment="|",
    parse_solution=parse_numbers,
)
