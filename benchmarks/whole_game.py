"""The compiled solver against the plain one at three fingers, and the whole four-player game.

Each run is a fresh process with no stored table. "Compiling" starts with no machine code either.
`--small` leaves out the four-finger game.
"""

import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.harness import QF, row, run, table

FOUR = [*QF, "strategy", "--players", "4", "--rules", "berkeley", "--max-memory", "4000", "--json"]
# Without --whole, it is a high limit on positions that makes the plain solver try the whole game.
PLAIN = [*FOUR, "--hand", "3", "--max-positions", "100000000"]
COMPILED = [*FOUR, "--hand", "3", "--whole"]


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


def main(folder):
    table("4 players, 3 fingers, `berkeley`", "Time", "A position", "Peak memory", "Speed-up")
    runs = {"compiled, compiling included": [fresh(COMPILED, folder, "small")]}
    for _ in range(3):
        runs.setdefault("compiled", []).append(fresh(COMPILED, folder, "small"))
        runs.setdefault("plain", []).append(fresh(PLAIN, folder, "small"))
    seconds = {name: median(each.seconds for each, _ in own) for name, own in runs.items()}
    plain = runs["plain"][0][1]
    for name, ((first, solution), *_) in runs.items():
        assert all(solution[key] == plain[key] for key in ("positions", "teams", "selfish"))
        each = f"{1e6 * seconds[name] / solution['positions']:.1f} µs"
        ratio = f"{seconds['plain'] / seconds[name]:.1f}x"
        row(name, f"{seconds[name]:.1f} s", each, f"{first.megabytes:.0f} MB", ratio)
    if "--small" in sys.argv:
        return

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
        main(Path(name))
