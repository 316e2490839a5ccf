"""The flags that `generate` and `sweep` share: a family, its parameters, and a grid of them."""

from __future__ import annotations

import argparse
import textwrap
from typing import Any

from qfcli.flags import parameter_flags
from qfcore import InputError
from reductions.core.parameters import spell
from reductions.families import FAMILIES, Family


def add_family_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", default=0, metavar="K", help="the seed, or the first (default 0)")
    parser.add_argument("--seeds", metavar="COUNT", help="how many seeds (default 1)")
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="NAME=V1,V2,...",
        help="the values of a parameter; repeat it for a grid",
    )
    declared = ((name, each) for name, family in FAMILIES.items() for each in family.parameters)
    parameter_flags.add(parser, declared, shown=False)


parameters = parameter_flags.given


def grid(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords that `write_set` and `run_sweep` share."""
    vary: dict[str, list[str]] = {}
    for text in arguments.vary:
        name, equals, values = text.partition("=")
        name = name.strip().casefold().replace("_", "-")
        if not name or not equals:
            raise InputError(f"--vary takes NAME=V1,V2,..., as in variables=8,10, not {text!r}")
        if name in vary:
            raise InputError(f"{name} is varied twice; list all its values in one --vary")
        vary[name] = values.split(",")
    seeds = 1 if arguments.seeds is None else arguments.seeds
    return {"vary": vary, "seed": arguments.seed, "seeds": seeds} | parameters(arguments)


def describe(family: Family) -> str:
    lines = textwrap.wrap(f"{family.name}: {family.summary}", 100, subsequent_indent="    ")
    for each in family.parameters:
        flag = f"--[no-]{each.name}" if each.kind is bool else f"--{each.name}"
        value = "" if each.kind is bool else f" {parameter_flags.PLACEHOLDERS[each.kind]}"
        choices = f": {', '.join(each.choices)}" if each.choices else ""
        default = "" if each.default is None else f" (default {spell(each.default)})"
        lines.append(f"  {flag + value:<23}{each.help}{choices}{default}")
    return "\n".join(lines)
