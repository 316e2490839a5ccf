"""Exact cover by 3-sets: exact cover with three items an option and no secondary item."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qfcore import InputError
from reductions.core.problem import Problem
from reductions.formats.dlx import parse_dlx
from reductions.formats.text import Text, excerpt
from reductions.problems import exact_cover
from reductions.problems.exact_cover import ExactCover
from reductions.small import small_instances, three_sets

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


def parse(text: Text) -> ExactCover:
    cover = ExactCover(*parse_dlx(text, exact_cover.LIMITS, _require_three))
    validate(cover)
    return cover


def solve(cover: ExactCover, timeout: float | None = None) -> list[int] | None:
    return None if len(cover.items) % 3 else exact_cover.solve(cover, timeout)


PROBLEM: Problem[ExactCover, list[int]] = replace(
    exact_cover.PROBLEM,
    name="x3c",
    summary="choose 3-sets that cover each element once",
    solve=solve,
    validate=validate,
    measure=lambda cover: {"elements": len(cover.items), "sets": len(cover.options)},
    limits={"sets": 10_000_000},
    parse=parse,
    **small_instances(ExactCover, three_sets),
)
