"""The three-player solution against the slow solver of the tests, and the wait for a hint.

Each solver runs in a fresh process, imports included, with no stored table. Four players are in
`benchmarks.whole_game`.
"""

import statistics
import sys
import time

import qfcore
from benchmarks.harness import QF, row, side_by_side, table
from qfcore import strategy
from tests.qfcore.strategy.comparison import assert_same_values
from tests.qfcore.strategy.reference import Reference

OURS = [*QF, "strategy", "--players", "3"]
SLOW = [
    sys.executable,
    "-c",
    "from qfcore.game.rules import Rules\n"
    "from tests.qfcore.strategy.reference import Reference\n"
    "Reference(3, Rules())",
]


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
    table("3 players, 4 fingers", "Time", "Peak memory", "Ratio")
    ours, slow = side_by_side(OURS, SLOW, rounds=3)
    assert ours.finished and slow.finished
    for name, run in [("`qf strategy`", ours), ("sets of deals", slow)]:
        ratio = f"{run.seconds / ours.seconds:.1f}x"
        row(name, f"{run.seconds:.2f} s", f"{run.megabytes:.0f} MB", ratio)

    table("Hints", "First", "Later, median", "Later, slowest")
    for players in (3, 4, 6):
        first, *later = (1000 * seconds for seconds in waits(players))
        times = first, statistics.median(later), max(later)
        row(f"{players} players", *(f"{each:.0f} ms" for each in times))

    solution = strategy.solve(qfcore.Game(3))
    assert_same_values(solution, Reference(3, qfcore.Rules()))
    print(f"\nThe two solvers agree on all {solution.positions:,} positions.")


if __name__ == "__main__":
    main()
