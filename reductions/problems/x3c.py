"""Exact cover by 3-sets: exact cover with three items an option and no secondary item."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from qfcore.base.errors import InputError
from reductions.core.problem import Problem
from reductions.formats.text import excerpt
from reductions.problems import exact_cover
from reductions.problems.common.solutions import without_each
from reductions.problems.exact_cover import ExactCover

_MEND = "read it as exact-cover"


def _require_three(option: Sequence[str], line: int | None = None) -> None:
    if len(option) != 3:
        cause = f"x3c needs three items an option, not {excerpt(' '.join(option))}; {_MEND}"
        raise InputError(cause, line=line)


def validate(cover: ExactCover) -> None:
    exact_cover.PROBLEM.validate(cover)
    if cover.secondary:
        raise InputError(f"x3c has no secondary items; {_MEND}")
    for option in cover.options:
        _require_three(option)


def parse(text: str) -> ExactCover:
    cover = exact_cover.parse(text, _require_three)
    validate(cover)
    return cover


def solve(cover: ExactCover, timeout: float | None = None) -> list[int] | None:
    return None if len(cover.items) % 3 else exact_cover.solve(cover, timeout)


def generate(random: Random) -> ExactCover:
    items = "abcdefghi"[: random.choice((6, 6, 9))]
    order = random.sample(items, len(items))
    sets = [order[start : start + 3] for start in range(0, len(items), 3)]
    if random.random() < 0.6:
        # A near miss: every element is still in some set.
        sets.append([sets[0][0], *random.sample(order[1:], 2)])
        sets[0][0] = order[-1]
    sets += [random.sample(items, 3) for _ in range(random.randint(0, 3))]
    random.shuffle(sets)
    return ExactCover(tuple(items), tuple(tuple(sorted(each)) for each in sets))


def corner_cases() -> Iterator[ExactCover]:
    three = ("a", "b", "c")
    yield from (ExactCover((), ()), ExactCover(three, ()), ExactCover(three, (three,)))
    yield ExactCover(three, (three, three))
    yield ExactCover((*three, "d"), (three, ("b", "c", "d")))
    yield ExactCover((*three, "d", "e", "f"), (three,))
    awkward = ("a", "A", "for", "asks", "#1", "x?")
    yield ExactCover(awkward, (awkward[:3], awkward[1:4], awkward[3:]))


def shrink(cover: ExactCover) -> Iterator[ExactCover]:
    for options in without_each(cover.options):
        yield replace(cover, options=options)
    used = {item for option in cover.options for item in option}
    unused = [item for item in cover.items if item not in used]
    for gone in map(set, [*cover.options, *combinations(unused[:3], 3)]):
        items = tuple(item for item in cover.items if item not in gone)
        yield ExactCover(items, tuple(filter(gone.isdisjoint, cover.options)))


PROBLEM: Problem[ExactCover, list[int]] = replace(
    exact_cover.PROBLEM,
    name="x3c",
    summary="choose 3-sets that cover each element once",
    generate=generate,
    solve=solve,
    validate=validate,
    measure=lambda cover: {"elements": len(cover.items), "sets": len(cover.options)},
    limits={"sets": 10_000_000},
    corner_cases=corner_cases,
    shrink=shrink,
    parse=parse,
)
