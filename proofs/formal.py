"""Reads the statements of the machine-checked theorems. Lean need not be installed."""

from __future__ import annotations

import re
from importlib.resources import files

from qfcore import InputError


class LeanText(str):
    """Lean source, which Jupyter displays as code."""

    def _repr_markdown_(self) -> str:
        return f"```lean\n{self}\n```"


def statement(theorem: str) -> LeanText:
    """The definition in Statements.lean that a theorem proves, with its comment.

    The theorem `QF.theorem5` proves `Theorem5`.
    """
    short = theorem.removeprefix("QF.")
    name = re.escape(short[:1].upper() + short[1:])
    source = files("proofs").joinpath("lean/QF/Statements.lean").read_text("utf-8")
    found = re.search(
        rf"^(/--(?:(?!-/).)*-/\n)?def {name} [^\n]*(\n  [^\n]*)*", source, re.M | re.S
    )
    if found is None:
        raise InputError(f"Statements.lean has no statement for {theorem!r}")
    return LeanText(found[0])
