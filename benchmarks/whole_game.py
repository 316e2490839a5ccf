"""The compiled solver against the plain one at three fingers, and the whole four-player game.

Each run is a fresh process with no stored table. "Compiling" starts with no machine code either.
`--small` leaves out the four-finger game.
"""

import json
import os
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.harness import QF, row, run, table

FOUR = [*QF, "strategy", "--players", "4", "--rules", "berkeley", "--max-memory", "4000", "--json"]
# Without --whole, it is a high limit on positions that makes the plain solver try the whole game.
SOLVERS = {"compiled": [*FOUR, "--whole"], "plain": [*FOUR, "--max-positions", "100000000"]}


def kept_tables():
    return list(Path(os.environ["XDG_CACHE_HOME"]).rglob("*.table"))


def fresh(command, folder, code):
    os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=folder)
    os.environ["NUMBA_CACHE_DIR"] = str(folder / code)
    result = run(command, limit=900)
    solution = json.loads(result.output)
    assert solution["depth"] is None
    assert "--whole" not in command or kept_tables(), "the run has used another cache"
    return result, solution


def three_fingers(folder):
    """The same command at two fingers has next to nothing to do but start up."""
    cold, _ = fresh([*SOLVERS["compiled"], "--hand", 3], folder, "small")
    runs = {}
    for _, name, hand in product(range(3), SOLVERS, (2, 3)):
        command = [*SOLVERS[name], "--hand", hand]
        runs.setdefault((name, hand), []).append(fresh(command, folder, "small"))
    seconds = {key: median(each.seconds for each, _ in own) for key, own in runs.items()}
    (_, few), (_, plain) = runs["plain", 2][0], runs["plain", 3][0]
    more = plain["positions"] - few["positions"]
    each = {name: (seconds[name, 3] - seconds[name, 2]) / more for name in SOLVERS}
    table("4 players, 3 fingers, `berkeley`", "Time", "Each further position", "Peak memory")
    for name in SOLVERS:
        first, solution = runs[name, 3][0]
        assert all(solution[key] == plain[key] for key in ("positions", "teams", "selfish"))
        row(
            name,
            f"{seconds[name, 3]:.1f} s ({seconds['plain', 3] / seconds[name, 3]:.1f}x)",
            f"{1e6 * each[name]:.1f} µs ({each['plain'] / each[name]:.1f}x)",
            f"{first.megabytes:.0f} MB",
        )
    row("compiled, compiling included", f"{cold.seconds:.1f} s", "", f"{cold.megabytes:.0f} MB")
    print(f"\n{plain['positions']:,} positions, and {few['positions']:,} at two fingers.")


def four_fingers(folder):
    table("4 players, 4 fingers, `berkeley`", "Time", "Peak memory")
    whole, solution = fresh([*FOUR, "--whole"], folder, "large")
    (game := folder / "game.qf").write_text("players: 4\nrules: berkeley\n")
    again, hint = run([*FOUR, "--whole"]), run([*QF, "advise", game])
    assert json.loads(again.output) == solution and "solved exactly" in hint.output
    for name, each in [
        ("`--whole`, compiling included", whole),
        ("`--whole` again", again),
        ("`qf advise`", hint),
    ]:
        row(name, f"{each.seconds:.1f} s", f"{each.megabytes:.0f} MB")
    size = sum(path.stat().st_size for path in kept_tables())
    each = 1e6 * whole.seconds / solution["positions"]
    print(
        f"\n{solution['positions']:,} positions, {each:.1f} µs each, kept in {size / 1e6:.0f} MB."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        three_fingers(Path(name))
        if "--small" not in sys.argv:
            four_fingers(Path(name))
