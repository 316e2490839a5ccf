"""A reduction: a map between instances, both maps between solutions, and the image's size."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Reduction:
    """`forward(instance, solution)` solves the image; `backward(instance, image_solution)` solves
    the instance. Both get the source instance, so `decode` needs no stored state.

    `size` bounds each measure of the image by a formula in the measures of the instance, written
    as sympy reads it (`"2*variables + clauses"`). `exact` lists those that hold with equality.
    """

    source: str
    target: str
    image: Callable[[Any], Any]
    forward: Callable[[Any, Any], Any] | None = None
    backward: Callable[[Any, Any], Any] | None = None
    size: Mapping[str, str] = field(default_factory=dict)
    exact: tuple[str, ...] = ()
    summary: str = ""
