"""A row of names a line: triples, pairs, and networkx's edge lists with or without their data."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from qfcore import InputError
from qfcore.base.names import printable
from reductions.formats.text import (
    NOTHING,
    NUMBER,
    Limits,
    Line,
    Lines,
    count_lines,
    doubt,
    excerpt,
    refuse_error_cell,
    refuse_over,
    ungrouped,
)
from reductions.formats.titles import Row, looks_like_counts, looks_like_titles

_WORD = r'(?:\([^()\s]*\)|\[[^][\s]*\]|[^\s,;"])+'
_TUPLE = r"\((?:[^()\s,]++, )++[^()\s,]++\)(?![^\s,;])"
_TOKEN = re.compile(rf'"(?:[^"]|"")*"|(?<!\S)#.*|[,;\t"]|{_TUPLE}|{_WORD}')
_SURE_TITLES = re.compile(r"left right( colou?r)?|source target|from to|first second third")
_ATTRIBUTES = re.compile(r"""[\s,;]\{(?:\}|['"\d][^:]{0,200}:)""")


class EdgeList(NamedTuple):
    edges: list[tuple[str, str]]
    from_networkx: bool
    """Whether the lines end in the dictionaries that only networkx writes."""


def parse_rows(lines: Lines, columns: Sequence[str], limits: Limits, what: str) -> list[Row]:
    """Names set apart by spaces, tabs, commas or semicolons. `what` the rows are is in `limits`."""
    _survey(lines, limits, what)
    rows: list[Row] = []
    top = (0, "")
    for number, line, row in _split(lines, columns):
        if not rows:
            top = number, line
        rows.append(_of_width(row, columns, line, number))
    _doubt_header(rows, top)
    return rows


def parse_edge_list(lines: Lines, columns: Sequence[str], limits: Limits) -> EdgeList:
    """Two names a line. A dictionary after them is ignored, and so are numbers on every line."""
    _survey(lines, limits, "edges")
    data = _Undecorated(each for each in lines if each[1][0] != "%")
    edges: list[tuple[str, str]] = []
    top, first = (0, ""), tuple[str, ...]()
    for number, line, row in _split(data, columns):
        if not edges:
            top, first = (number, line), row
        if len(row) != len(first) and len(first) > 2:
            raise _wrong_width(columns, top[1], top[0])
        weighted = len(row) == len(first) and all(map(NUMBER.fullmatch, row[2:]))
        one, other = _of_width(row[:2] if weighted else row, columns, line, number)
        edges.append((one, other))
    if len(first) > 2:
        _refuse_matrix(edges, first, top)
    elif edges and not data.had_attributes and looks_like_counts(edges, first[1]):
        cause = f"{excerpt(top[1])} is read as an edge, but may count the vertices and edges"
        doubt(f"{cause}; if so, put '#' in front of it", top[0])
    if not data.had_attributes:
        _doubt_header(edges, top)
    return EdgeList(edges, data.had_attributes)


def parse_pairs(text: str) -> list[Row]:
    """The pairs of a solution. They will be checked, so nothing here is in doubt."""
    columns = ("left", "right")
    data = _Undecorated(each for each in Lines(text) if each[1][0] != "%")
    return [_of_width(row, columns, line, number) for number, line, row in _split(data, columns)]


class _Undecorated:
    """Lines less networkx's dictionaries of edge attributes."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines, self.had_attributes = lines, False

    def __iter__(self) -> Iterator[Line]:
        for number, line in self._lines:
            start = _ATTRIBUTES.search(line) if "}" in line and line[0] != "#" else None
            bare = line[: start.start()] if start else line
            if start and bare.count('"') % 2 == 0 and len(_fields(_tokens(bare), 2)) == 2:
                self.had_attributes, line = True, bare
            yield number, line


def _survey(lines: Lines, limits: Limits, what: str) -> None:
    count = 0
    for block in lines.ahead("[#%,;]"):
        refuse_over({what: (count := count + count_lines(block))}, limits)


def _split(lines: Iterable[Line], columns: Sequence[str]) -> Iterator[tuple[int, str, Row]]:
    declared_empty, seen = False, False
    for number, line in lines:
        refuse_error_cell(line, number)
        if not seen and re.fullmatch("sep=[,;]?", line):
            # Excel's note of its separator.
            continue
        plain = unicodedata.normalize("NFC", line if '"' in line else ungrouped(line))
        tokens = _tokens(plain)
        if tokens == [NOTHING]:
            declared_empty = True
        elif row := _fields(tokens, len(columns)):
            if "," in tokens:
                row = _with_commas(plain, tokens, len(columns)) or row
            if '"' in tokens:
                raise _wrong_width(columns, line, number)
            if not seen and '"' not in line and _SURE_TITLES.fullmatch(" ".join(row).casefold()):
                raise InputError("this looks like a title row; put '#' in front of it", line=number)
            seen = True
            yield number, line, row
    if not seen and not declared_empty:
        form = " ".join(columns)
        raise InputError(f"there is no '{form}' line; write {NOTHING} for an empty instance")


def _tokens(line: str) -> list[str]:
    if len(line) > 100_000:
        # No row is this long, and it is the start that an error shows.
        return [line[:100], '"']
    return [token for token in _TOKEN.findall(line) if token[0] != "#"]


def _fields(tokens: list[str], width: int) -> Row:
    separators = {",", ";"}.intersection(tokens) or {"\t"}
    groups: list[list[str]] = [[]]
    for token in tokens:
        if token in separators:
            groups.append([])
        elif token != "\t":
            groups[-1].append(token[1:-1].replace('""', '"') if token[0] == '"' else token)
    while groups and not groups[-1]:
        groups.pop()
    if separators == {"\t"} and not (len(groups) >= width and all(groups)):
        return tuple(word for group in groups for word in group)
    return tuple(" ".join(group) for group in groups)


def _with_commas(line: str, tokens: list[str], width: int) -> Row | None:
    """The names, if tabs or semicolons set them apart and the commas belong to them."""
    mark = next((mark for mark in "\t;" if tokens.count(mark) == width - 1), None)
    if mark is None or re.search(rf'[#"]|, *{mark}|{mark} *,|{mark} *$', line):
        return None
    return tuple(name.strip() for name in line.split(mark))


def _of_width(row: Row, columns: Sequence[str], line: str, number: int) -> Row:
    if len(row) != len(columns) or not all(row):
        raise _wrong_width(columns, line, number)
    if any(printable(name) != name for name in row):
        raise InputError(f"{excerpt(line)} holds a control character; remove it", line=number)
    return row


def _wrong_width(columns: Sequence[str], line: str, number: int) -> InputError:
    cause = f"expected {len(columns)} names, '{' '.join(columns)}', not {excerpt(line)}"
    mend = "; if it is a title or a header, put '#' in front of it" if number == 1 else ""
    return InputError(cause + mend, line=number)


def _doubt_header(rows: Sequence[Row], top: Line) -> None:
    number, line = top
    from_spreadsheet = not {",", ";", "\t"}.isdisjoint(_tokens(line))
    vouched_for = not from_spreadsheet and line.startswith('"')
    if not vouched_for and looks_like_titles(rows, from_spreadsheet=from_spreadsheet):
        cause = f"{excerpt(line)} is read as data, but looks like a header row"
        doubt(f"{cause}; if it is one, put '#' in front of it", number)


def _refuse_matrix(edges: Sequence[Row], first: Row, top: Line) -> None:
    """Tables of numbers that would pass for edges with weights."""
    if len(first) == 3 and looks_like_counts(edges, first[2]):
        cause = f"{excerpt(top[1])} looks like the header of a Matrix Market file with no banner"
        raise InputError(f"{cause}; add the banner, or remove the third column", line=top[0])
    names = {name for edge in edges for name in edge}
    zeros_and_ones = len(edges) > 1 and names <= {"0", "1", "0.0", "1.0"}
    square = len(edges) == len(first) > 3 and all(map(NUMBER.fullmatch, names))
    if zeros_and_ones or square:
        cause = "this looks like an adjacency matrix; expected 2 names a line, an edge each"
        raise InputError(cause, line=top[0])


def format_rows(rows: Iterable[Sequence[str]]) -> str:
    return "".join(map(_format_row, rows)) or f"{NOTHING}\n"


def _format_row(row: Sequence[str]) -> str:
    bare = " ".join(row)
    # Without quotes it would be taken for a title, or among pairs for a comment.
    always = _SURE_TITLES.fullmatch(bare.casefold()) or (len(row) == 2 and bare[0] == "%")
    return " ".join(_quoted(name, bool(always)) for name in row) + "\n"


def _quoted(name: str, always: bool) -> str:
    plain = not always and name[0] != "#" and re.fullmatch(_WORD, name)
    return name if plain else '"' + name.replace('"', '""') + '"'


def checked_rows(rows: Iterable[Iterable[str]], width: int) -> tuple[Row, ...]:
    """Rows as tuples, each of `width` names that a file can hold."""
    checked = tuple(map(tuple, rows))
    for row in checked:
        if len(row) != width:
            raise InputError(f"expected {width} names, not {row!r}")
        for name in row:
            if not isinstance(name, str) or not name or printable(name) != name:
                raise InputError(f"a name is text without control characters, not {name!r}")
    return checked
