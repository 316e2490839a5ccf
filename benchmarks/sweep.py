"""One sweep on one core and on two. Every run ends by itself, after a second or more."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.harness import QF, row, run, table
from reductions.sweep import SweepTable

SWEEP = "natural --players 1000 --moves 1000000 --seeds 8"
ROUNDS = 5


def sweep(jobs):
    """The seconds of a whole sweep, and of its median run."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        seconds = run([*QF, "sweep", *SWEEP.split(), "--jobs", jobs, "-o", path]).seconds
        rows = SweepTable.read(path).rows
    assert {each["verdict"] for each in rows} == {"consistent"}
    return seconds, median(each["seconds"] for each in rows)


def main():
    table("Sweep", "Median run, s", "One core, s", "Two cores, s", "Speed-up")
    rounds = [(*sweep(1), *sweep(2)) for _ in range(ROUNDS)]
    one, each_run, two, _ = map(median, zip(*rounds, strict=True))
    row(f"`{SWEEP}`", *(f"{each:.2f}" for each in (each_run, one, two, one / two)))


if __name__ == "__main__":
    main()
