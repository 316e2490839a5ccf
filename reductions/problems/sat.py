"""Satisfiability, in DIMACS CNF. A solution is a signed literal per variable."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import Any

from qfcore.base.errors import Deadline, InputError, Undecided
from reductions.core.problem import InvalidSolution, Problem, comment_lines, refuse_excess
from reductions.formats.text import NOTHING, excerpt, integers, numbered_lines
from reductions.problems.common.solutions import (
    SAMPLES,
    as_list,
    of_type,
    parse_claim,
    require_once,
    without_each,
)

LIMITS = {"variables": 10_000_000, "clauses": 20_000_000, "literals": 60_000_000}
_MOST_WISHES = 12
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,30})\s+([0-9]{1,30})", re.IGNORECASE)


@dataclass(frozen=True)
class Formula:
    """Clauses over the variables 1 to `variables`; -3 is "not x3"."""

    variables: int
    clauses: tuple[tuple[int, ...], ...]
    comments: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "clauses", tuple(map(tuple, self.clauses)))
        if type(self.variables) is not int or self.variables < 0:
            raise InputError(f"the number of variables is 0 or more, not {self.variables!r}")
        for literal in set(chain.from_iterable(self.clauses)):
            if type(literal) is not int or not 0 < abs(literal) <= self.variables:
                raise InputError(f"{literal!r} is no literal over {self.variables} variables")

    def __str__(self) -> str:
        header = f"{comment_lines('c', self.comments)}p cnf {self.variables} {len(self.clauses)}\n"
        return header + "".join(" ".join([*map(str, clause), "0\n"]) for clause in self.clauses)


def parse(text: str) -> Formula:
    lines = (
        (number, line) for number, line in numbered_lines(text) if not line.startswith(("c", "C"))
    )
    header_line, line = next(lines, (None, ""))
    if not (header := _HEADER.fullmatch(line)):
        found = f"not {excerpt(line)}" if line else "but there is none"
        raise InputError(f"expected 'p cnf VARIABLES CLAUSES', {found}", line=header_line)
    variables, promised = int(header[1]), int(header[2])
    size = {"variables": variables, "clauses": promised}
    refuse_excess("the header promises", size, LIMITS, header_line)
    clauses = _clauses(lines, variables)
    if len(clauses) != promised:
        raise InputError(
            f"the header promises {promised:,} clauses, but there are {len(clauses):,}; "
            "is the file cut short, or a closing 0 missing or doubled?",
            line=header_line,
        )
    return Formula(variables, clauses)


def _clauses(lines: Iterator[tuple[int, str]], variables: int) -> tuple[tuple[int, ...], ...]:
    clauses: list[tuple[int, ...]] = []
    clause: list[int] = []
    for number, line in lines:
        if line == "%":
            # SATLIB ends its files with "%" and a 0 that is not an empty clause.
            for later, rest in lines:
                if rest != "0":
                    raise InputError("there is more after the closing '%'", line=later)
            break
        for literal in integers(re.split(r"\sc\s", line)[0] if "c" in line else line, number):
            if literal == 0:
                clauses.append(tuple(clause))
                clause = []
            elif abs(literal) <= variables:
                clause.append(literal)
            else:
                cause = f"variable {abs(literal)} is past the header's {variables} variables"
                raise InputError(cause, line=number)
    # DIMACS lets the last clause do without its 0.
    return (*clauses, tuple(clause)) if clause else tuple(clauses)


def parse_solution(formula: Formula, text: str) -> Any:
    """A competition log (`s` and `v` lines), a MiniSat result file, or bare literals."""
    literals = parse_claim(text, _solver_output)
    if not isinstance(literals, list) or any(type(each) is not int for each in literals):
        return literals
    # Solvers leave out the variables that no clause needs.
    unset = set(range(1, formula.variables + 1)).difference(map(abs, literals))
    return sorted([*literals, *(-variable for variable in unset)], key=abs)


def _solver_output(text: str) -> list[int] | None:
    lines = list(numbered_lines(text.replace(NOTHING, "0")))
    if any(re.match(r"v\s", line) for _, line in lines):
        lines = [(number, line) for number, line in lines if re.match(r"[sv]\s", line)]
    logged = any(re.match(r"s\s", line) for _, line in lines)
    literals: list[int] = []
    for number, line in lines:
        status = re.sub(r"^s\s+", "", line).upper()
        if status in ("UNSAT", "UNSATISFIABLE"):
            return None
        if status in ("UNKNOWN", "INDET", "INDETERMINATE"):
            raise Undecided("the solver gave no answer")
        if re.match(r"v\s|[-+\N{MINUS SIGN}0-9]+(\s|,|$)(?!.*[a-z])", line):
            literals += integers(line.removeprefix("v").replace(",", " "), number)
        elif not logged and line[0] != "c" and status not in ("SAT", "SATISFIABLE"):
            raise InputError(f"expected literals, not {excerpt(line)}", line=number)
    if not literals:
        raise InputError("there is no assignment in it; ask the solver to print its model")
    if 0 in literals[:-1]:
        raise InputError("there are literals after the closing 0; keep one model")
    return [literal for literal in literals if literal]


def check(formula: Formula, solution: Sequence[int]) -> None:
    literals = as_list(solution, "literals")
    for literal in literals:
        if type(literal) is not int or not 0 < abs(literal) <= formula.variables:
            raise InvalidSolution(f"{literal!r} is no literal over {formula.variables} variables")
    require_once("variable", map(abs, literals), range(1, formula.variables + 1))
    true = set(literals)
    for number, clause in enumerate(formula.clauses, 1):
        if true.isdisjoint(clause):
            raise InvalidSolution(f"clause {number}, {excerpt(str(list(clause)))}, is false")


def solve(formula: Formula, timeout: float | None = None) -> list[int] | None:
    from qfcore.base.sat import SatSolver

    deadline = Deadline(timeout)
    with SatSolver() as solver:
        for clause in formula.clauses:
            deadline.check()
            if not clause:
                return None
            solver.add(clause)
        true = solver.solve(deadline=deadline)
    return None if true is None else _assignment(formula, true)


def _assignment(formula: Formula, true: set[int]) -> list[int]:
    return [each if each in true else -each for each in range(1, formula.variables + 1)]


def sample(formula: Formula, random: Random) -> Iterator[list[int]]:
    from qfcore.base.sat import SatSolver

    variables = range(1, formula.variables + 1)
    with SatSolver([*formula.clauses, *((each, -each) for each in variables)]) as solver:
        for _ in range(SAMPLES):
            some = random.sample(variables, min(len(variables), _MOST_WISHES))
            wishes = [random.choice((each, -each)) for each in some]
            while (true := solver.solve(wishes)) is None:
                if not wishes:
                    return
                wishes.pop()
            yield (assignment := _assignment(formula, true))
            if not assignment:
                return
            solver.add([-literal for literal in assignment])


def generate(random: Random) -> Formula:
    variables = random.randint(1, 4)
    widths = random.choice([(1, 2), (1, 2, 2, 3), (2, 2, 3), (1, 2, 3, 4)])
    draw = random.choices if random.random() < 0.2 else random.sample
    clauses = [
        [
            random.choice((variable, -variable))
            for variable in draw(range(1, variables + 1), k=min(variables, random.choice(widths)))
        ]
        for _ in range(random.randint(2, 3 * variables + 2))
    ]
    return Formula(variables, tuple(map(tuple, clauses)))


def corner_cases() -> Iterator[Formula]:
    yield from (Formula(0, ()), Formula(0, ((),)), Formula(2, ()), Formula(1, ((1,), ())))
    yield from (Formula(1, ((-1,),)), Formula(1, ((1,), (-1,))), Formula(1, ((1, -1),)))
    yield Formula(3, ((2, 2, 2, 2), (-2, 3, 2)))
    # One literal that many clauses depend on.
    yield Formula(1, ((1,),) * 8)
    yield Formula(2, (*((1, 2), (1, -2)) * 3, (-1,)))


def shrink(formula: Formula) -> Iterator[Formula]:
    variables, clauses = formula.variables, formula.clauses
    for fewer in without_each(clauses):
        yield Formula(variables, fewer)
    for gone in range(1, variables + 1):
        renumbered = {each: each - (each > gone) for each in range(1, variables + 1)}
        renumbered |= {-old: -new for old, new in renumbered.items()}
        for true in (gone, -gone):
            kept = (clause for clause in clauses if true not in clause)
            rest = (tuple(renumbered[each] for each in clause if each != -true) for clause in kept)
            yield Formula(variables - 1, tuple(rest))
    for index, clause in enumerate(clauses):
        for shorter in filter(None, without_each(clause)):
            yield Formula(variables, (*clauses[:index], shorter, *clauses[index + 1 :]))


PROBLEM: Problem[Formula, list[int]] = Problem(
    name="sat",
    summary="satisfy every clause of a formula",
    complexity="NP-complete",
    generate=generate,
    solve=solve,
    check=check,
    validate=of_type(Formula),
    measure=lambda formula: {
        "variables": formula.variables,
        "clauses": len(formula.clauses),
        "literals": sum(map(len, formula.clauses)),
    },
    limits=LIMITS,
    corner_cases=corner_cases,
    shrink=shrink,
    sample=sample,
    parse=parse,
    format=str,
    comment="c",
    parse_solution=parse_solution,
)
