"""`qf check` on named games, as whole processes beside three max-flow libraries."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import denial_games
from benchmarks.flow_peers import PEERS
from benchmarks.harness import QF, median_run, row, table

PEER = [sys.executable, Path(__file__).with_name("flow_peers.py")]
PEER_LIMIT = 45


def ours(path, verdict="Consistent"):
    result = median_run([*QF, "check", path])
    assert result.output.startswith(verdict), result.output[:200]
    return result


def make(folder, size, count, contradiction_at=None):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    path = Path(folder, f"{size}-{count}-{contradiction_at}.qf")
    command = [sys.executable, "-m", __spec__.name, path, size, count, contradiction_at or 0]
    subprocess.run(list(map(str, command)), check=True)
    return path


def write_game(path, size, count, contradiction_at):
    denials = denial_games.true_denials(size, count, seed=1)
    if contradiction_at:
        denials = denial_games.with_contradiction(denials, size, contradiction_at, seed=1)
    denial_games.write(path, size, denials)


def against_peers(folder):
    table("Players", "Denials", "qf check", *PEERS, "Read and split")
    for size, count in [(1000, 990_000), (1000, 50_000), (4000, 100_000)]:
        path = make(folder, size, count)
        mine, cells = ours(path).seconds, []
        for peer in PEERS:
            theirs = median_run([*PEER, peer, path], limit=PEER_LIMIT)
            assert not theirs.finished or theirs.output.startswith("Consistent")
            over = "" if theirs.finished else "over "
            cells.append(f"{over}{theirs.seconds:.2f} s ({theirs.seconds / mine:.1f}x)")
        floor = median_run([*PEER, "split", path]).seconds
        reading = f"{floor:.2f} s (ours: {mine / floor:.1f}x)"
        row(f"{size:,}", f"{count:,}", f"{mine:.2f} s", *cells, reading)


def contradictions(folder):
    table("4,000 players, 100,000 denials", "qf check", "Against consistent", "Moves cited")
    base = ours(make(folder, 4000, 100_000)).seconds
    row("consistent", f"{base:.2f} s", "1.0x", "")
    for at in (100_000, 50_000):
        result = ours(make(folder, 4000, 100_000, at), "Contradiction")
        move, cited = re.search(r"at move (\d+).*rests on ([\d,]+)", result.output, re.S).groups()
        ratio = f"{result.seconds / base:.1f}x"
        row(f"contradiction at move {int(move):,}", f"{result.seconds:.2f} s", ratio, cited)


def scaling(folder):
    table("Players", "Denials", "qf check", "Against a tenth", "Peak memory")
    sizes = [(10_000, 100_000), (100_000, 1_000_000)]
    runs = [ours(make(folder, size, count)) for size, count in sizes]
    for (size, count), result in zip(sizes, runs, strict=True):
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
