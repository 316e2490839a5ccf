"""The verdict on face-down and lying games, beside CP-SAT and CaDiCaL.

Each side starts from the parsed game, with its imports done. CaDiCaL's time leaves out writing the
CNF. Name workloads to run only those.
"""

import sys
from random import Random

import qfcore
import reductions
from benchmarks.harness import row, table, timed
from benchmarks.hidden_peers import cadical, cnf_of, cp_sat

LIMIT = 30
SEEDS = range(1, 7)


def formula(seed):
    """Random 3-SAT at the threshold: 20 variables, 91 clauses."""
    random = Random(seed)
    picks = (random.sample(range(1, 21), 3) for _ in range(91))
    return reductions.Formula(20, [[v * random.choice((1, -1)) for v in pick] for pick in picks])


def twelve_items(seed):
    """Sizes between a quarter and a half of 100 that sum to 400. Odd seeds plant a partition."""
    random = Random(seed)
    groups, each = (4, 3) if seed % 2 else (1, 12)
    sizes = []
    while len(sizes) < 12:
        group = [random.randint(26, 49) for _ in range(each)]
        sizes += group if sum(group) * groups == 400 else []
    random.shuffle(sizes)
    return reductions.ThreePartition(sizes)


WORKLOADS = {
    "sat-face-down": (formula, "sat", "face-down-game"),
    "sat-lies": (formula, "sat", "lying-game"),
    "3-partition-lies": (twelve_items, "3-partition", "lying-game"),
}


def measure(game):
    cnf = cnf_of(game)
    mine, verdict = timed(lambda: qfcore.check(game, locate=False).verdict, repeats=3)
    peers = [timed(lambda: cp_sat(game, LIMIT)), timed(lambda: cadical(cnf, LIMIT))]
    assert all(answer in (verdict, "undecided") for _, answer in peers)
    located = ""
    if verdict == "contradiction":
        seconds, result = timed(lambda: qfcore.check(game, timeout=LIMIT))
        located = f"{'over ' * (result.move is None)}{seconds:.2f} s"
    return verdict, mine, peers, located


def against(mine, seconds, answer=None):
    return f"{'over ' * (answer == 'undecided')}{seconds:.2f} s ({seconds / mine:.1f}x)"


if __name__ == "__main__":
    cp_sat(qfcore.Game(2))
    for name in sys.argv[1:] or WORKLOADS:
        make, source, target = WORKLOADS[name]
        table(name, "Moves", "Verdict", "Ours", "CP-SAT", "CaDiCaL", "Ours, with first bad move")
        totals = [0, 0, 0]
        for seed in SEEDS:
            game = reductions.find(source, target).image(make(seed))
            verdict, mine, peers, located = measure(game)
            times = [f"{mine:.2f} s", *(against(mine, *peer) for peer in peers)]
            row(f"seed {seed}", f"{len(game.moves):,}", verdict, *times, located)
            totals = [a + b for a, b in zip(totals, [mine, peers[0][0], peers[1][0]], strict=True)]
        row("total", "", "", f"{totals[0]:.2f} s", *(against(totals[0], t) for t in totals[1:]), "")
