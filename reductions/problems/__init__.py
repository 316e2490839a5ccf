"""The problems, one a file."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from qfcore.base.errors import InputError
from qfcore.base.names import nearest
from reductions.core.problem import Problem
from reductions.problems import (
    coloring,
    exact_cover,
    face_down_game,
    lying_game,
    matching,
    named_game,
    rainbow_matching,
    sat,
    three_dm,
    three_partition,
    x3c,
)

AnyProblem = Problem[Any, Any]

_ALL: list[AnyProblem] = [
    sat.PROBLEM,
    coloring.PROBLEM,
    exact_cover.PROBLEM,
    x3c.PROBLEM,
    three_dm.PROBLEM,
    rainbow_matching.PROBLEM,
    three_partition.PROBLEM,
    matching.PROBLEM,
    named_game.PROBLEM,
    face_down_game.PROBLEM,
    lying_game.PROBLEM,
]
PROBLEMS: Mapping[str, AnyProblem] = MappingProxyType({each.name: each for each in _ALL})


def lookup(problem: str | AnyProblem) -> AnyProblem:
    if isinstance(problem, Problem):
        return problem
    if not isinstance(problem, str):
        raise InputError(f"expected a Problem or the name of one, not {problem!r}")
    if found := PROBLEMS.get(problem.strip().casefold()):
        return found
    near = nearest(problem, PROBLEMS)
    mend = f"did you mean {near!r}?" if near else f"the problems are {', '.join(PROBLEMS)}"
    raise InputError(f"unknown problem {problem!r}; {mend}")
