"""3-dimensional matching, three names a line. A solution is a list of triple numbers from 1."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from reductions.core.problem import Problem
from reductions.formats.text import checked_rows, format_rows, parse_rows
from reductions.problems.common.cover import exact_cover, sample_covers
from reductions.problems.common.solutions import (
    as_numbers,
    of_type,
    parse_numbers,
    require_once,
    without_each,
)

Row = tuple[str, ...]


@dataclass(frozen=True)
class Triples:
    """Choose triples that use each name of each column once. Columns may share names."""

    triples: tuple[Row, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "triples", checked_rows(self.triples, 3))

    def __str__(self) -> str:
        return format_rows(self.triples)


def columns(rows: Sequence[Row]) -> list[list[str]]:
    """The names in each of three columns, in the order in which they come up."""
    return [list(dict.fromkeys(row[column] for row in rows)) for column in range(3)]


def tagged(rows: Sequence[Row]) -> list[list[tuple[int, str]]]:
    """Rows with the columns' names kept apart."""
    return [list(enumerate(row)) for row in rows]


def _elements(instance: Triples) -> list[tuple[int, str]]:
    return [(at, name) for at, names in enumerate(columns(instance.triples)) for name in names]


def check(instance: Triples, solution: Sequence[int]) -> None:
    chosen = as_numbers(solution, "triple", len(instance.triples))
    for column, names in enumerate(columns(instance.triples)):
        used = (instance.triples[number - 1][column] for number in chosen)
        require_once(f"in column {column + 1},", used, names)


def solve(instance: Triples, timeout: float | None = None) -> list[int] | None:
    if len(set(map(len, columns(instance.triples)))) > 1:
        return None
    return exact_cover(_elements(instance), tagged(instance.triples), timeout)


def generate(random: Random) -> Triples:
    names = "abc"[: random.randint(2, 3)]
    planted = [random.sample(names, len(names)) for _ in range(3)]
    rows = [list(row) for row in zip(*planted, strict=True)]
    if random.random() < 0.7:
        rows.append([random.choice(names), random.choice(names), rows[0][2]])
        rows[0][2] = rows[1][2]
    rows += [random.choices(names, k=3) for _ in range(random.randint(0, 2))]
    random.shuffle(rows)
    return Triples(tuple(map(tuple, rows)))


def corner_cases() -> Iterator[Triples]:
    yield from (Triples(()), Triples((("a", "a", "a"),)), Triples((("a", "b", "c"),) * 2))
    yield Triples((("a", "a", "a"), ("a", "a", "b")))
    yield Triples((("Mary Ann", "a:b", "|"), ("#1", "a%3Ab", 'x,"')))


def smaller_rows(rows: tuple[Row, ...]) -> Iterator[tuple[Row, ...]]:
    yield from without_each(rows)
    for gone in rows:
        yield tuple(row for row in rows if all(map(str.__ne__, row, gone)))


PROBLEM: Problem[Triples, list[int]] = Problem(
    name="3dm",
    summary="choose triples that use each name of each column once",
    complexity="NP-complete",
    generate=generate,
    solve=solve,
    check=check,
    validate=of_type(Triples),
    measure=lambda instance: {
        "elements": len(_elements(instance)),
        "triples": len(instance.triples),
    },
    limits={"triples": 10_000_000},
    corner_cases=corner_cases,
    shrink=lambda instance: map(Triples, smaller_rows(instance.triples)),
    sample=lambda instance, random: sample_covers(
        _elements(instance), tagged(instance.triples), random
    ),
    parse=lambda text: Triples(tuple(parse_rows(text, ("first", "second", "third")))),
    format=str,
    parse_solution=parse_numbers,
)
