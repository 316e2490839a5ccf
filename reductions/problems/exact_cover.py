"""Exact cover, in Knuth's DLX text. A solution is a list of option numbers from 1."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reductions.core.problem import Problem
from reductions.formats import dlx
from reductions.formats.claims import parse_number_list
from reductions.problems.common.solutions import as_numbers, of_type, require_once
from reductions.small import covers, small_instances
from reductions.solvers.cover import exact_cover, sample_covers

LIMITS = {"options": 10_000_000, "entries": 30_000_000}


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
        known = dlx.declared([*self.items, *self.secondary])
        for option in self.options:
            dlx.check_option(option, known)

    def __str__(self) -> str:
        return dlx.format_dlx(self.items, self.options, self.secondary)


def check(cover: ExactCover, solution: Sequence[int]) -> None:
    chosen = as_numbers(solution, "option", len(cover.options))
    require_once("option", chosen)
    covered = (item for number in chosen for item in cover.options[number - 1])
    require_once("item", covered, cover.items)


def solve(cover: ExactCover, timeout: float | None = None) -> list[int] | None:
    return exact_cover(cover.items, cover.options, timeout)


PROBLEM: Problem[ExactCover, list[int]] = Problem(
    name="exact-cover",
    summary="choose options that cover each item once",
    complexity="NP-complete",
    solve=solve,
    check=check,
    validate=of_type(ExactCover),
    measure=lambda cover: {
        "items": len(cover.items),
        "secondary": len(cover.secondary),
        "options": len(cover.options),
        "entries": sum(map(len, cover.options)),
    },
    limits=LIMITS,
    sample=lambda cover, random: sample_covers(cover.items, cover.options, random),
    parse=lambda text: ExactCover(*dlx.parse_dlx(text, LIMITS)),
    reads_blocks=True,
    format=str,
    comment="|",
    parse_solution=parse_number_list,
    **small_instances(ExactCover, covers),
)
