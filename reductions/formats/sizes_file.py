"""Reading a list of sizes, plain or from an OR-Library bin packing file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from qfcore.base.errors import InputError
from qfcore.base.names import nearest
from reductions.formats.text import NOTHING, excerpt, numbered_lines

Line = tuple[int, str]
_NUMBER = re.compile(r"\+?(?:[0-9]{1,100}\.?[0-9]{0,100}|\.[0-9]{1,100})")


def parse_sizes(text: str, instance: str | None) -> tuple[int, ...]:
    """Decimals are read exactly, then all sizes are scaled to whole numbers."""
    lines = list(numbered_lines(re.sub(r"#[^\r\n]*", "", text)))
    if not lines:
        raise InputError(f"there are no sizes; write {NOTHING} for an empty instance")
    if any(_starts_instance(lines, at) for at in (0, 1)):
        sizes = _bin_packing(_choose(lines, instance))
    elif instance is not None:
        raise InputError("--instance picks from an OR-Library file, but this one has no names")
    elif [line for _, line in lines] == [NOTHING]:
        sizes = []
    elif _has_bare_header(lines):
        sizes = _bin_packing(lines)
    else:
        sizes = [size for line in lines for size in _numbers(line)]
    scale = lcm(*(size.denominator for size in sizes))
    return tuple(int(size * scale) for size in sizes)


def _numbers(numbered: Line) -> list[Fraction]:
    number, line = numbered
    line = line.strip("[]{}() ,;\t")
    if re.search(r"\d,\d", line) and (line.count(",") == 1 or re.search(r"[\s;]|,0\d", line)):
        raise InputError(
            f"the commas in {excerpt(line)} may be part of the numbers; write decimals with a "
            "point, and put a space between sizes",
            line=number,
        )
    words = line.replace(",", " ").replace(";", " ").split()
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise InputError(f"a size is a number, 0 or more, not {excerpt(word)}", line=number)
    return list(map(Fraction, words))


def _starts_instance(lines: Sequence[Line], at: int) -> bool:
    """A name, then `capacity items best`."""
    return (
        at + 1 < len(lines)
        and re.fullmatch(r"[^\W\d]\S*", lines[at][1]) is not None
        and len(lines[at + 1][1].split()) == 3
    )


def _has_bare_header(lines: Sequence[Line]) -> bool:
    """One instance cut out of a file without its name would otherwise gain three sizes."""
    first, *rest = (line.split() for _, line in lines)
    return len(first) == 3 and first[1] == str(len(rest)) and {*map(len, rest)} == {1}


def _choose(lines: Sequence[Line], name: str | None) -> Sequence[Line]:
    starts = [at for at in range(len(lines)) if _starts_instance(lines, at)]
    names = [lines[at][1] for at in starts]
    if starts[0] == 1 and lines[0][1] != str(len(names)):
        cause = f"the first line promises {excerpt(lines[0][1])} instances, but there are"
        raise InputError(f"{cause} {len(names)}; is the file cut short?", line=lines[0][0])
    listed = ", ".join(names if len(names) <= 4 else [*names[:2], "...", names[-1]])
    if name is None and len(names) > 1:
        raise InputError(f"it holds {len(names)} instances ({listed}); pick one with --instance")
    name = names[0] if name is None else name
    if name not in names:
        near = nearest(name, names)
        mend = f"did you mean {near!r}?" if near else f"it holds {listed}"
        raise InputError(f"there is no instance {name!r}; {mend}")
    if names.count(name) > 1:
        raise InputError(f"{names.count(name)} instances are called {name!r}")
    index = names.index(name)
    return lines[starts[index] + 1 : [*starts, len(lines)][index + 1]]


def _bin_packing(lines: Sequence[Line]) -> list[Fraction]:
    number, header = lines[0]
    capacity, promised, *_ = _numbers(lines[0])
    sizes = [size for line in lines[1:] for size in _numbers(line)]
    if len(sizes) != promised:
        cause = f"the header promises {int(promised):,} sizes, but there are {len(sizes):,}"
        raise InputError(cause, line=number)
    if 3 * sum(sizes) != capacity * len(sizes):
        raise InputError(
            f"this is bin packing but not 3-partition: {len(sizes)} sizes in threes cannot fill "
            f"bins of {header.split()[0]} exactly; list the sizes alone to ignore the capacity",
            line=number,
        )
    return sizes
