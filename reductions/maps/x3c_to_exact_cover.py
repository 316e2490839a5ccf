"""X3C is a special case of exact cover."""

from reductions.core.reduction import inclusion

REDUCTION = inclusion(
    "x3c",
    "exact-cover",
    {"items": "elements", "secondary": "0", "options": "sets", "entries": "3*sets"},
)
