"""DIMACS CNF, with the quirks of the published benchmark files, and PySAT's formulas."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from operator import index
from typing import Any

from qfcore import InputError
from reductions.core.problem import comment_lines, refuse_excess
from reductions.formats.text import (
    SLACK,
    Limits,
    Line,
    Lines,
    Text,
    count_words,
    excerpt,
    integers,
    miscount,
    refuse_over,
    ungrouped,
)

Clauses = tuple[tuple[int, ...], ...]

_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,30})\s+([0-9]{1,30})(?:\s+c\s.*)?", re.IGNORECASE)
_WIDEST = 20_000_000
_REMARK = re.compile(r"[cC].*")


def parse_cnf(text: Text, limits: Limits) -> tuple[int, Clauses]:
    """The number of variables, and the clauses."""
    lines = Lines(text)
    data = (each for each in lines if each[1][0] not in "cC")
    header_line, line = next(data, (None, ""))
    if not (header := _HEADER.fullmatch(ungrouped(line))):
        found = f"not {excerpt(line)}" if line else "but there is none"
        raise InputError(f"expected 'p cnf VARIABLES CLAUSES', {found}", line=header_line)
    variables, promised = int(header[1]), int(header[2])
    size = {"variables": variables, "clauses": promised}
    refuse_excess("the header promises", size, limits, header_line)
    _survey(lines, promised, limits, header_line)
    clauses, last_line = _clauses(data, variables)
    if len(clauses) == promised + 1 and last_line == "0" and not clauses[-1]:
        # The DIMACS pret files close with a lone 0.
        clauses.pop()
    if len(clauses) != promised:
        slip = "missing" if len(clauses) < promised else "doubled"
        mend = f"Or a closing 0 is {slip}"
        raise miscount("clauses", promised, len(clauses), header_line, mend)
    refuse_over({"literals": sum(map(len, clauses))}, limits)
    return variables, tuple(clauses)


def _survey(lines: Lines, promised: int, limits: Limits, header_line: int | None) -> None:
    literals = clauses = unclosed = 0
    for block in lines.ahead():
        block = _REMARK.sub("", block) if "c" in block or "C" in block else block
        more, zeros = count_words(block, literals)
        literals, clauses = literals + more, clauses + zeros
        refuse_over({"literals": literals}, limits)
        unclosed = 0 if zeros else unclosed + more
        refuse_over({"literals in one clause": unclosed}, {"literals in one clause": _WIDEST})
        if clauses > promised + SLACK:
            cause = f"the header promises {promised:,} clauses, but there are {clauses:,} or more"
            raise InputError(cause, line=header_line)


def _clauses(lines: Iterable[Line], variables: int) -> tuple[list[tuple[int, ...]], str]:
    """The clauses, and the last line of them."""
    clauses: list[tuple[int, ...]] = []
    clause: list[int] = []
    last = ""
    for number, line in lines:
        if line == "%":
            # SATLIB ends its files with "%" and a 0 that is not an empty clause.
            for later, rest in lines:
                if rest != "0":
                    raise InputError("there is more after the closing '%'", line=later)
            break
        last = re.split(r"\sc(?:\s|$)", line)[0].strip() if "c" in line else line
        if variables >= 1000 and ungrouped(last) != last:
            cause = f"a narrow space in {excerpt(last)} may group digits or set literals apart"
            raise InputError(f"{cause}; remove it, or make it a plain space", line=number)
        for literal in integers(last, number):
            if literal == 0:
                clauses.append(tuple(clause))
                clause = []
            elif abs(literal) <= variables:
                clause.append(literal)
            else:
                cause = f"variable {abs(literal)} is past the header's {variables} variables"
                raise InputError(cause, line=number)
    # DIMACS lets the last clause do without its 0.
    return [*clauses, tuple(clause)] if clause else clauses, last


def format_cnf(variables: int, clauses: Clauses, comments: Sequence[str] = ()) -> str:
    header = f"{comment_lines('c', comments)}p cnf {variables} {len(clauses)}\n"
    return header + "".join(" ".join([*map(str, clause), "0\n"]) for clause in clauses)


def from_pysat(formula: Any) -> tuple[int, Clauses]:
    """A `pysat.formula.CNF`, or anything else that lists clauses."""
    if getattr(formula, "atmosts", None) or hasattr(formula, "soft"):
        raise InputError("expected plain clauses, without weights or cardinality constraints")
    try:
        clauses = tuple(tuple(map(index, clause)) for clause in formula)
    except TypeError as error:
        raise InputError(f"expected a PySAT formula or lists of literals ({error})") from None
    largest = max((abs(literal) for clause in clauses for literal in clause), default=0)
    return max(largest, index(getattr(formula, "nv", 0))), clauses


def to_pysat(variables: int, clauses: Clauses) -> Any:
    from pysat.formula import CNF

    formula = CNF()
    formula.nv, formula.clauses = variables, list(map(list, clauses))
    return formula
