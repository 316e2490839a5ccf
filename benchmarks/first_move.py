"""`qf check`, with its first bad move and explanation, against `--verdict-only`, as processes."""

import re
import tempfile
from pathlib import Path

import qfcore
import reductions
from benchmarks.harness import QF, row, side_by_side, table
from benchmarks.hidden import SEEDS, formula, twelve_items
from benchmarks.lies import GAMES

IMAGES = {
    "3-SAT, face-down": (formula, "sat", "face-down-game"),
    "3-SAT, with lies": (formula, "sat", "lying-game"),
    "3-partition, with lies": (twelve_items, "3-partition", "lying-game"),
}


def contradictions(folder):
    for name, (make, source, target) in IMAGES.items():
        for seed in SEEDS:
            game = reductions.find(source, target).image(make(seed))
            if not qfcore.check(game, locate=False):
                qfcore.write(game, path := Path(folder, f"{source}-{target}-{seed}.qf"))
                yield f"{name}, seed {seed}", path
    yield from ((path.name, path) for path in sorted(GAMES.iterdir()))


if __name__ == "__main__":
    table("Game", "First bad move", "`--verdict-only`", "`qf check`", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        for name, path in contradictions(folder):
            command = [*QF, "check", path]
            bare, full = side_by_side([*command, "--verdict-only"], command, rounds=5)
            move = int(re.search(r"at move (\d+)", full.output)[1])
            times = (f"{run.seconds:.2f} s" for run in (bare, full))
            row(name, f"{move:,}", *times, f"{full.seconds / bare.seconds:.1f}x")
