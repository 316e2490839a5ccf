"""Lines, numbers and names, as the problems' files hold them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from qfcore.base.errors import InputError
from qfcore.base.files import plain_lines
from qfcore.base.names import printable

NOTHING = "(none)"
"""Written for an empty list, because an empty file or line is more often a mistake."""

_INTEGERS = re.compile(r"(?:[-+]?[0-9]{1,30}(?:\s+|$))*+")
_WORD = r'(?:\([^()\s]*\)|\[[^][\s]*\]|[^\s,;"])+'
_TOKEN = re.compile(rf'"(?:[^"]|"")*"|(?<!\S)#.*|[,;\t"]|{_WORD}')
_TITLES = re.compile(r"left right( colou?r)?|source target|from to|first second third")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers from 1."""
    for number, line in enumerate(plain_lines(text).split("\n"), 1):
        if stripped := line.strip():
            yield number, stripped


def excerpt(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def integers(text: str, line: int) -> list[int]:
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if not _INTEGERS.fullmatch(text):
        word = next(word for word in text.split() if not _INTEGERS.fullmatch(word))
        raise InputError(f"expected a whole number, not {excerpt(word)}", line=line)
    return list(map(int, text.split()))


def parse_rows(text: str, columns: Sequence[str]) -> list[tuple[str, ...]]:
    """A row of names a line, set apart by spaces, tabs, commas or semicolons."""
    rows: list[tuple[str, ...]] = []
    form, declared_empty = " ".join(columns), False
    for number, line in numbered_lines(unicodedata.normalize("NFC", text)):
        tokens = [token for token in _TOKEN.findall(line) if token[0] != "#"]
        if not set(tokens) - set(",;\t"):
            continue
        if tokens == [NOTHING]:
            declared_empty = True
            continue
        row = _fields(tokens, len(columns))
        if len(row) != len(columns) or not all(row) or '"' in tokens:
            raise InputError(
                f"expected {len(columns)} names, '{form}', not {excerpt(line)}", line=number
            )
        if any(printable(name) != name for name in row):
            raise InputError(f"{excerpt(line)} holds a control character; remove it", line=number)
        if not rows and '"' not in line and _TITLES.fullmatch(" ".join(row).casefold()):
            raise InputError("this looks like a title row; put '#' in front of it", line=number)
        rows.append(row)
    if not rows and not declared_empty:
        raise InputError(f"there is no '{form}' line; write {NOTHING} for an empty instance")
    return rows


def _fields(tokens: list[str], width: int) -> tuple[str, ...]:
    separators = {",", ";"}.intersection(tokens) or {"\t"}
    groups: list[list[str]] = [[]]
    for token in tokens:
        if token in separators:
            groups.append([])
        elif token != "\t":
            groups[-1].append(token[1:-1].replace('""', '"') if token[0] == '"' else token)
    while not groups[-1]:
        groups.pop()
    if separators == {"\t"} and not (len(groups) == width and all(groups)):
        return tuple(word for group in groups for word in group)
    return tuple(" ".join(group) for group in groups)


def format_rows(rows: Iterable[Sequence[str]]) -> str:
    lines = (
        " ".join(_quoted(name, bool(_TITLES.fullmatch(" ".join(row).casefold()))) for name in row)
        for row in rows
    )
    return "".join(f"{line}\n" for line in lines) or f"{NOTHING}\n"


def _quoted(name: str, always: bool) -> str:
    plain = not always and name[0] != "#" and re.fullmatch(_WORD, name)
    return name if plain else '"' + name.replace('"', '""') + '"'


def checked_rows(rows: Iterable[Iterable[str]], width: int) -> tuple[tuple[str, ...], ...]:
    """Rows as tuples, each of `width` names that a file can hold."""
    checked = tuple(map(tuple, rows))
    for row in checked:
        if len(row) != width:
            raise InputError(f"expected {width} names, not {row!r}")
        for name in row:
            if not isinstance(name, str) or not name or printable(name) != name:
                raise InputError(f"a name is text without control characters, not {name!r}")
    return checked
