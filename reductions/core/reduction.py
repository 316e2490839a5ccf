"""A reduction: a map between instances, both maps between solutions, and the image's size."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from qfcore.base.errors import InputError
from qfcore.base.showing import written
from reductions.problems import AnyProblem, lookup

INCLUSION = "a special case: the instance stays as it is"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Reduction:
    """`forward(instance, solution)` solves the image; `backward(instance, image_solution)` solves
    the instance. Both get the source instance, so `decode` needs no stored state.

    `size` bounds each measure of the image by a formula in the measures of the instance, written
    as sympy reads it (`"2*variables + clauses"`). `exact` lists those that hold with equality.
    Where a formula is too loose to refuse an image by, `estimate(instance)` counts roughly.
    """

    source: str | AnyProblem
    target: str | AnyProblem
    image: Callable[[Any], Any]
    forward: Callable[[Any, Any], Any] | None = None
    backward: Callable[[Any, Any], Any] | None = None
    size: Mapping[str, str] = field(default_factory=dict)
    exact: tuple[str, ...] = ()
    estimate: Callable[[Any], Mapping[str, int]] | None = None
    summary: str = ""

    def __post_init__(self) -> None:
        lookup(self.source)
        lookup(self.target)
        if isinstance(self.exact, str) or not set(self.exact) <= set(self.size):
            raise InputError(f"`exact` is a tuple of keys of `size`, not {self.exact!r}")

    @property
    def name(self) -> str:
        return f"{lookup(self.source).name}-to-{lookup(self.target).name}"

    def __repr__(self) -> str:
        return f"<Reduction {self.name}>"

    def _repr_html_(self) -> str:
        return written(self, "html")


def inclusion(source: str, target: str, size: Mapping[str, str]) -> Reduction:
    """The reduction that changes nothing, from a special case to its general problem."""
    return Reduction(
        source=source,
        target=target,
        image=lambda instance: instance,
        forward=lambda instance, solution: solution,
        backward=lambda instance, solution: solution,
        size=size,
        exact=tuple(size),
        summary=INCLUSION,
    )
