"""`qf solve --via face-down-game` on published instances, as whole processes.

python -m benchmarks.public_files FOLDER [SECONDS]

FOLDER has sat/*.cnf (SATLIB), xc/langford_*, col/*.col (DIMACS) and 3part/binpack5.txt
(OR-Library). The direct solver of each problem gives the second opinion.
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

import reductions
from benchmarks.harness import QF, row, run, table

CHROMATIC_NUMBERS = {"myciel3": 4, "myciel4": 5, "queen5_5": 5}


def answer(problem, path, flags, limit):
    result = run([*QF, "solve", problem, path, *flags, "--json", "--timeout", limit], 2 * limit)
    found = json.loads(result.output or '{"answer": "killed"}')
    return found.get("answer", "refused"), result


def measure(label, problem, path, *flags, via="face-down-game", limit):
    found, result = answer(problem, path, [*flags, "--via", via], limit)
    direct, _ = answer(problem, path, flags, limit)
    assert {found, direct} != {"yes", "no"}, label
    row(label, via, found, direct, f"{result.seconds:.1f} s", f"{result.megabytes:.0f} MB")


def shuffled_items(path, instance, folder):
    """The file's own order is a solution, so it is shuffled."""
    problem = reductions.PROBLEMS["3-partition"]
    sizes = list(problem.read(path, instance=instance).sizes)
    Random(1).shuffle(sizes)
    problem.write(reductions.ThreePartition(sizes), Path(folder, instance))
    return Path(folder, instance)


if __name__ == "__main__":
    folder, limit = Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 30
    table("Instance", "Through", "Answer", "Direct solver", "Time", "Peak memory")
    for path in sorted(folder.glob("sat/*.cnf")):
        measure(path.stem, "sat", path, limit=limit)
    for path in sorted(folder.glob("xc/langford_*")):
        measure(path.stem, "x3c", path, limit=limit)
    for name, needed in CHROMATIC_NUMBERS.items():
        for colors in (needed, needed - 1):
            label, path = f"{name}, {colors} colours", folder / "col" / f"{name}.col"
            measure(label, "coloring", path, "--colors", colors, limit=limit)
    with tempfile.TemporaryDirectory() as scratch:
        path = shuffled_items(folder / "3part" / "binpack5.txt", "t60_00", scratch)
        for via in ("face-down-game", "lying-game"):
            measure("binpack5 t60_00", "3-partition", path, via=via, limit=limit)
