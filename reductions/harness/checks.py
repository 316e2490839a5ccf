"""Everything that the harness checks on one instance."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from qfcore import Game, InputError, Undecided
from qfcore.base.plugins import describe_crash
from qfcore.internal import public_side
from reductions.core.chain import Chain, pull_back, push_forward, size_claims, stages
from reductions.core.construction import Construction
from reductions.core.problem import (
    AnyProblem,
    InvalidSolution,
    TooLarge,
    require_solution,
    solve_within,
)
from reductions.formats.text import InputWarning

_SECONDS_PER_SOLVE = 20
_THRIFT = 100
"""A test has no use for an image over this fraction of the limits."""
VARIANT_MOVES = 1_500
"""Variants share one general solver, so a longer game of one is too slow for a routine test."""


class Fault(Exception):
    """A failed check. `check` is one of image, text, answer, forward, backward and size."""

    def __init__(self, check: str, reason: str, **evidence: Any) -> None:
        super().__init__(check, reason)
        self.check, self.reason, self.evidence = check, reason, evidence


@dataclass
class Examined:
    """What one instance went through. `novel` solutions are not ones that `forward` made."""

    is_yes: bool
    forward: int = 0
    backward: int = 0
    novel: int = 0


class TooLong(Exception):
    """The image is a variant's game of over `VARIANT_MOVES` moves."""


def examine(chain: Chain, instance: Any, seed: int, *, routine: bool = False) -> Examined:
    """Raises `Fault`, or `Undecided` or `TooLarge` if the instance is beyond a test.

    A `routine` instance is one that nobody asked for by name, and may also raise `TooLong`.
    """
    source, target = chain.source, chain.target
    is_yes, solution = _answer(source, instance)
    predicted = chain.predict(instance)
    short_only = routine and bool(target.rules and target.rules.variant)
    built, image = _image(chain, instance, short_only)
    image_is_yes, image_solution = _answer(target, image)
    if is_yes != image_is_yes:
        said, became = ("YES", "NO") if is_yes else ("NO", "YES")
        reason = f"the instance is a {said}, but its image is a {became}"
        raise Fault("answer", reason, image_text=target.text(image), cheat=image_solution)
    examined = Examined(is_yes)
    if is_yes:
        random, made = Random(seed), []
        if maps_forward(chain):
            for each in _solutions(source, instance, solution, random):
                made.append(_mapped(target, "forward", built, each, image))
        examined.forward = len(made)
        if maps_backward(chain):
            found = _solutions(target, image, image_solution, random)
            novel = [each for each in found if each not in made]
            for each in made + novel:
                _mapped(source, "backward", built, each, instance)
            examined.backward, examined.novel = len(made + novel), len(novel)
    _check_size(chain, predicted, image)
    return examined


def maps_forward(chain: Chain) -> bool:
    return chain.source.has("solve") and all(step.forward for step in chain.steps)


def maps_backward(chain: Chain) -> bool:
    return chain.target.has("solve") and all(step.backward for step in chain.steps)


def _answer(problem: AnyProblem, instance: Any) -> tuple[bool, Any]:
    if problem.decide is not None and not problem.has("solve"):
        answer = problem.decide(instance)
        if answer not in (True, False):
            raise InputError(f"`decide` must give True or False, not {answer!r}; is it a `solve`?")
        return bool(answer), None
    solution = solve_within(problem, instance, _SECONDS_PER_SOLVE)
    if isinstance(solution, bool):
        raise InputError("`solve` must give a solution or None; for True or False, use `decide=`")
    return solution is not None, solution


def _image(chain: Chain, instance: Any, short_only: bool) -> tuple[list[Construction], Any]:
    """The steps applied, and the image as it comes back from its file."""
    target, before = chain.target, chain.source.format(instance)
    with _blame("image", "the instance map"):
        *earlier, last = chain.steps
        built = stages(earlier, instance, thrift=_THRIFT)
        reached = built[-1].image if built else instance
        if short_only and last.estimate and last.estimate(reached).get("moves", 0) > VARIANT_MOVES:
            raise TooLong
        built += stages([last], reached, thrift=_THRIFT)
        image = built[-1].image
    if chain.source.format(instance) != before:
        raise InputError("the instance map changes the instance that it is given; copy it first")
    try:
        target.validate(image)
    except InputError as error:
        raise Fault("image", f"the image is no {target.name}: {error}") from None
    if short_only and len(image.moves) > VARIANT_MOVES:
        raise TooLong
    if isinstance(image, Game) and (illegal := public_side(image).error):
        raise Fault("image", f"the image is not a legal game: {illegal.cause}")
    if not target.has("parse"):
        return built, image
    with _blame("image", "the instance map"):
        if not _same(target, chain.image(instance), image):
            raise Fault("image", "a second call gives another image, so no solution can map back")
    with _blame("text", "writing and reading the image"), warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        reread = target.parse(target.format(image))
    if not _same(target, reread, image):
        raise Fault("text", "the image changes when it is written and read again")
    return built, reread


def _same(problem: AnyProblem, one: Any, other: Any) -> bool:
    """By their text, if their class does not define equality."""
    if not any("__eq__" in vars(kind) for kind in type(one).__mro__[:-1]):
        return problem.format(one) == problem.format(other)
    return bool(one == other)


def _solutions(problem: AnyProblem, instance: Any, known: Any, random: Random) -> list[Any]:
    found = [known]
    for each in problem.sample(instance, random) if problem.has("sample") else ():
        if each not in found:
            found.append(each)
    for each in found:
        try:
            require_solution(problem, instance, each)
        except InvalidSolution as error:
            raise RuntimeError(f"{problem.name} rejects a solution of its own: {error}") from error
    return found


def _mapped(
    problem: AnyProblem, direction: str, built: list[Construction], solution: Any, solved: Any
) -> Any:
    carry = push_forward if direction == "forward" else pull_back
    with _blame(direction, f"on the solution {_brief(solution)}, the {direction} map"):
        mapped = carry(built, solution)
    try:
        require_solution(problem, solved, mapped)
    except InvalidSolution as error:
        reason = f"the {direction} map turns {_brief(solution)} into {_brief(mapped)}"
        raise Fault(direction, f"{reason}, which is no solution: {error}") from None
    return mapped


def _check_size(chain: Chain, predicted: Mapping[str, int], image: Any) -> None:
    real, (_, exact) = chain.target.measure(image), size_claims(chain)
    for name, bound in predicted.items():
        if real[name] > bound or (name in exact and real[name] != bound):
            claim = f"{'exactly' if name in exact else 'at most'} {bound:,}"
            raise Fault("size", f"the image has {name} = {real[name]:,}, not {claim}")


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 300 else text[:300] + "..."


@contextmanager
def _blame(check: str, doer: str) -> Iterator[None]:
    """Turn a crash in the code under test into a fault that says where it happened."""
    try:
        yield
    except (Fault, TooLarge, TooLong, Undecided):
        raise
    except Exception as error:
        raise Fault(check, f"{doer} raises {describe_crash(error)}") from error
