"""The families by name, and making one game or a grid of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from random import Random
from types import MappingProxyType

from qfcore import InputError
from qfcore.base import names
from reductions.families import (
    hardest,
    natural,
    near_miss,
    pigeonhole,
    planted_face_down,
    planted_lies,
    planted_sat,
    planted_x3c,
    random_sat,
    random_x3c,
    three_partition,
    tseitin,
)
from reductions.families.family import Family, Generated, command, parameter_of, settled
from reductions.families.parameters import SEED, Parameter, Value, dashed, spell, underscored

_ALL = [
    natural.FAMILY,
    near_miss.FAMILY,
    random_sat.FAMILY,
    planted_sat.FAMILY,
    random_x3c.FAMILY,
    planted_x3c.FAMILY,
    three_partition.FAMILY,
    pigeonhole.FAMILY,
    tseitin.FAMILY,
    planted_lies.FAMILY,
    planted_face_down.FAMILY,
    hardest.FAMILY,
]
FAMILIES: Mapping[str, Family] = MappingProxyType({each.name: each for each in _ALL})

MOST_GAMES = 1_000_000
SEEDS = Parameter("seeds", int, 1, "how many seeds", least=1, most=MOST_GAMES)


def lookup(name: str) -> Family:
    family = FAMILIES.get(name.casefold())
    if family is None:
        near = names.nearest(name, FAMILIES)
        mend = f"did you mean {near!r}?" if near else f"the families are {', '.join(FAMILIES)}"
        raise InputError(f"unknown family {name!r}; {mend}")
    return family


def concrete(family: str, parameters: Mapping[str, object]) -> tuple[Family, dict[str, Value]]:
    """The family that makes the game, which for `hardest` is another, and all its parameters."""
    chosen = lookup(family)
    values = settled(chosen, parameters)
    if chosen._stands_for is None:
        return chosen, values
    chosen, picked = chosen._stands_for(**underscored(values))
    return chosen, settled(chosen, picked)


def generate(family: str, *, seed: int = 0, **parameters: object) -> Generated:
    """One game of a family. The same arguments give the same game, byte for byte."""
    (chosen, values), seed = concrete(family, parameters), int(SEED.read(seed))
    assert chosen._make is not None
    made = chosen._make(Random(f"{chosen.name} {seed}"), **underscored(values))
    header = f"{command(chosen.name, values, seed)}\nanswer: {made.answer} ({made.known_by})"
    return Generated(
        family=chosen.name,
        parameters=values,
        seed=seed,
        game=made.game.with_comment(header),
        answer=made.answer,
        known_by=made.known_by,
        problem=made.problem,
        source=made.source,
        _prove=made.prove,
    )


@dataclass(frozen=True)
class Grid:
    """Every combination of the varied values, with all other parameters filled in."""

    family: str
    varied: dict[str, list[Value]]
    fixed: dict[str, Value]
    points: list[dict[str, Value]]
    seeds: range

    @staticmethod
    def of(
        family: str,
        vary: Mapping[str, Iterable[object]] | None,
        fixed: Mapping[str, object],
        seed: int,
        seeds: int,
    ) -> Grid:
        """Refuses an impossible combination now, before any game is made."""
        chosen, fixed, varied = lookup(family), dashed(fixed), {}
        for name, listed in dashed(vary or {}).items():
            if name == "seed":
                raise InputError("seeds are not varied by name; give their number with --seeds")
            parameter = parameter_of(chosen, name)
            if name in fixed:
                raise InputError(f"{name} is both varied and fixed; give it once")
            if isinstance(listed, str) or not isinstance(listed, Iterable):
                raise InputError(f"{name} is varied over a list of values, not over {listed!r}")
            values = varied[name] = [parameter.read(each) for each in listed]
            if not values:
                raise InputError(f"{name} is varied over no values")
            if len(set(values)) < len(values):
                twice = next(each for each in values if values.count(each) > 1)
                raise InputError(f"the values of {name} hold {spell(twice)} twice")
        first, count = int(SEED.read(seed)), int(SEEDS.read(seeds))
        games = count * math.prod(map(len, varied.values()))
        if games > MOST_GAMES:
            raise InputError(f"that is {games:,} games; the limit is {MOST_GAMES:,}")
        combinations = (dict(zip(varied, each, strict=True)) for each in product(*varied.values()))
        points = [settled(chosen, fixed | each) for each in combinations]
        given = {name: value for name, value in points[0].items() if fixed.get(name) is not None}
        return Grid(chosen.name, varied, given, points, range(first, first + count))


def column(parameter: str) -> str:
    """A parameter's heading in a table that also has the size of each game."""
    return f"asked-{parameter}" if parameter in ("players", "moves") else parameter
