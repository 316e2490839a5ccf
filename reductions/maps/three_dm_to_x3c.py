"""3-dimensional matching to X3C: keep the names of the three columns apart."""

from __future__ import annotations

import re
from urllib.parse import quote

from reductions.core.reduction import Reduction
from reductions.problems.exact_cover import ExactCover
from reductions.problems.three_dm import Triples, columns


def _element(column: int, name: str) -> str:
    # An item's name cannot hold spaces or DLX's own marks.
    escaped = re.sub(r"[\s|:,%]", lambda mark: quote(mark[0], safe=""), name)
    return f"{'xyz'[column]}.{escaped}"


def image(instance: Triples) -> ExactCover:
    names = enumerate(columns(instance.triples))
    elements = tuple(_element(column, name) for column, each in names for name in each)
    sets = tuple(tuple(map(_element, range(3), triple)) for triple in instance.triples)
    return ExactCover(elements, sets)


REDUCTION = Reduction(
    source="3dm",
    target="x3c",
    image=image,
    forward=lambda instance, numbers: list(numbers),
    backward=lambda instance, numbers: sorted(numbers),
    size={"elements": "elements", "sets": "triples"},
    exact=("elements", "sets"),
    summary="each triple is a 3-set, once the columns' names are kept apart",
)
