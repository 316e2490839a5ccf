"""What SAT solvers print and write, and what `qf check` prints. `decode` and `sweep` both read it.

A solver that lists models ends with UNSATISFIABLE, which then means "no more", or is stopped. So a
yes stands whatever follows it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from qfcore import InputError, Undecided
from reductions.formats.claims import parse_claim
from reductions.formats.text import NOTHING, Line, Lines, excerpt, integers

Answer = Literal["yes", "no", "undecided"]

_STATUS = re.compile(
    r"(?:s\s+)?(?:"
    r"(?P<yes>sat|satisfiable|consistent|solutions\s+[1-9]\d*)"
    r"|(?P<no>unsat|unsatisfiable|contradiction|solutions\s+0)"
    r"|(?P<undecided>(?:c\s+)?(?:unknown|indeterminate|\*+ interrupted \*+)|indet|undecided|timeout"
    # CaDiCaL and Kissat, at a limit, or stopped by SIGINT, SIGALRM, SIGTERM or SIGXCPU.
    r"|c exit 0|c (?:caught|raising) signal (?:2|14|15|24)\b.*))",
    re.IGNORECASE,
)
_QF_CHECK = re.compile(
    r"(Consistent|Contradiction|Undecided)(?:\.|: [^:]+ (?:wins|loses) |: the time ran out)"
    r'|{.*"verdict": ?"(consistent|contradiction|undecided)"'
)
_LONGEST_STATUS = 10_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LITERALS = re.compile(r"[-+\N{MINUS SIGN}0-9]++([\s,;]|$)(?!.*[a-z])")
_ANSWER_OF_CODE: dict[int | None, Answer] = {10: "yes", 20: "no"}


@dataclass
class _Output:
    said: list[str] = field(default_factory=list)
    """The answers of the status lines, in order."""
    values: list[Line] = field(default_factory=list)
    """The `v` lines of the first model."""
    bare: list[Line] = field(default_factory=list)
    """Lines of numbers alone: a model in a result file, but statistics or a proof in a log."""
    stray: Line | None = None


def _scan(lines: Iterable[Line]) -> _Output:
    output, closed = _Output(), False
    for number, line in lines:
        line = _COLOUR.sub("", line).strip() if "\x1b" in line else line
        if status := _status(line):
            closed = closed or bool(output.values or (output.bare and "yes" in output.said))
            if status == "yes" and not output.said:
                output.bare = output.bare if _is_closed(output.bare) else []
            output.said.append(status)
        elif closed:
            continue
        elif re.match(r"v(\s|$)", line):
            output.values.append((number, line[1:]))
        elif _LITERALS.match(line):
            output.bare.append((number, line))
        elif line[:1] not in "cC#" and output.stray is None:
            output.stray = number, line
    return output


def _is_closed(lines: list[Line]) -> bool:
    return bool(lines) and re.search(r"(^|\s)0$", lines[-1][1][-2:]) is not None


def _status(line: str) -> str | None:
    if ours := _QF_CHECK.match(line[:_LONGEST_STATUS]):
        line = ours[1] or ours[2]
    found = _STATUS.fullmatch(line) if len(line) < 100 else None
    return found.lastgroup if found else None


def _answer(output: _Output, exit_code: int | None) -> Answer | None:
    said, by_code = output.said, _ANSWER_OF_CODE.get(exit_code)
    sure = [answer for answer in said if answer != "undecided"]
    if sure[:1] == ["yes"] or (output.values and _is_closed(output.values)):
        # The exit code of a list of models is that of its last search.
        if by_code == "no" and len(said) < 2:
            raise InputError("its output and exit code say both satisfiable and unsatisfiable")
        return "yes"
    if "yes" in sure:
        raise InputError("it says unsatisfiable, and then satisfiable; keep the output of one run")
    answer: Answer | None = "no" if sure else "undecided" if said else by_code
    if by_code not in (None, answer):
        words = {"yes": "satisfiable", "no": "unsatisfiable"}
        both = " and ".join(words.get(str(each), "undecided") for each in (answer, by_code))
        raise InputError(f"its output and exit code say both {both}")
    return answer


def parse_answer(
    lines: Iterable[str], exit_code: int | None = None, errors: Iterable[str] = ()
) -> Answer | None:
    """What a program said; None if nothing. Raises `InputError` if it contradicts itself."""
    if answer := _answer(_scan(enumerate(map(str.strip, lines), 1)), exit_code):
        return answer
    return "undecided" if any(_status(line.strip()) == "undecided" for line in errors) else None


def parse_assignment(text: str, variables: int) -> Any:
    """A claim of a literal for each variable: a log, a result file, or bare literals."""
    literals = parse_claim(text, lambda plain: _model(plain, variables))
    if not isinstance(literals, list) or any(type(each) is not int for each in literals):
        return literals
    # Solvers leave out the variables that no clause needs.
    unset = set(range(1, variables + 1)).difference(map(abs, literals))
    return sorted([*literals, *(-variable for variable in unset)], key=abs)


def _model(text: str, variables: int) -> list[int] | None:
    """The literals of the first model, or None for no. Raises `Undecided` if the solver gave up."""
    output = _scan(Lines(text.replace(NOTHING, "0")))
    answer = _answer(output, None)
    if answer == "no":
        return None
    if answer == "undecided":
        raise Undecided("the solver gave no answer")
    if output.stray and not (answer or output.values):
        number, line = output.stray
        raise InputError(f"expected literals or a verdict, not {excerpt(line)}", line=number)
    literals = [
        literal
        for number, line in output.values or output.bare
        for literal in integers(re.sub("[,;]", " ", line), number)
    ]
    if not literals and not answer:
        # CryptoMiniSat says that it was interrupted only on standard error.
        raise Undecided("the solver gave no answer: its log ends without a verdict")
    if not literals:
        raise InputError(
            "there is no assignment in it; ask the solver to print its model, or give its result "
            "file"
        )
    if 0 not in literals:
        if answer and output.values and len(literals) < variables:
            cause = f"the model has {len(literals):,} of {variables:,} variables and no closing 0"
            raise InputError(f"{cause}; is the file cut short?", line=output.values[-1][0])
        return literals
    if 0 in literals[:-1] and not output.said:
        raise InputError("there are literals after the closing 0; keep one model")
    return literals[: literals.index(0)]
