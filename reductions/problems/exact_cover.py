"""Exact cover, in Knuth's DLX text. A solution is a list of option numbers from 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExactCover:
    """Choose options that cover each item exactly once, and each secondary item at most once."""

    items: tuple[str, ...]
    options: tuple[tuple[str, ...], ...]
    secondary: tuple[str, ...] = ()
