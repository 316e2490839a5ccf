"""A list of numbers, 0 or more, in any layout. Decimals are read exactly."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from qfcore import InputError
from reductions.formats.text import (
    DIGIT_SPACE,
    GROUPED,
    NOTHING,
    Limits,
    Line,
    Lines,
    Text,
    count_words,
    doubt,
    excerpt,
    join_digits,
    refuse_error_cell,
    refuse_over,
)

_NUMBER = re.compile(r"\+?(?:[0-9]{1,100}\.?[0-9]{0,100}|\.[0-9]{1,100})(?:[eE][-+]?[0-9]{1,2})?")
_BETWEEN_DIGITS = re.compile(rf"\d{DIGIT_SPACE}\d")
_LIMITS = {"items": 10_000_000}


def parse_numbers(text: Text, limits: Limits = _LIMITS) -> list[Fraction]:
    return plain_numbers(number_lines(text, limits))


def whole(numbers: Sequence[Fraction]) -> tuple[int, ...]:
    """Scaled by the least factor that makes them all whole."""
    scale = lcm(*{number.denominator for number in numbers})
    return tuple(number.numerator * (scale // number.denominator) for number in numbers)


def number_lines(text: Text, limits: Limits) -> list[Line]:
    """The lines without their comments, and with each number as one word."""
    lines, count = Lines(text), 0
    for block in lines.ahead():
        count += sum(count_words(re.sub("#.*", "", block) if "#" in block else block, count))
        refuse_over({"items": count}, limits)
    kept = []
    for number, line in lines:
        refuse_error_cell(line, number)
        if (bare := line.partition("#")[0].strip()).strip(",; \t") not in ("", "sep="):
            kept.append((number, bare))
    if not kept:
        raise InputError(f"there are no sizes; write {NOTHING} for an empty instance")
    return _with_digits_joined(kept)


def _with_digits_joined(lines: list[Line]) -> list[Line]:
    """Narrow spaces group digits if all of them can, and set numbers apart if none can."""
    narrow = [each for each in lines if not each[1].isascii() and _BETWEEN_DIGITS.search(each[1])]
    grouped = [each for each in narrow if GROUPED.search(each[1])]
    if not grouped:
        return lines
    for number, line in narrow:
        if _BETWEEN_DIGITS.search(join_digits(line)):
            cause = f"narrow spaces set numbers apart in {excerpt(line)}, but seem to group digits"
            mend = "put plain spaces between numbers"
            raise InputError(f"{cause} in line {grouped[0][0]}; {mend}", line=number)
    if all(re.fullmatch(rf"[1-9]\d\d({DIGIT_SPACE}[1-9]\d\d)+", line) for _, line in lines):
        number, line = lines[0]
        doubt(f"{excerpt(line)} is read as one number; plain spaces set numbers apart", number)
    return [(number, join_digits(line)) for number, line in lines]


def plain_numbers(lines: Sequence[Line]) -> list[Fraction]:
    if [line for _, line in lines] == [NOTHING]:
        return []
    rows = [numbers_in(line) for line in lines]
    _doubt_header(rows, lines[0])
    return [number for row in rows for number in row]


def numbers_in(numbered: Line) -> list[Fraction]:
    number, line = numbered
    line = re.sub(r'"([0-9.]+)"', r"\1", line).strip("[]{}() ,;\t")
    if re.search(r"\d,\d", line) and (line.count(",") == 1 or re.search(r"[\s;]|,0\d", line)):
        raise InputError(
            f"the commas in {excerpt(line)} may be part of the numbers; write decimals with a "
            "point, and put a space between sizes",
            line=number,
        )
    if re.search(r"(?<![\d.])[1-9]\d? 0\d\d(?!\d)", line):
        cause = f"the spaces in {excerpt(line)} may be part of the numbers"
        raise InputError(f"{cause}; write each without spaces or leading zeros", line=number)
    words = line.replace(",", " ").replace(";", " ").split()
    for word in words:
        if not _NUMBER.fullmatch(word):
            mend = "; if this is a header, put '#' in front of it" if word[0].isalpha() else ""
            cause = f"a size is a number, 0 or more, not {excerpt(word)}"
            raise InputError(cause + mend, line=number)
    return list(map(Fraction, words))


def _doubt_header(rows: Sequence[Sequence[Fraction]], top: Line) -> None:
    first, rest = rows[0], rows[1:]
    count = sum(map(len, rest))
    if count < 3:
        return
    counts_them = count in first and (len(first) == 1 or len(rest[0]) != len(first) <= 3)
    numbers_columns = "," in top[1] and all(each == at for at, each in enumerate(first))
    if counts_them or numbers_columns:
        cause = f"{excerpt(top[1])} is read as data, but looks like a header"
        doubt(f"{cause}; if it is one, put '#' in front of it", top[0])
    elif any(all(len(r) == 2 and r[0] == at for at, r in enumerate(rows, n)) for n in (0, 1)):
        doubt("the first column is read as data, but seems to number the lines", top[0])
