"""Solving an instance, directly or through its image, and decoding what was solved elsewhere."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from qfcore.errors import Deadline, InputError, Undecided
from reductions.chain import Chain, pull_back, stages
from reductions.problem import InvalidSolution, require_solution
from reductions.problems import AnyProblem, lookup
from reductions.registry import find, routes

Route = str | Iterable[str] | Chain | None
_THRIFT_OF_OTHER_ROUTES = 20


@dataclass(frozen=True)
class Answer:
    """`solution` has been checked. `chain` is the route that was taken, if any."""

    answer: Literal["yes", "no", "undecided"]
    solution: Any = None
    chain: Chain | None = None


def solve(
    problem: str | AnyProblem,
    instance: Any,
    *,
    via: str | None = None,
    chain: Route = None,
    timeout: float | None = None,
) -> Answer:
    """Solve directly, or reduce to `via`, solve there, and map the solution back."""
    source, deadline = lookup(problem), Deadline(timeout)
    source.validate(instance)
    route = choose_route(source, instance, via, chain)
    steps, solver = (route.steps, route.target) if route else ((), source)
    try:
        built = stages(steps, instance, deadline)
        limit = {} if timeout is None else {"timeout": deadline.remaining()}
        found = solver.solve(built[-1], **limit)
    except Undecided:
        return Answer("undecided", chain=route)
    if found is None:
        return Answer("no", chain=route)
    return Answer("yes", _sound(source, instance, pull_back(steps, built, found)), route)


def choose_route(source: AnyProblem, instance: Any, via: str | None, chain: Route) -> Chain | None:
    """None if the instance is to stay where it is."""
    if isinstance(chain, Chain):
        if chain.source.name != source.name or via not in (None, chain.target.name):
            raise InputError(f"the chain {chain} has other ends than the ones asked for")
        return chain
    if chain is None:
        if via is None or lookup(via).name == source.name:
            return None
        return find(source.name, via, instance=instance)
    stops = chain.split(",") if isinstance(chain, str) else list(chain)
    return find(source.name, via or (stops or [source.name])[-1], chain=stops)


def decode(
    problem: str | AnyProblem, instance: Any, to: str, output: str, *, chain: Route = None
) -> Answer:
    """Map back the text of a solution of the image: a certificate, or a solver's output.

    Raises `InvalidSolution` if it does not solve the image. If it says that there is no solution,
    the answer is no, on its word. Without `chain`, other short routes are tried after the default,
    since the image may date from when the default was another.
    """
    source = lookup(problem)
    route = choose_route(source, instance, to, chain) or find(source.name, to)
    try:
        return _decode(route, instance, output, thrift=1)
    except InvalidSolution:
        for other in routes(source, route.target, instance)[1:] if chain is None else ():
            with suppress(InvalidSolution, InputError):
                return _decode(other, instance, output, _THRIFT_OF_OTHER_ROUTES)
        raise


def _decode(route: Chain, instance: Any, output: str, thrift: int) -> Answer:
    built = stages(route.steps, instance, thrift=thrift)
    found = route.target.parse_solution(built[-1], output)
    if found is None:
        return Answer("no", chain=route)
    require_solution(route.target, built[-1], found)
    solution = pull_back(route.steps, built, found)
    return Answer("yes", _sound(route.source, instance, solution), route)


def _sound(problem: AnyProblem, instance: Any, solution: Any) -> Any:
    try:
        require_solution(problem, instance, solution)
    except InvalidSolution as error:
        raise RuntimeError(f"a solver or reduction gave a wrong solution: {error}") from error
    return solution
