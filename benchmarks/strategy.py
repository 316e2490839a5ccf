"""The three-player solution against the slow solver of the tests, and the wait for a hint.

Each solver runs in a fresh process, imports included, with no stored table.
"""

import os
import statistics
import subprocess
import sys
import time

import qfcore
from qfcore import strategy
from tests.qfcore.strategy.comparison import assert_same_values
from tests.qfcore.strategy.reference import Reference

RUNS = 3
OURS = ["-m", "qfcli", "strategy", "--players", "3"]
SLOW = [
    "-c",
    "from qfcore.rules import Rules\n"
    "from tests.qfcore.strategy.reference import Reference\n"
    "Reference(3, Rules())",
]


def cold(arguments):
    """Seconds and peak megabytes of one process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / (
        10**6 if sys.platform == "darwin" else 1000
    )


def waits(players, moves=30):
    """Seconds for the hint at each point of a game between bots."""
    adviser, referee, seconds = strategy.Adviser(), qfcore.Referee(players), []
    while not referee.over and len(referee.game.moves) < moves:
        start = time.perf_counter()
        adviser.advise(referee.game)
        seconds.append(time.perf_counter() - start)
        move = adviser.move(referee.game)
        if getattr(move, "answer", None) is None:
            referee.play(move)
        else:
            referee.answer(move.answer)
    return seconds


def main():
    runs = [(cold(OURS), cold(SLOW)) for _ in range(RUNS)]
    ours, slow = (statistics.median_low(column) for column in zip(*runs, strict=True))
    print(f"| 3 players, 4 fingers (median of {RUNS}) | Seconds | Peak MB | Ratio |")
    print("|---|---|---|---|")
    for name, (seconds, megabytes) in [("`qf strategy`", ours), ("sets of deals", slow)]:
        print(f"| {name} | {seconds:.2f} | {megabytes:.0f} | {seconds / ours[0]:.1f}x |")

    print("\n| Hints | First (ms) | Later, median (ms) | Later, slowest (ms) |\n|---|---|---|---|")
    for players in (3, 4, 6):
        first, *later = (1000 * seconds for seconds in waits(players))
        median = statistics.median(later)
        print(f"| {players} players | {first:.0f} | {median:.0f} | {max(later):.0f} |")

    solution = strategy.solve(qfcore.Game(3))
    assert_same_values(solution, Reference(3, qfcore.Rules()))
    print(f"\nThe two solvers agree on all {solution.positions:,} positions.")


if __name__ == "__main__":
    main()
