"""Which of a game's moves a question is about. By default, those that `check` judges."""

from __future__ import annotations

from qfcore.base.errors import NEVER, Deadline, InputError, Undecided
from qfcore.game.game import Game
from qfcore.game.legality import replay
from qfcore.judge.check import check


def legal_prefix(game: Game, at: int | None, deadline: Deadline) -> Game:
    """The game after move `at`. Raises if there is no such move, or an illegal one before."""
    if at is None:
        return judged_part(game, deadline)
    if type(at) is not int:
        raise InputError(f"a move number is a whole number, not {at!r}")
    prefix = game.prefix(at)
    if error := replay(prefix).error:
        raise error
    return prefix


def judged_part(game: Game, deadline: Deadline = NEVER) -> Game:
    """The moves that `check` judges: its verdict is whether one deal fits them all.

    A game is solved here only under `ending: deduction`, or if it has an illegal move.
    """
    return until_illegal(until_won(game, deadline), deadline)


def until_illegal(game: Game, deadline: Deadline = NEVER) -> Game:
    """The game before its first illegal move. Raises `IllegalMove` unless it was over by then."""
    played = replay(game)
    if played.error is None:
        return game
    if check(game, timeout=deadline.remaining(), locate=False).verdict == "undecided":
        raise Undecided("the time limit ran out")
    return game.prefix(played.legal)


def until_won(game: Game, deadline: Deadline = NEVER) -> Game:
    """The game without the moves after a win by deduction, which players often miss."""
    if game.rules.ending != "deduction":
        return game
    result = check(game, timeout=deadline.remaining())
    if result.timed_out and result.verdict != "contradiction":
        raise Undecided("the time limit ran out")
    return game.prefix(result.won_at or len(game.record))
