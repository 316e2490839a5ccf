"""A solver and a sampler from one search, which takes its choices in any order that it is given."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from qfcore.base.errors import NEVER, Deadline
from reductions.solvers import SAMPLES


def first_and_several(search: Callable[[Any, Deadline, Random | None], Any]) -> dict[str, Any]:
    """The `solve` and `sample` of a problem. `search` mixes its choices if it is given a Random."""

    def solve(instance: Any, timeout: float | None = None) -> Any:
        return search(instance, Deadline(timeout), None)

    def sample(instance: Any, random: Random) -> Iterator[Any]:
        found = (search(instance, NEVER, random) for _ in range(SAMPLES))
        return (each for each in found if each is not None)

    return {"solve": solve, "sample": sample}
