"""Solve an instance, directly or through a reduction. A solution is checked before it is shown."""

from __future__ import annotations

import argparse
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import reductions
from qfcli import instances, options
from qfcli.output import EXIT_CODES, say, say_json
from qfcore.base.errors import Deadline, Undecided

EXAMPLES = """\
  qf solve sat formula.cnf
  qf solve sat formula.cnf --via face-down-game --timeout 60
  qf solve coloring graph.col --colors 4 --json
  qf solve 3-partition binpack5.txt --instance t60_00 --chain x3c,exact-cover,sat"""

_GRACE_SECONDS, _LONGEST_ALARM = 0.2, 10**8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--via", metavar="PROBLEM", help="reduce to this problem and solve there")
    options.add_timeout_flag(parser)
    options.add_json_flag(parser)
    instances.add_instance_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    deadline, shown = Deadline(arguments.timeout), None
    try:
        with _alarm(arguments.timeout):
            problem, instance = instances.read_instance(arguments)
            route = {"via": arguments.via, "chain": arguments.chain}
            found = reductions.solve(problem, instance, timeout=deadline.remaining(), **route)
    except Undecided:
        found = reductions.Answer(answer="undecided")
    if arguments.json:
        if found.answer == "yes":
            shown = problem.to_json(instance, found.solution)
        names = found.chain.names if found.chain else None
        say_json(
            {"file": arguments.file, "answer": found.answer, "solution": shown, "chain": names}
        )
        return EXIT_CODES[found.answer]
    how = f"through {found.chain}" if found.chain else "directly"
    if found.answer == "yes":
        say(f"yes: solved {how}, and checked\n{instances.solution_text(found.solution)}")
    elif found.answer == "no":
        say(f"no: there is no solution; decided {how}")
    else:
        say(f"undecided: no answer within {arguments.timeout:g} s")
    return EXIT_CODES[found.answer]


@contextmanager
def _alarm(seconds: float | None) -> Iterator[None]:
    """Solvers watch the clock themselves. This stops the reading and the building of an image."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if seconds is None or not on_main_thread or not hasattr(signal, "setitimer"):
        yield
        return

    def ring(*_: object) -> None:
        raise Undecided("the time limit ran out")

    before = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, min(seconds + _GRACE_SECONDS, _LONGEST_ALARM))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
