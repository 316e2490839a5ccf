"""Telling a table's header from its first row. No rule is sure, so these only raise a doubt."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

Row = tuple[str, ...]

_TITLE_WORDS = """
    left right side source target src dst dest destination origin from to start end head tail
    first second third node vertex vertices edge row column col field var id index key value label
    name item element set type kind category group class color colour weight cost parent child
    person people user member customer client student pupil teacher tutor mentor mentee supervisor
    worker employee employer staff agent applicant candidate volunteer doctor nurse patient donor
    recipient resident hospital school college company team player guest host owner buyer seller
    man men woman women boy girl male female partner author reviewer paper driver pilot
    job task role position project course subject topic shift slot time day date room seat table
    machine resource product gift pet drink food dish house city place location choice preference
"""
_TITLES = frozenset(_TITLE_WORDS.split())
_AXES = re.compile(r"u v( w)?|x y( z)?|i j( k)?|a b( c)?|0 1( 2)?")
_COMPARED = 1000


def _is_title(name: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return any({word.lower(), word.lower().removesuffix("s")} & _TITLES for word in words)


def _has_digit(name: str) -> bool:
    return re.search(r"\d", name) is not None


def _has_letter(name: str) -> bool:
    return any(map(str.isalpha, name))


def _capitals(name: str) -> tuple[bool, bool]:
    return name[0].isupper(), len(name) > 1 and name.isupper()


def looks_like_titles(rows: Sequence[Row], *, from_spreadsheet: bool) -> bool:
    """Whether the first row's names never come again, and are unlike the names under them."""
    if len(rows) < 2:
        return False
    first, rest = rows[0], rows[1:]
    if any(name == title for row in rest for name, title in zip(row, first, strict=True)):
        return False
    columns = list(zip(*rest[:_COMPARED], strict=True))

    def unlike(trait: Callable[[str], object]) -> list[bool]:
        below = ({*map(trait, column)} for column in columns)
        return [
            len(s) == 1 and trait(title) not in s for title, s in zip(first, below, strict=True)
        ]

    if not all(map(_has_letter, first)):
        # pandas numbers the columns that have no names.
        return bool(_AXES.fullmatch(" ".join(first))) and all(unlike(_has_letter))
    titled = (
        _is_title(title) and 2 * sum(map(_is_title, column)) <= len(column)
        for title, column in zip(first, columns, strict=True)
    )
    shapes = [*map(unlike, (_has_letter, _has_digit, _capitals))]
    if any(titled) or any(map(any if len(rest) > 1 else all, shapes)):
        return True
    if any(map(_has_digit, first)):
        return False
    axes = _AXES.fullmatch(" ".join(first).lower()) and first[0] != "a"
    if not from_spreadsheet:  # Among other single letters, these are names too.
        return bool(axes) and all(unlike(lambda name: len(name) > 1))
    return bool(axes) or _all_share_names(rest)


def _all_share_names(rows: Sequence[Row]) -> bool:
    counts = Counter(cell for row in rows for cell in enumerate(row))
    return len(rows) > 2 and all(any(counts[cell] > 1 for cell in enumerate(row)) for row in rows)


def looks_like_counts(rows: Sequence[Row], count: str) -> bool:
    """Whether the first row may give the number of vertices, and `count` the number of edges."""
    if len(rows) < 2 or count != str(len(rows) - 1):
        return False
    if not all(re.fullmatch(r"[0-9]{1,18}", name) for row in rows for name in row):
        return False
    most = int(rows[0][0]) if count == rows[0][-1] else max(map(int, rows[0]))
    return all(int(name) <= most for row in rows[1:] for name in row)
