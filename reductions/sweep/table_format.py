"""The stored table: CSV with a line a run, whose columns are found by their names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qfcore import InputError
from qfcore.game.rules import PRESETS, VARIANT_SWITCHES
from reductions.core.parameters import SEED, Parameter, spell
from reductions.families.catalogue import column, lookup
from reductions.families.family import settled
from reductions.families.playing import UnderAnyRules
from reductions.formats.sheet import Sheet
from reductions.sweep.runs import DECIDED, VERDICTS
from reductions.sweep.settings import Settings, stored

OF_A_FAMILY, OF_STORED_GAMES = "qf-sweep-1", "qf-sweep-2"
Row = dict[str, Any]

_OF_RUN = ("players", "moves", "solver", "verdict", "seconds", "answer", "note", "command")
_CONSTANT = ("family", "settings", "format")
_MEASURES = (
    Parameter("players", int, None, ""),
    Parameter("moves", int, None, ""),
    Parameter("seconds", float, None, ""),
)


def columns(settings: Settings) -> list[str]:
    """The variants' switches get columns only if the sweep plays a variant."""
    of_game, asked = _of_game(settings.family), {n: [v] for n, v in settings.fixed.items()}
    asked |= {name: list(values) for name, values in settings.vary.items()}
    plain = asked.keys().isdisjoint(VARIANT_SWITCHES) and {*asked.get("rules", ())} <= {*PRESETS}
    if plain and settings.family and isinstance(lookup(settings.family), UnderAnyRules):
        of_game = [name for name in of_game if name not in VARIANT_SWITCHES]
    return [*of_game, *_OF_RUN, *_CONSTANT]


def _of_game(family: str | None) -> list[str]:
    if family is None:
        return ["game", "sha256"]
    return [*(column(each.name) for each in lookup(family).parameters), "seed"]


def game_of(row: Mapping[str, Any]) -> tuple[Any, ...]:
    """What the rows of one game have in common."""
    return tuple(map(row.get, _of_game(None if "sha256" in row else row["family"])))


def line(sheet: Sheet, row: Row) -> bytes:
    def cell(value: Any) -> str:
        text = "" if value is None else spell(value)
        return text.replace(".", sheet.decimal_mark) if isinstance(value, float) else text

    return sheet.line({name: cell(value) for name, value in row.items()})


def parse(data: bytes, file: str) -> tuple[list[Row], Sheet]:
    rows, number = [], None
    try:
        sheet = Sheet.parse(data, (*_OF_RUN, *_CONSTANT), "a sweep's table")
        for number in sheet.rows:
            rows.append(_row(sheet, sheet.rows[number]))
    except InputError as error:
        raise InputError(error.cause, file, error.line or number) from None
    return rows, sheet


def _row(sheet: Sheet, cells: Mapping[str, str]) -> Row:
    """Only our own columns. One that a family gained later has its default in every row."""
    if (form := cells["format"].casefold()) not in (OF_A_FAMILY, OF_STORED_GAMES):
        known = f"{OF_A_FAMILY} and {OF_STORED_GAMES}"
        raise InputError(f"the format is {cells['format']!r}; this version of qf reads {known}")
    settings = stored(cells["settings"])
    family = settings.family
    if form != (OF_A_FAMILY if family else OF_STORED_GAMES):
        raise InputError(f"these settings do not go with the format {form}")
    named = [*settings.vary, *settings.fixed]
    for name in [*map(column, named), "seed"] if family else _of_game(None):
        if name not in cells:
            raise InputError(f"the column {name!r} is missing")
    row: Row = {name: cells.get(name) for name in columns(settings)}
    row |= {"format": form, "family": family or cells["family"]}
    for name, words in (("verdict", VERDICTS), ("answer", (*DECIDED, "unknown"))):
        row[name] = cells[name].casefold()
        if row[name] not in words:
            raise InputError(f"the {name} is one of {', '.join(words)}, not {cells[name]!r}")
    for each in _MEASURES:
        needed = each.name == "seconds" and row["verdict"] in DECIDED
        row[each.name] = (
            each.read(sheet.number(row[each.name])) if row[each.name] or needed else None
        )
    if family:
        given = {}
        for each in lookup(family).parameters:
            if (cell := cells.get(column(each.name), "")) or each.name in named:
                given[each.name] = cell if each.kind is str else sheet.number(cell)
        row |= {name: None for name in _of_game(family) if name in row}  # other rules' switches
        row |= {column(name): value for name, value in settled(lookup(family), given).items()}
        row["seed"] = SEED.read(sheet.number(cells["seed"]))
    return row
