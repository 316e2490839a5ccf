"""What `reduce`, `solve` and `decode` share: naming an instance, and printing a solution."""

from __future__ import annotations

import argparse
from typing import Any

from qfcli import options
from qfcli.output import warn
from qfcore import Game, InputError, Witness
from qfcore.game.rules import SWITCHES
from qfcore.show.english.deal import witness_lines
from reductions import PROBLEMS, BipartiteGraph, RainbowGraph, Triples
from reductions.core.problem import AnyProblem, lookup
from reductions.formats.text import NOTHING, format_rows

_GAME_FLAGS = ("players", "rules", *SWITCHES)
_FLAGS_OF = {"coloring": ("colors",), "3-partition": ("instance",)} | {
    name: _GAME_FLAGS for name in PROBLEMS if name.endswith("-game")
}


def add_instance_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=", ".join(PROBLEMS))
    parser.add_argument("file", metavar="FILE", help="the instance, or - for stdin")
    parser.add_argument(
        "--chain", metavar="A,B,...", help="the problems to pass through (default: the fewest)"
    )
    parser.add_argument("--colors", type=int, metavar="K", help="for coloring: how many colours")
    parser.add_argument(
        "--instance", metavar="NAME", help="for 3-partition: which of an OR-Library file"
    )
    options.add_rule_flags(parser)


def read_instance(arguments: argparse.Namespace) -> tuple[AnyProblem, Any]:
    problem, flags = lookup(arguments.problem), _given_flags(arguments)
    for flag in flags:
        if flag not in _FLAGS_OF.get(problem.name, ()):
            takers = ", ".join(name for name, taken in _FLAGS_OF.items() if flag in taken)
            raise InputError(f"--{flag} is for reading {takers}, but this file is {problem.name}")
    given = {flag: value for flag, value in flags.items() if flag not in SWITCHES}
    instance = problem.read(arguments.file, **given, **options.switches(arguments))
    if isinstance(instance, Game):
        for warning in instance.warnings:
            warn(f"{arguments.file}: warning: {warning}")
        if instance.origin.players_inferred:
            count = len(instance.players)
            warn(f"{arguments.file}: warning: no 'players:' is given, so {count} are assumed")
    for one, other in _twins(instance):
        warn(f"{arguments.file}: warning: {one!r} and {other!r} look alike but count as two names")
    return problem, instance


def _twins(instance: object) -> list[tuple[str, str]]:
    """The first pair in each column that differs only in case or a final full stop."""
    if not isinstance(instance, Triples | RainbowGraph | BipartiteGraph):
        return []
    pairs = []
    rows = instance.triples if isinstance(instance, Triples) else instance.edges
    for column in zip(*rows, strict=True):
        first: dict[str, str] = {}
        for name in dict.fromkeys(column):
            if (earlier := first.setdefault(name.casefold().removesuffix("."), name)) != name:
                pairs.append((earlier, name))
                break
    return pairs


def instance_words(arguments: argparse.Namespace) -> list[str]:
    """The file and its flags, as they would be typed again."""
    words = [arguments.file]
    for flag, value in _given_flags(arguments).items():
        if isinstance(value, bool):
            words.append(f"--{'' if value else 'no-'}{flag}")
        else:
            words += [f"--{flag}", str(value)]
    return words


def _given_flags(arguments: argparse.Namespace) -> dict[str, Any]:
    flags = ("colors", "instance", *_GAME_FLAGS)
    values = {flag: getattr(arguments, flag.replace("-", "_")) for flag in flags}
    return {flag: value for flag, value in values.items() if value is not None}


def solution_text(solution: Any) -> str:
    """A list on one line, or a list of lists a line each, as `decode` reads them."""
    if isinstance(solution, Witness):
        return "\n".join(witness_lines(solution))
    if solution and isinstance(solution[0], list | tuple):
        return format_rows([str(each) for each in row] for row in solution).rstrip("\n")
    return " ".join(map(str, solution)) or NOTHING
