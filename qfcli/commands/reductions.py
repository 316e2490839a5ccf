"""List the reductions with their sizes, or test them, or your own, on generated instances."""

from __future__ import annotations

import argparse
import os
import re
import sys
from contextlib import redirect_stdout
from importlib import import_module
from operator import attrgetter
from typing import Any

import reductions
from qfcli import options
from qfcli.output import NO, YES, say, say_json
from qfcore import InputError
from qfcore.base.files import write_text
from qfcore.base.names import nearest
from reductions import PROBLEMS, REDUCTIONS, Chain, Reduction, Report
from reductions.harness.checks import describe_crash
from reductions.harness.run import TRIALS

EXAMPLES = """\
  qf reductions list --plot graph.png
  qf reductions test
  qf reductions test sat-to-face-down-game --trials 500 --seed 7
  qf reductions test my_idea:REDUCTION -o counterexample.txt"""


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="the reductions, with size formulas")
    listing.add_argument("--plot", metavar="OUT", help="draw the graph (.png, .svg or .pdf)")
    testing = actions.add_parser("test", help="test reductions on generated instances")
    testing.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="SOURCE-to-TARGET, or module:object for your own (default: all of ours)",
    )
    testing.add_argument("--trials", type=int, default=TRIALS, help="default: %(default)s")
    testing.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    testing.add_argument("-o", "--output", metavar="OUT", help="write the first counterexample")
    for action in (listing, testing):
        options.add_json_flag(action)


def run(arguments: argparse.Namespace) -> int:
    return _list(arguments) if arguments.action == "list" else _test(arguments)


def _list(arguments: argparse.Namespace) -> int:
    options.protect_inputs(arguments.plot)
    if arguments.plot:
        reductions.plot_graph(arguments.plot)
    if not arguments.json:
        say("Each formula gives a measure of the image in the measures of the instance.")
    for name, each in REDUCTIONS.items():
        size = {measure: str(formula) for measure, formula in Chain(each).size.items()}
        if arguments.json:
            source, target = Chain(each).names
            about = {"name": name, "source": source, "target": target, "summary": each.summary}
            say_json(about | {"size": size, "exact": each.exact})
            continue
        say(f"\n{name}: {each.summary}")
        for measure, formula in size.items():
            say(f"  {measure:>9} {' =' if measure in each.exact else '<='} {formula}")
    return YES


def _test(arguments: argparse.Namespace) -> int:
    options.protect_inputs(arguments.output)
    # What the user's own code prints must not get among the JSON.
    aside = sys.stderr if arguments.json else sys.stdout
    with redirect_stdout(aside):
        chosen = [each for name in arguments.names for each in _resolve(name)]
    failures = []
    for chain in chosen or map(Chain, REDUCTIONS.values()):
        try:
            with redirect_stdout(aside):
                report = reductions.try_reduction(
                    chain, trials=arguments.trials, seed=arguments.seed
                )
        except InputError:
            raise
        except Exception as error:
            if chain.source in PROBLEMS.values() and chain.target in PROBLEMS.values():
                raise
            raise InputError(f"a function of your problem raises {describe_crash(error)}") from None
        _show(report, as_json=arguments.json, brief=not chosen)
        if report.failure:
            failures.append(report.failure)
    counterexample = next((failure.text for failure in failures if failure.text), None)
    if arguments.output and counterexample:
        write_text(arguments.output, counterexample)
    return NO if failures else YES


def _show(report: Report, *, as_json: bool, brief: bool) -> None:
    if not as_json:
        say(str(report).split("\n")[0] if brief and report.passed else report)
        return
    fault = report.failure
    failure = fault and {"check": fault.check, "reason": fault.reason, "counterexample": fault.text}
    keys = ("name", "passed", "yes", "no", "checked", "unchecked")
    say_json({key: getattr(report, key) for key in keys} | {"failure": failure})


def _resolve(name: str) -> list[Chain]:
    if ends := re.fullmatch(r"([\w-]+?)\s*(?:->|[-_ ]to[-_ ])\s*([\w-]+)", name):
        source, target = (end.replace("_", "-") for end in ends.groups())
        return [reductions.find(source, target)]
    if ":" not in name:
        near = nearest(name, REDUCTIONS)
        mend = f"did you mean {near!r}?" if near else "see `qf reductions list`"
        raise InputError(f"unknown reduction {name!r} (your own is module:object); {mend}")
    found = _load(*name.rsplit(":", 1))
    return list(map(Chain, found if isinstance(found, list | tuple) and found else [found]))


def _load(module: str, attribute: str) -> Any:
    folder, file = os.path.split(module)
    name = file.removesuffix(".py")
    sys.path.insert(0, os.path.abspath(folder))
    try:
        loaded = import_module(name)
    except Exception as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if not name or (missing and f"{name}.".startswith(f"{missing}.")):
            raise InputError(f"there is no module {module!r} here or installed") from None
        raise InputError(f"importing {module!r} raises {describe_crash(error)}") from None
    theirs, found = os.path.join(folder, f"{name}.py"), getattr(loaded, "__file__", None)
    if os.path.isfile(theirs) and not (found and os.path.samefile(theirs, found)):
        raise InputError(f"Python has another module called {name!r}; rename this file", theirs)
    try:
        return attrgetter(attribute)(loaded)
    except AttributeError:
        held = [key for key, value in vars(loaded).items() if isinstance(value, Reduction | Chain)]
        has = f"its reductions are {', '.join(held)}" if held else "it defines no Reduction"
        raise InputError(f"{module!r} has no {attribute!r}; {has}") from None
