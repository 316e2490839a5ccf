"""One sweep on one core and on two. Every run ends by itself, after a second or more."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.harness import QF, row, run, table
from reductions.sweep import SweepTable

SWEEP = "natural --players 1000 --moves 1000000 --seeds 8"


def main():
    table("Sweep", "Median run, s", "One core, s", "Two cores, s", "Speed-up")
    with tempfile.TemporaryDirectory() as folder:
        seconds = {}
        for jobs in (1, 2):
            path = Path(folder) / f"{jobs}.csv"
            seconds[jobs] = run([*QF, "sweep", *SWEEP.split(), "--jobs", jobs, "-o", path]).seconds
            rows = SweepTable.read(path).rows
            assert {each["verdict"] for each in rows} <= {"consistent", "contradiction"}
    times = (
        median(each["seconds"] for each in rows),
        seconds[1],
        seconds[2],
        seconds[1] / seconds[2],
    )
    row(f"`{SWEEP}`", *(f"{each:.2f}" for each in times))


if __name__ == "__main__":
    main()
