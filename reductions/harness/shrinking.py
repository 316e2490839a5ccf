"""Making a counterexample as small as it will go."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from reductions.core.problem import AnyProblem

Thing = TypeVar("Thing")
_MOST_ATTEMPTS = 1500


class Tape(Random):
    """A generator's source of randomness that records its draws, or replays given ones.

    Replaying fewer and smaller draws gives a smaller instance that the generator could have made,
    so a problem needs no shrinker of its own, and its instances keep their invariants.
    """

    def __init__(self, seed: str = "", replay: Iterable[int] | None = None) -> None:
        super().__init__(seed)
        self._replay = None if replay is None else iter(replay)
        self.draws: list[int] = []

    def getrandbits(self, bits: int, /) -> int:
        draw = super().getrandbits(bits) if self._replay is None else next(self._replay, None)
        if draw is None:
            raise LookupError("the tape has run out")
        self.draws.append(draw % (1 << bits))
        return self.draws[-1]

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)


def shrink(
    problem: AnyProblem, instance: Any, draws: list[int] | None, fails: Callable[[Any], bool]
) -> Any:
    """`draws` are those that generated the instance, if it was generated."""
    if problem.shrink is not None:
        return _descend(instance, problem.shrink, fails, problem.format)
    if draws is None:
        return instance

    def replays(case: tuple[Any, list[int]]) -> Iterator[tuple[Any, list[int]]]:
        for edited in _edits(case[1]):
            tape = Tape(replay=edited)
            # A generator may fail in any way on draws that chance would never give it.
            with suppress(Exception):
                candidate = problem.generate(tape)
                if len(problem.format(candidate)) <= len(problem.format(case[0])):
                    yield candidate, tape.draws

    return _descend((instance, draws), replays, lambda case: fails(case[0]), lambda c: str(c[1]))[0]


def _descend(
    best: Thing,
    smaller: Callable[[Thing], Iterable[Thing]],
    fails: Callable[[Thing], bool],
    key: Callable[[Thing], str],
) -> Thing:
    tried = {key(best)}
    while True:
        for candidate in smaller(best):
            if len(tried) > _MOST_ATTEMPTS:
                return best
            if (text := key(candidate)) not in tried:
                tried.add(text)
                if fails(candidate):
                    best = candidate
                    break
        else:
            return best


def _edits(draws: list[int]) -> Iterator[list[int]]:
    places = range(len(draws))
    for at in places:
        for lower in sorted({0, draws[at] // 2, draws[at] - 1}):
            if 0 <= lower < draws[at]:
                yield [*draws[:at], lower, *draws[at + 1 :]]
    for span in (8, 4, 3, 2, 1):
        for at in places:
            yield draws[:at] + draws[at + span :]
            # An early draw is often the length of a list, which must fall as an element goes.
            for count in range(min(at, 3)):
                if draws[count]:
                    before = [*draws[:count], draws[count] - 1, *draws[count + 1 : at]]
                    yield before + draws[at + span :]
