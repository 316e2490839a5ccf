"""Theorem 9 defines who speaks, what she may say and who has won. The referee must agree."""

import json
import os
import subprocess
from itertools import product
from pathlib import Path

import pytest

from qfcore import Referee, Rules
from qfcore.base.errors import IllegalMove
from qfcore.game.moves import LAY, NO, OPEN, YES
from tests.proofs.lean.rows import game_of

PROGRAM = Path(__file__).parents[3] / "proofs/lean/.lake/build/bin/play-teams"
GAMES = int(os.environ.get("QF_LEAN_GAMES", "400")) // 400 or 1


def positions():
    if not PROGRAM.exists():
        pytest.skip("the Lean proofs are not built; run ./dev prove")
    command = [PROGRAM, str(GAMES)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return map(json.loads, output.splitlines())


def moves_of(rows):
    return game_of([[4, 2, 0, 0, 1, 0, 0, 0, 0], *rows]).moves


def choices(referee, rows):
    """All that the referee allows next, each row after its speaker."""
    if referee.over:
        return
    if rows and rows[-1][0] == OPEN:
        _, asker, asked, suit = rows[-1]
        yield from ([asked, YES if yes else NO, asker, asked, suit] for yes in referee.answers())
        return
    seats = range(len(referee.players))
    questions = ([OPEN, a, b, suit] for a, b, suit in product(seats, repeat=3) if a != b)
    for row in (*questions, *([LAY, *rest] for rest in product(seats, repeat=2))):
        try:
            outcome = referee.play(moves_of([row])[0])
        except IllegalMove:
            continue
        referee.undo()
        if outcome.consistent:
            yield [row[1], *row]


def test_the_choices_and_the_winner_are_the_referees():
    wins = set()
    for seats, hand, ending, rows, winners, allowed in positions():
        referee = Referee([f"p{seat}" for seat in range(seats)], Rules(hand=hand, ending=ending))
        for move in moves_of(rows):
            assert referee.play(move).consistent, rows
        assert referee.outcome.winner == (f"p{winners[0]}" if winners else None), rows
        assert sorted(allowed) == sorted(choices(referee, rows)), rows
        if winners:
            wins.add((ending, rows[-1][0]))
    assert wins == {("empty-hand", YES), ("empty-hand", LAY), ("lay-down", LAY)}
