"""Which of a game's moves a question is about. By default, those that `check` judges."""

from __future__ import annotations

from qfcore.checker import check
from qfcore.errors import Deadline, InputError, Undecided
from qfcore.game import Game
from qfcore.table import replay


def legal_prefix(game: Game, at: int | None, deadline: Deadline) -> Game:
    """The game after move `at`. Raises if there is no such move, or an illegal one before."""
    if at is not None and (type(at) is not int):
        raise InputError(f"a move number is a whole number, not {at!r}")
    prefix = until_won(game, deadline) if at is None else game.prefix(at)
    played = replay(prefix)
    if played.error is None:
        return prefix
    if at is not None:
        raise played.error
    # This raises the error too, unless a contradiction ended the game before it.
    if check(prefix, timeout=deadline.remaining(), locate=False).verdict == "undecided":
        raise Undecided("the time limit ran out")
    return prefix.prefix(played.legal)


def until_won(game: Game, deadline: Deadline) -> Game:
    """The game without the moves after a win by deduction, which players often miss."""
    if game.rules.ending != "deduction":
        return game
    result = check(game, timeout=deadline.remaining())
    if result.timed_out and result.verdict != "contradiction":
        raise Undecided("the time limit ran out")
    return game.prefix(result.won_at or len(game.record))
