"""The stored table: plain CSV in UTF-8, one line a run, each line ending in the format's name."""

from __future__ import annotations

import csv
import io
import shlex
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from qfcore import InputError
from qfcore.base.names import printable
from reductions.families.catalogue import column, lookup
from reductions.families.parameters import SEED, Parameter, spell
from reductions.sweep.runs import DECIDED, VERDICTS

FORMAT = "qf-sweep-1"
Row = dict[str, Any]

_OF_RUN = ("seed", "players", "moves", "solver", "verdict", "seconds", "answer", "note", "command")
_CONSTANT = ("family", "settings", "format")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "'")
_MEASURES = (
    Parameter("players", int, None, ""),
    Parameter("moves", int, None, ""),
    Parameter("seconds", float, None, ""),
)


def columns(family: str) -> list[str]:
    return [*(column(each.name) for each in lookup(family).parameters), *_OF_RUN, *_CONSTANT]


def line(values: Iterable[Any]) -> bytes:
    """A leading `'` keeps a spreadsheet from running text as a formula."""
    cells = ["" if value is None else printable(spell(value)) for value in values]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(
        f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell for cell in cells
    )
    return text.getvalue().encode()


def parse(data: bytes, file: str) -> tuple[list[Row], int]:
    """The rows, and how many bytes hold them. The rest is a last line that was cut off."""
    whole = len(data) if data.rstrip(b'"\r').endswith(FORMAT.encode()) else data.rfind(b"\n") + 1
    try:
        lines = data[:whole].decode("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError("this is not a sweep's table, which is UTF-8 text", file) from None
    header: list[str] = []
    rows = []
    for number, text in enumerate(lines, 1):
        try:
            cells = next(csv.reader([text], strict=True))
            if header and any(cell.strip() for cell in cells):
                rows.append(_row(header, cells))
            elif number == 1 and (header := cells)[-len(_CONSTANT) :] != [*_CONSTANT]:
                raise InputError(
                    "this is not a sweep's table: it needs its own columns, and commas"
                )
        except (InputError, csv.Error) as error:
            raise InputError(str(error), file, number) from None
    return rows, whole


def _row(header: Sequence[str], cells: Sequence[str]) -> Row:
    if len(cells) != len(header):
        raise InputError(f"this row has {len(cells)} cells, not {len(header)}; mend or delete it")
    texts = (cell.strip().removeprefix("'") for cell in cells)
    row: Row = dict(zip(header, texts, strict=True))
    if row["format"] != FORMAT:
        raise InputError(f"the format is {row['format']!r}; this version of qf reads {FORMAT}")
    if list(header) != columns(row["family"]):
        raise InputError(f"the columns are not those of a sweep of {row['family']}")
    if row["verdict"] not in VERDICTS:
        raise InputError(f"a verdict is one of {', '.join(VERDICTS)}, not {row['verdict']!r}")
    if not set(varied_columns(row["settings"])) <= set(header):
        raise InputError("its settings vary a parameter that has no column")
    typed = {column(each.name): each for each in lookup(row["family"]).parameters}
    for name, parameter in (typed | {each.name: each for each in (SEED, *_MEASURES)}).items():
        needed = parameter not in _MEASURES or (name == "seconds" and row["verdict"] in DECIDED)
        # pandas writes 23.0 where a column of whole numbers has a gap.
        row[name] = parameter.read(row[name].removesuffix(".0")) if row[name] or needed else None
    return row


@lru_cache(maxsize=1)
def varied_columns(settings: str) -> tuple[str, ...]:
    try:
        words = shlex.split(settings)
    except ValueError:
        words = []
    if words[:2] != ["qf", "sweep"]:
        raise InputError(f"the settings are a qf sweep command, not {settings!r}")
    return tuple(column(b.partition("=")[0]) for a, b in pairwise(words) if a == "--vary")


def game_of(row: Mapping[str, Any]) -> tuple[Any, ...]:
    """What the rows of one game have in common: its parameters, then its seed."""
    parameters = lookup(row["family"]).parameters
    return (*(row[column(each.name)] for each in parameters), row["seed"])
