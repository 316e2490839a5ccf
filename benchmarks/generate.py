"""Generating a million moves, beside checking them. Both are whole processes."""

import tempfile
from pathlib import Path

from benchmarks.harness import QF, row, side_by_side, table

GAMES = [
    "natural --players 5 --moves 1000000",
    "natural --players 1000 --moves 1000000",
    "natural --players 100000 --moves 1000000",
    "natural --players 1000 --moves 1000000 --luck 0",
    "near-miss --players 1400 --moves 1000000",
    "planted-x3c --elements 720 --ratio 0.4",
]


def main():
    table("Game", "Moves", "Generate, s", "MB", "Check, s", "Generate / check")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.qf"
        for game in GAMES:
            generate = [*QF, "generate", *game.split(), "-o", path]
            made, checked = side_by_side(generate, [*QF, "check", path], rounds=3)
            assert made.finished and checked.finished, game
            moves = made.output.split(", ")[2].split()[0]
            times = f"{made.seconds:.2f}", f"{made.megabytes:.0f}", f"{checked.seconds:.2f}"
            row(f"`{game}`", moves, *times, f"{made.seconds / checked.seconds:.1f}")


if __name__ == "__main__":
    main()
