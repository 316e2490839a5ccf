"""Read the theorems with their proofs, and rerun the checks behind them."""

from __future__ import annotations

import argparse
from textwrap import indent

import proofs
from qfcli.flags.options import add_json_flag
from qfcli.output import NO, YES, say, say_json
from qfcore.base.phrases import counted

EXAMPLES = """\
  qf proofs list
  qf proofs show                  the definitions, and what stays open
  qf proofs show sat-face-down
  qf proofs check                 exit 1 if any check fails
  qf proofs check 5 7"""


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="list the theorems")
    show = actions.add_parser("show", help="print a theorem and its proof, in Markdown")
    check = actions.add_parser("check", help="run the checks")
    show.add_argument("theorems", nargs="*", metavar="THEOREM", help="a number or a name")
    check.add_argument("theorems", nargs="*", metavar="THEOREM", help="only these (default: all)")
    for action, function in ((listing, _list), (show, _show), (check, _check)):
        add_json_flag(action)
        action.set_defaults(action=function)


def run(arguments: argparse.Namespace) -> int:
    code: int = arguments.action(arguments)
    return code


def _summary(theorem: proofs.Theorem) -> dict[str, object]:
    return {"number": theorem.number, "name": theorem.name, "title": theorem.title}


def _list(arguments: argparse.Namespace) -> int:
    theorems = proofs.theorems()
    width = max(len(theorem.name) for theorem in theorems)
    for theorem in theorems:
        if arguments.json:
            checks = [check.name for check in theorem.checks]
            say_json(_summary(theorem) | {"checks": checks, "lean": theorem.lean})
        else:
            lean = f"  [machine-checked {theorem.machine_checked}]" if theorem.lean else ""
            say(f"{theorem.number:>2}  {theorem.name:<{width}}  {theorem.title}{lean}")
    return YES


def _show(arguments: argparse.Namespace) -> int:
    chosen = [proofs.theorem(name) for name in arguments.theorems]
    pages = [_summary(each) | {"text": each.text} for each in chosen]
    for page in pages or [{"text": proofs.overview()}]:
        if arguments.json:
            say_json(page)
        else:
            say(page["text"])
    return YES


def _check(arguments: argparse.Namespace) -> int:
    outcomes = []
    for theorem in [proofs.theorem(name) for name in arguments.theorems] or proofs.theorems():
        if not arguments.json:
            say(f"Theorem {theorem.number}. {theorem.title}")
        for check in theorem.checks:
            outcomes.append(outcome := check.run())
            if arguments.json:
                say_json(
                    _summary(theorem)
                    | {"check": check.name, "scope": check.scope, "claim": check.claim}
                    | {"passed": outcome.passed, "detail": outcome.detail}
                )
            elif outcome.passed:
                say(f"  ok      {check.name} ({check.scope}): {outcome.detail}")
            else:
                say(f"  FAILED  {check.name} ({check.scope}): {check.claim}")
                say(indent(outcome.detail, " " * 10))
    failed = sum(not outcome.passed for outcome in outcomes)
    if not arguments.json:
        total = counted(len(outcomes), "check")
        say(f"{failed} of {total} failed." if failed else f"{total} passed.")
    return NO if failed else YES
