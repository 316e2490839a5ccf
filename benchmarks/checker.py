"""`qf check` on named games, as whole processes beside three max-flow libraries."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import denial_games
from benchmarks.flow_peers import PEERS
from benchmarks.harness import QF, row, side_by_side, table

PEER = [sys.executable, Path(__file__).with_name("flow_peers.py")]
PEER_LIMIT = 45


def make(folder, size, count, contradiction_at=None, wide=False):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    path = Path(folder, f"{size}-{count}-{contradiction_at}-{wide}.qf")
    command = [sys.executable, "-m", __spec__.name, path, size, count, contradiction_at or 0]
    subprocess.run([*map(str, command), str(int(wide))], check=True)
    return path


def write_game(path, size, count, contradiction_at, wide):
    denials = denial_games.true_denials(size, count, seed=1)
    if contradiction_at:
        spoil = denial_games.with_three_shut_out if wide else denial_games.with_contradiction
        denials = spoil(denials, size, contradiction_at, seed=1)
    denial_games.write(path, size, denials)


def against_peers(folder):
    table("Players", "Denials", "qf check", *PEERS, "Read and split")
    for size, count in [(1000, 990_000), (1000, 50_000), (4000, 100_000)]:
        path = make(folder, size, count)
        others = ([*PEER, peer, path] for peer in [*PEERS, "split"])
        mine, *peers, floor = side_by_side([*QF, "check", path], *others, limit=PEER_LIMIT)
        assert all(run.output.startswith("Consistent") for run in (mine, *peers) if run.finished)
        assert mine.finished
        cells = (
            f"{'over ' * (not run.finished)}{run.seconds:.2f} s ({run.seconds / mine.seconds:.1f}x)"
            for run in peers
        )
        reading = f"{floor.seconds:.2f} s (ours: {mine.seconds / floor.seconds:.1f}x)"
        row(f"{size:,}", f"{count:,}", f"{mine.seconds:.2f} s", *cells, reading)


def contradictions(folder):
    table("4,000 players, 100,000 denials", "qf check", "Against consistent", "Moves cited")
    paths = [make(folder, 4000, 100_000, at) for at in (None, 100_000, 50_000)]
    paths += [make(folder, 4000, 100_000, at, wide=True) for at in (100_000, 50_000)]
    base, *failing = side_by_side(*([*QF, "check", path] for path in paths))
    assert base.output.startswith("Consistent")
    row("consistent", f"{base.seconds:.2f} s", "1.0x", "")
    for result in failing:
        move, cited = re.search(r"at move (\d+).*rests on ([\d,]+)", result.output, re.S).groups()
        ratio = f"{result.seconds / base.seconds:.1f}x"
        row(f"contradiction at move {int(move):,}", f"{result.seconds:.2f} s", ratio, cited)


def scaling(folder):
    table("Players", "Denials", "qf check", "Against a tenth", "Peak memory")
    sizes = [(10_000, 100_000), (100_000, 1_000_000)]
    runs = side_by_side(*([*QF, "check", make(folder, *size)] for size in sizes), rounds=7)
    for (size, count), result in zip(sizes, runs, strict=True):
        assert result.output.startswith("Consistent")
        ratio, memory = f"{result.seconds / runs[0].seconds:.1f}x", f"{result.megabytes:.0f} MB"
        row(f"{size:,}", f"{count:,}", f"{result.seconds:.2f} s", ratio, memory)


if __name__ == "__main__":
    if sys.argv[1:]:
        write_game(sys.argv[1], *map(int, sys.argv[2:]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            against_peers(folder)
            contradictions(folder)
            scaling(folder)
