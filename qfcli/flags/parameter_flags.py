"""Flags for what families and problems declare as their parameters."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from typing import Any

from qfcore import InputError
from reductions import Parameter

_PREFIX = "parameter:"
PLACEHOLDERS = {int: "N", float: "X", str: "NAME"}


def add(
    parser: argparse.ArgumentParser, declared: Iterable[tuple[str, Parameter]], *, shown: bool
) -> None:
    """One flag a name, whoever declares it, so that a wrong one is refused with the right ones."""
    owners: dict[tuple[str, bool], dict[str, Parameter]] = {}
    for owner, each in declared:
        owners.setdefault((each.name, each.kind is bool), {})[owner] = each
    for (name, is_switch), of in owners.items():
        first = next(iter(of.values()))
        text = f"for {', '.join(of)}: {first.help}".replace("%", "%%")
        how: dict[str, Any] = {"dest": _PREFIX + name, "help": text if shown else argparse.SUPPRESS}
        if is_switch:
            how["action"] = argparse.BooleanOptionalAction
        else:
            how["metavar"] = name.upper() if first.kind is str else PLACEHOLDERS[first.kind]
        try:
            parser.add_argument(f"--{name}", **how)
        except argparse.ArgumentError:
            raise InputError(
                f"--{name} has another meaning here; rename that parameter of {', '.join(of)}"
            ) from None


def given(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        name.removeprefix(_PREFIX): value
        for name, value in vars(arguments).items()
        if name.startswith(_PREFIX) and value is not None
    }
