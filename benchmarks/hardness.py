"""The panel of attacks on `qf generate hardest`, in CPU seconds after all preparation.

    python -m benchmarks.hardness                       # the claims of docs/hard-instances.md
    python -m benchmarks.hardness --curve -o runs.csv   # one seed, at growing lengths
    python -m benchmarks.hardness --no 300 --seeds 1 2 --limit 10 --attacks qf cadical
    python -m benchmarks.hardness --game "planted-lies players=26" --attacks source
    python -m benchmarks.hardness -o runs.csv --report --plot hardness.png

A game is hard if no attack decides any of five seeds in 60 s.
"""

import argparse
import csv
import os
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from itertools import groupby

import qfcore
from benchmarks import hidden_peers, source_models
from benchmarks.harness import row, table, within
from qfcore.show.pictures.canvas import new_figure, saved
from reductions.families import generate

KINDS = {
    "yes": {},
    "no": {"answer": "no"},
    "face-down-yes": {"face-down": True},
    "face-down-no": {"face-down": True, "answer": "no"},
}
CLAIMED = {"yes": [15_000], "no": [300], "face-down-no": [8000]}
CURVE = {
    "yes": [100, 200, 1600, 5000],
    "no": [120],
    "face-down-yes": [5300, 15_000],
    "face-down-no": [104, 252, 464],
}
INSTANT = 0.01
COLUMNS = ["kind", "moves", "seed", "attack", "seconds", "limit"]


def panel(made):
    """By name, the functions that prepare an attack on a game, and give its call."""

    def direct(decide, **options):
        return lambda game: partial(decide, game, **options)

    attacks = {
        "qf": direct(lambda game: qfcore.check(game, locate=False).verdict),
        "cadical": hidden_peers.cadical,
        "cp-sat": direct(hidden_peers.cp_sat),
        "highs": direct(hidden_peers.highs),
        "highs-by-value": direct(hidden_peers.highs, by_value=True),
    }
    # Minimising runs CP-SAT's whole portfolio, which includes its fullest linear relaxation.
    if made.game.rules.lies:
        attacks["cp-sat-fewest"] = direct(hidden_peers.cp_sat, minimise=True)
    else:
        attacks["cp-sat-level-2"] = direct(hidden_peers.cp_sat, linearization_level=2)
    return attacks | (source_models.attacks(made.family) if made.answer == "consistent" else {})


def measure(family, parameters, seed, attack, limit):
    """The CPU seconds to the verdict, or None. A crash or a wrong verdict stops the benchmark."""
    made = generate(family, seed=seed, **parameters)
    if made.answer == "consistent":
        assert qfcore.verify(made.game, made.certificate)
    ended = within(limit, lambda: panel(made)[attack](qfcore.parse(str(made.game))))
    if ended is None:
        return None
    seconds, verdict = ended
    assert made.answer in ("unknown", verdict), f"{attack} says {verdict} on {made.command}"
    return seconds


def chosen_games(arguments):
    """Each game's kind, family and parameters."""
    lengths = {kind: getattr(arguments, kind.replace("-", "_")) for kind in KINDS}
    if not (any(lengths.values()) or arguments.game):
        lengths = CURVE if arguments.curve else CLAIMED
    for kind, limits in lengths.items():
        yield from ((kind, "hardest", {"moves": moves} | KINDS[kind]) for moves in limits)
    for text in arguments.game:
        family, *settings = text.split()
        yield family, family, dict(each.split("=") for each in settings)


def run_all(arguments, earlier):
    """Leaves out each run that an earlier one has ended, or has tried for as long."""
    seeds, limit = arguments.seeds or [1, 2, 3, 4, 5], arguments.limit or 60
    if arguments.curve:
        seeds, limit = arguments.seeds or [1], arguments.limit or 10
    settled = (run for run in earlier if run["seconds"] is not None or run["limit"] >= limit)
    done = {tuple(run[name] for name in COLUMNS[:4]) for run in settled}
    with ProcessPoolExecutor(arguments.jobs) as pool:
        runs = {}
        for kind, family, parameters in chosen_games(arguments):
            for seed in seeds:
                made = generate(family, seed=seed, **parameters)
                for attack in panel(made):
                    key = kind, len(made.game.moves), seed, attack
                    if attack in (arguments.attacks or [attack]) and key not in done:
                        runs[pool.submit(measure, family, parameters, seed, attack, limit)] = key
        for run in as_completed(runs):
            yield dict(zip(COLUMNS, (*runs[run], run.result(), limit), strict=True))


def read_runs(path):
    with open(path, newline="") as file:
        for run in csv.DictReader(file):
            times = {name: float(run[name]) if run[name] else None for name in COLUMNS[-2:]}
            yield run | times | {name: int(run[name]) for name in ("moves", "seed")}


def by(runs, *names):
    def key(run):
        return tuple(run[name] for name in names)

    return [(value, list(group)) for value, group in groupby(sorted(runs, key=key), key)]


def summarise(runs):
    table("Game", "Moves", "Attack", "Seeds undecided", "The others, in CPU seconds")
    for (kind, moves, attack), own in by(runs, "kind", "moves", "attack"):
        times = sorted(run["seconds"] for run in own if run["seconds"] is not None)
        undecided = f"{len(own) - len(times)} of {len(own)}"
        row(kind, f"{moves:,}", attack, undecided, ", ".join(f"{each:.2f}" for each in times))


def quickest(runs):
    """The seconds to draw, and whether any of the runs ended."""
    ended = [run["seconds"] for run in runs if run["seconds"] is not None]
    return max(INSTANT, min(ended or [run["limit"] for run in runs])), bool(ended)


def plot(runs, path):
    """Each attack's quickest seed. An open mark is a limit that ran out on every seed."""
    figure, kinds, lines = new_figure(12, 3.8), by(runs, "kind"), {}
    colours = {attack: f"C{n}" for n, ((attack,), _) in enumerate(by(runs, "attack"))}
    panels = figure.subplots(1, len(kinds), sharex=True, sharey=True, squeeze=False)[0]
    for axes, ((kind,), of_kind) in zip(panels, kinds[::-1], strict=True):
        for (attack,), own in by(of_kind, "attack"):
            points = [(moves, *quickest(group)) for (moves,), group in by(own, "moves")]
            lengths, times, _ = zip(*points, strict=True)
            look = {"color": colours[attack], "linewidth": 1}
            (lines[attack],) = axes.plot(lengths, times, **look)
            for moves, seconds, solved in points:
                fill = colours[attack] if solved else "none"
                axes.plot(moves, seconds, "o" if solved else "^", markerfacecolor=fill, **look)
        axes.set(xscale="log", yscale="log", xlabel="moves", title=kind, ylim=(INSTANT / 2, 100))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.tick_params(axis="x", which="minor", labelbottom=False)
    panels[0].set_ylabel("CPU seconds (a triangle: undecided)")
    figure.legend(lines.values(), lines, loc="outside right center", frameon=False)
    saved(figure, path)


def main():
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    for kind in KINDS:
        parser.add_argument(f"--{kind}", type=int, nargs="+", default=[], metavar="MOVES")
    parser.add_argument("--game", nargs="+", default=[], metavar="'FAMILY NAME=VALUE ...'")
    parser.add_argument("--curve", action="store_true")
    parser.add_argument("--seeds", type=int, nargs="+")
    parser.add_argument("--attacks", nargs="+")
    parser.add_argument("--limit", type=float, metavar="SECONDS")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("-o", "--output", metavar="RUNS.csv", help="keep the runs, or go on")
    parser.add_argument("--report", action="store_true", help="run nothing, and report on -o")
    parser.add_argument("--plot", metavar="OUT")
    arguments = parser.parse_args()
    path = arguments.output or os.devnull
    with open(path, "a", newline="", buffering=1) as file:
        writer, runs = csv.DictWriter(file, COLUMNS, lineterminator="\n"), list(read_runs(path))
        if not file.tell():
            writer.writeheader()
        for run in () if arguments.report else run_all(arguments, runs):
            writer.writerow(run | {"seconds": run["seconds"] and round(run["seconds"], 4)})
            runs.append(run)
    runs = [longer[-1] for _, longer in by(runs, *COLUMNS[:4])]
    summarise(runs)
    if arguments.plot:
        plot(runs, arguments.plot)


if __name__ == "__main__":
    main()
