"""The stored table: plain CSV in UTF-8, one line a run, each line ending in the format's name."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from qfcore import InputError
from qfcore.names import printable
from reductions.families.catalogue import column, lookup
from reductions.families.parameters import SEED, Parameter, spell
from reductions.sweep.runs import VERDICTS

FORMAT = "qf-sweep-1"
Row = dict[str, Any]

_MEASURED = ("seed", "players", "moves", "solver", "verdict", "seconds", "answer", "note")
_CONSTANT = ("family", "command", "format")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "'")
_MAY_BE_EMPTY = (
    Parameter("players", int, None, ""),
    Parameter("moves", int, None, ""),
    Parameter("seconds", float, None, ""),
)


def columns(family: str) -> list[str]:
    return [*(column(each.name) for each in lookup(family).parameters), *_MEASURED, *_CONSTANT]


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
                raise InputError("this is not a sweep's table as it was written, with commas")
        except (InputError, csv.Error) as error:
            raise InputError(str(error), file, number) from None
    return rows, whole


def _row(header: Sequence[str], cells: Sequence[str]) -> Row:
    if len(cells) != len(header):
        raise InputError(f"this row has {len(cells)} cells, not {len(header)}; mend or delete it")
    row: Row = {name: cell.removeprefix("'") for name, cell in zip(header, cells, strict=True)}
    if row["format"] != FORMAT:
        raise InputError(f"the format is {row['format']!r}; this version of qf reads {FORMAT}")
    if list(header) != columns(row["family"]):
        raise InputError(f"the columns are not those of a sweep of {row['family']}")
    if row["verdict"] not in VERDICTS:
        raise InputError(f"a verdict is one of {', '.join(VERDICTS)}, not {row['verdict']!r}")
    for parameter in lookup(row["family"]).parameters:
        row[column(parameter.name)] = parameter.read(row[column(parameter.name)])
    numbers = {
        each.name: each.read(row[each.name]) if row[each.name] else None for each in _MAY_BE_EMPTY
    }
    return row | numbers | {"seed": SEED.read(row["seed"])}


def game_of(row: Mapping[str, Any]) -> tuple[Any, ...]:
    """What the rows of one game have in common: its parameters, then its seed."""
    parameters = lookup(row["family"]).parameters
    return (*(row[column(each.name)] for each in parameters), row["seed"])
