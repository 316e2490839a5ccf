"""Tseitin's parity formulas on a random regular graph, with an odd total charge.

Each edge is a variable, and each vertex fixes the parity of its edges. An edge counts at both of
its ends, so the parities cannot add up to an odd number.
"""

from __future__ import annotations

from itertools import product
from random import Random

from qfcore import InputError
from reductions.core.parameters import Parameter
from reductions.families.dealing import deal_out, repeats
from reductions.families.family import Family, Made, Values
from reductions.families.formulas import scrambled
from reductions.families.images import SAT_IMAGE, reduced, refuse_long_formula


def make(random: Random, *, vertices: int, degree: int, to: str, shuffle: bool) -> Made:
    edges = deal_out(list(range(vertices)) * degree, 2, repeats, random)
    incident: list[list[int]] = [[] for _ in range(vertices)]
    for variable, ends in enumerate(edges, 1):
        for vertex in ends:
            incident[vertex].append(variable)
    # A clause rules out the assignment that makes its negative literals' variables true.
    clauses = [
        [sign * variable for sign, variable in zip(signs, variables, strict=True)]
        for vertex, variables in enumerate(incident)
        for signs in product((1, -1), repeat=degree)
        if signs.count(-1) % 2 != (vertex == 0)
    ]
    formula = scrambled(len(edges), clauses, random)
    reason = "the parities in its formula add up to 0 = 1"
    return reduced("sat", formula, random, to=to, shuffle=shuffle, refuted_by=reason)


def _settle(values: Values) -> Values:
    vertices, degree = values["vertices"], values["degree"]
    if vertices * degree % 2:
        raise InputError(f"no graph has {vertices} vertices of degree {degree}; make either even")
    refuse_long_formula(vertices * 2 ** (degree - 1), degree)
    return values


FAMILY = Family(
    name="tseitin",
    summary="parity constraints on a random regular graph: always a contradiction",
    parameters=(
        Parameter("vertices", int, 8, "how many vertices", least=2),
        Parameter("degree", int, 3, "edges at each vertex", least=1, most=20),
        *SAT_IMAGE,
    ),
    make=make,
    settle=_settle,
)
