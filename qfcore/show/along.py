"""The states along a game, as its slider and its picture show them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from qfcore.base.errors import Deadline, Undecided
from qfcore.game.game import Game
from qfcore.judge.check import check
from qfcore.judge.state import NoState, State, state
from qfcore.variants.sketch import public_side


def states_along(
    game: Game, moves: Iterable[int], deadline: Deadline
) -> Iterator[tuple[int, State | str]]:
    """The state after each of these moves. A bad move ends them, with what is wrong with it."""
    played = public_side(game)
    for move in moves:
        try:
            shown = state(game, min(move, played.legal), timeout=deadline.remaining())
        except NoState as error:
            result = check(game.prefix(error.move), timeout=deadline.remaining())
            if result.verdict == "undecided":
                raise Undecided("the time ran out") from None
            # A win by deduction may have ended the game before, and then nobody loses.
            loser = f": {result.loser} loses" if result.loser else ""
            yield error.move, f"No deal fits{loser}."
            return
        if played.error and move > played.legal:
            yield played.legal + 1, f"Illegal: {played.error.cause}"
            return
        yield move, _with_every_suit(shown, game)


def _with_every_suit(shown: State, game: Game) -> State:
    """With a column too for each suit that is named later, so that the columns keep still."""
    in_all = len(shown.suits) + shown.unnamed_suits
    suits = list(game.suits[:in_all])
    later = len(suits) - len(shown.suits)
    if not later:
        return shown
    least, most = (
        [row + [each[end]] * later for row, each in zip(table, shown.unnamed, strict=True)]
        for end, table in enumerate((shown.min, shown.max))
    )
    unnamed = shown.unnamed if len(suits) < in_all else []
    return replace(shown, suits=suits, min=least, max=most, unnamed=unnamed)
