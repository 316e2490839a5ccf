"""Matrix Market files as bipartite graphs: rows on the left, and an edge per nonzero entry."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from qfcore.base.errors import InputError
from reductions.core.problem import refuse_excess
from reductions.formats.text import excerpt, integers, numbered_lines

Names = tuple[str, ...]
Edges = tuple[tuple[str, str], ...]

_BANNER = re.compile(
    r"%+\s*matrixmarket\s+matrix\s+(coordinate|array)\s+(pattern|real|double|integer|complex)"
    r"\s+(general|symmetric|skew-symmetric|hermitian)"
)
_VALUE = re.compile(r"[-+]?(\d+\.?\d*|\.\d+|inf|infinity|nan)(?:[ed][-+]?\d+)?", re.IGNORECASE)
_LABEL = re.compile(r'^% (row|column) ([0-9]{1,9}) is ("(?:[^"\\\n]|\\.)*")\s*$', re.MULTILINE)


def is_matrix_market(text: str) -> bool:
    return (
        re.search(r"^[\ufeff \t]*%+ *matrixmarket", text, re.IGNORECASE | re.MULTILINE) is not None
    )


def parse_matrix(text: str, limits: Mapping[str, int]) -> tuple[Names, Names, Edges]:
    banner = _BANNER.search(text.lower())
    if not banner or banner.group(1, 2) == ("array", "pattern"):
        raise InputError("expected a banner like '%%MatrixMarket matrix coordinate real general'")
    layout, field, symmetry = banner.groups()
    lines = [(number, line) for number, line in numbered_lines(text) if line[0] not in "%#"]
    header_line, header = lines.pop(0) if lines else (None, "")
    shape = integers(header, header_line or 0)
    if len(shape) != (3 if layout == "coordinate" else 2) or min(shape) < 0:
        form = "ROWS COLUMNS ENTRIES" if layout == "coordinate" else "ROWS COLUMNS"
        raise InputError(f"expected '{form}', not {excerpt(header)}", line=header_line)
    rows, columns = shape[:2]
    if symmetry != "general" and rows != columns:
        raise InputError(f"a {symmetry} matrix is square", line=header_line)
    promised = shape[2] if layout == "coordinate" else _stored(rows, columns, symmetry)
    size = {"left": rows, "right": columns, "edges": promised}
    refuse_excess("the header promises", size, limits, header_line)
    if len(lines) != promised:
        cause = f"the header promises {promised:,} entries, but there are {len(lines):,}"
        raise InputError(f"{cause}; is the file cut short?", line=header_line)

    dense = _dense_places(rows, columns, symmetry) if layout == "array" else None
    values = {"pattern": 0, "complex": 2}.get(field, 1)
    cells: dict[tuple[int, int], None] = {}
    for number, line in lines:
        words = line.split()
        if len(words) != values + (0 if dense else 2):
            raise InputError(f"{excerpt(line)} is no entry of a {field} matrix", line=number)
        row, column = next(dense) if dense else integers(" ".join(words[:2]), number)
        if not (0 < row <= rows and 0 < column <= columns):
            cause = f"entry {row} {column} is outside the {rows} x {columns} matrix"
            raise InputError(f"{cause}; rows and columns count from 1", line=number)
        if not values or sum(_nonzero(word, number) for word in words[-values:]):
            cells[row, column] = None
            if symmetry != "general":
                cells[column, row] = None
    left, right = _names(text, "row", rows), _names(text, "column", columns)
    return left, right, tuple((left[row - 1], right[column - 1]) for row, column in cells)


def _stored(rows: int, columns: int, symmetry: str) -> int:
    if symmetry == "general":
        return rows * columns
    return rows * (rows - 1 if symmetry == "skew-symmetric" else rows + 1) // 2


def _dense_places(rows: int, columns: int, symmetry: str) -> Iterator[tuple[int, int]]:
    for column in range(1, columns + 1):
        first = 1 if symmetry == "general" else column + (symmetry == "skew-symmetric")
        for row in range(first, rows + 1):
            yield row, column


def _nonzero(word: str, line: int) -> bool:
    # By its digits, because 1e-400 is zero as a float.
    if not (value := _VALUE.fullmatch(word)):
        raise InputError(f"expected a number, not {excerpt(word)}", line=line)
    return bool(value[1].strip("0."))


def numbered(count: int) -> Names:
    return tuple(map(str, range(1, count + 1)))


def _names(text: str, side: str, count: int) -> Names:
    labels = {int(at): name for kind, at, name in _LABEL.findall(text) if kind == side}
    if len(labels) != count or labels.keys() != set(range(1, count + 1)):
        return numbered(count)
    try:
        return tuple(json.loads(labels[at]) for at in range(1, count + 1))
    except ValueError:
        raise InputError(f"a {side} name in the comments is not a JSON string") from None


def format_matrix(left: Names, right: Names, edges: Sequence[tuple[str, str]]) -> str:
    """Unlike a list of edges, this keeps a vertex that has none. Names go in the comments."""
    lines = ["%%MatrixMarket matrix coordinate pattern general"]
    for side, names in (("row", left), ("column", right)):
        if names != numbered(len(names)):
            lines += (f"% {side} {at} is {json.dumps(name)}" for at, name in enumerate(names, 1))
    lines.append(f"{len(left)} {len(right)} {len(edges)}")
    row, column = ({name: at for at, name in enumerate(names, 1)} for names in (left, right))
    lines += (f"{row[one]} {column[other]}" for one, other in edges)
    return "\n".join(lines) + "\n"
