"""The names of an instance, made fit to be part of a player's or a suit's name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from qfcore.base import names
from qfcore.base.look_alikes import look_alikes

_PLAIN = re.compile(r"(?!(?:and|asks|for|lays|facedown)$)\w{1,40}", re.IGNORECASE)


def labels(originals: Sequence[str]) -> dict[str, str]:
    """The names themselves if a transcript can hold them and tell them apart; else positions."""
    plain = all(_PLAIN.fullmatch(name) for name in originals)
    distinct = len({names.key(name) for name in originals}) == len(originals)
    if plain and distinct and not look_alikes(f"suit {name}" for name in originals):
        return {name: name for name in originals}
    return {name: str(position) for position, name in enumerate(originals, 1)}
