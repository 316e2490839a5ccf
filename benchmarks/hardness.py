"""How long three solvers take on `qf generate hardest`, in CPU seconds after all preparation.

    python -m benchmarks.hardness                          # the claims of docs/hard-instances.md
    python -m benchmarks.hardness --lies 300 500 --seeds 1 2 --limit 10
    python -m benchmarks.hardness --face-down 20000 --solvers cp-sat source
    python -m benchmarks.hardness --game "planted-sat variables=40" --limit 10

`source` is no solver for games: it is CP-SAT on the problem behind the construction.
"""

import argparse
import multiprocessing
import os
import signal
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from importlib import import_module
from itertools import product

from pysat.solvers import Solver

import qfcore
from benchmarks import hidden_peers, source_models
from benchmarks.harness import row, table
from reductions.families import generate

CLAIMED = {"lies": [800], "face-down": [85_000]}
SOLVERS = ["qf", "cadical", "cp-sat"]


def prepare(solver, made):
    """A call that gives the verdict. Solvers get the game as read from its text."""
    game = qfcore.parse(str(made.game))
    if solver == "qf":
        return lambda: qfcore.check(game, locate=False).verdict
    if solver == "cadical":
        engine = Solver(name="cadical195", bootstrap_with=hidden_peers.cnf_of(game).clauses)
        return lambda: "consistent" if engine.solve() else "contradiction"
    import_module("ortools.sat.python.cp_model")
    if solver == "cp-sat":
        return lambda: hidden_peers.cp_sat(game)
    return lambda: source_models.decide(made)


def measure(family, parameters, seed, solver, limit):
    """The game, and the CPU seconds to its verdict or None. A crash stops the benchmark."""
    made = generate(family, seed=seed, **parameters)
    if made.answer == "consistent":
        assert qfcore.verify(made.game, made.certificate)
    answers, sender = multiprocessing.Pipe(duplex=False)

    def solve():
        decide, started = prepare(solver, made), time.process_time()
        signal.setitimer(signal.ITIMER_PROF, limit)
        sender.send((decide(), time.process_time() - started))
        os._exit(0)

    process = multiprocessing.get_context("fork").Process(target=solve)
    process.start()
    process.join()
    if process.exitcode == -signal.SIGPROF:
        return made.family, len(made.game.moves), None
    assert process.exitcode == 0, f"{solver} crashed on {made.command}"
    verdict, seconds = answers.recv()
    assert made.answer in ("unknown", verdict), f"{solver} says {verdict} on {made.command}"
    return made.family, len(made.game.moves), seconds


def chosen_games(arguments):
    """The family and the parameters under each label."""
    lengths = {"lies": arguments.lies, "face-down": arguments.face_down}
    if not (arguments.lies or arguments.face_down or arguments.game):
        lengths = CLAIMED
    games = {
        f"{kind}, {moves:,}": ("hardest", {"moves": moves, "face-down": kind == "face-down"})
        for kind, limits in lengths.items()
        for moves in limits
    }
    for text in arguments.game:
        family, *settings = text.split()
        games[text] = family, dict(each.split("=") for each in settings)
    return games


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--lies", type=int, nargs="+", default=[], metavar="MOVES")
    parser.add_argument("--face-down", type=int, nargs="+", default=[], metavar="MOVES")
    parser.add_argument("--game", nargs="+", default=[], metavar="'FAMILY NAME=VALUE ...'")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--solvers", nargs="+", default=SOLVERS, choices=[*SOLVERS, "source"])
    parser.add_argument("--limit", type=float, default=60, metavar="SECONDS")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    games, seeds, solvers = chosen_games(arguments), arguments.seeds, arguments.solvers

    table("Game", "Family", "Moves", "Seed", "Solver", "CPU seconds")
    undecided = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        runs = {
            pool.submit(measure, *games[label], seed, solver, arguments.limit): (
                label,
                seed,
                solver,
            )
            for seed, label, solver in product(seeds, games, solvers)
        }
        for run in as_completed(runs):
            (label, seed, solver), (family, moves, seconds) = runs[run], run.result()
            shown = f"over {arguments.limit:g}" if seconds is None else f"{seconds:.2f}"
            row(label, family, f"{moves:,}", seed, solver, shown)
            undecided[label, seed, solver] = seconds is None

    table(f"Seeds undecided at {arguments.limit:g} s, of {len(seeds)}", *solvers, "all at once")
    on_game = [solver for solver in solvers if solver != "source"] or solvers
    for label in games:
        each = [sum(undecided[label, seed, solver] for seed in seeds) for solver in solvers]
        row(label, *each, sum(all(undecided[label, seed, s] for s in on_game) for seed in seeds))


if __name__ == "__main__":
    main()
