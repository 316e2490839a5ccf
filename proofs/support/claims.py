"""Ways to state a claim so that it fails loudly, also under `python -O`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from proofs.catalogue import CheckFailed


def require(holds: object, failure: str, case: object = None) -> None:
    if not holds:
        raise CheckFailed(failure if case is None else f"{failure}:\n{case}")


def both_answers(answers: Iterable[bool], noun: str) -> str:
    """How many cases there were. A search that met only one answer has shown too little."""
    seen = Counter(answers)
    require(seen[True] and seen[False], f"all {seen.total():,} {noun} had the same answer")
    return f"{seen.total():,} {noun} ({seen[True]:,} yes, {seen[False]:,} no)"


def _difference(larger: str, smaller: str, where: Mapping[str, str]) -> Any:
    import sympy

    def read(text: str) -> Any:
        # Without this, N, E and S would be sympy's own.
        return sympy.sympify(text, {name: sympy.Symbol(name) for name in "CENOQS"})

    difference = read(larger) - read(smaller)
    for name, value in where.items():
        difference = difference.subs(sympy.Symbol(name), read(value))
    return sympy.cancel(sympy.together(difference))


def identity(left: str, right: str, /, **where: str) -> None:
    """The two sides are equal for all values, after the substitutions in `where`, in order."""
    difference = _difference(left, right, where)
    require(difference == 0, f"{left} and {right} differ by {difference}")


def at_most(smaller: str, larger: str, /, **where: str) -> None:
    """`smaller <= larger` wherever the symbols that the substitutions leave are 0 or more.

    The proof is that the difference is a ratio of polynomials with no negative coefficient. State
    an assumption such as H >= 3 as a substitution, `H="3 + h"`.
    """
    difference = _difference(larger, smaller, where)
    parts = (part.expand().as_coefficients_dict() for part in difference.as_numer_denom())
    signs_agree = all(coefficient >= 0 for part in parts for coefficient in part.values())
    require(signs_agree, f"{smaller} may exceed {larger}: the difference is {difference}")
