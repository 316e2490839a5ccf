"""What the compiled searches make of some moves: first the selfish search, then the tree search."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qfcore.game.moves import Ask, Move
from qfcore.strategy.bots import kernels
from qfcore.strategy.positions import Array
from qfcore.strategy.situation import Situation

_MUCH_WORK, _LITTLE_WORK = 60_000_000, 20_000_000
_SMALL_TABLE = 5
"""Up to so many players the selfish search sees far, and gets most of the work."""
_DEEPEST, _TABLE, _TREE = 40, 2**19, 2**17
_ENDINGS = {
    "empty-hand": kernels.EMPTY_HAND,
    "lay-down": kernels.LAY_DOWN,
    "deduction": kernels.DEDUCTION,
}


class End(NamedTuple):
    """Who wins when all play for themselves, and in how many moves, counting this one."""

    winner: int
    moves: int


def selfish_ends(here: Situation, moves: Sequence[Move], work: int = 0) -> dict[Move, End]:
    """The moves that a search settles before it finds a win, or leaves just one, or must stop."""
    work = work or (_MUCH_WORK if len(here.players) <= _SMALL_TABLE else _LITTLE_WORK)
    root, scratch = _state(here), _scratch(work)
    states = np.zeros((2 * _DEEPEST + 2, len(root)), np.int64)
    frames, table = np.zeros((len(states), kernels.FRAME), np.int64), np.zeros(_TABLE, np.int64)
    ends: dict[Move, End] = {}
    for depth in range(1, _DEEPEST):
        for move in [move for move in moves if move not in ends]:
            kernels.play(root, _action(here, move), states[0], scratch)
            made = int(states[0, kernels.ASKED] == kernels.NOBODY)
            end = kernels.settle(states, frames, table, scratch, depth - made)
            if end < 0:
                return ends
            if end:
                ends[move] = End(end % 8, end // 8 - 1 + made)
        if len(ends) >= len(moves) - 1 or any(end.winner == here.chooser for end in ends.values()):
            break
    return ends


def strengths(
    here: Situation, moves: Sequence[Move], seed: object, work: int = 0
) -> dict[Move, float]:
    """The share of playouts that the speaker wins. One that nobody wins is shared by all."""
    work = work or (_LITTLE_WORK if len(here.players) <= _SMALL_TABLE else _MUCH_WORK)
    scratch, states = _scratch(work), np.tile(_state(here), (3, 1))
    scratch[kernels.RANDOM] = random.Random(str(seed)).getrandbits(62)
    tree = np.zeros((_TREE, kernels.NODE), np.int64)
    tree[0, kernels.FIRST], tree[0, kernels.CHILDREN] = 1, len(moves)
    first = tree[1 : 1 + len(moves)]
    first[:, kernels.ACTION] = [_action(here, move) for move in moves]
    first[:, kernels.CHOOSER] = here.chooser
    path, found = np.zeros(2 * _DEEPEST, np.int64), np.zeros(kernels.FRAME, np.int64)
    kernels.grow(states, tree, path, found, scratch)
    shares = first[:, kernels.SCORE] / first[:, kernels.VISITS].clip(1) / len(here.players)
    return dict(zip(moves, shares.tolist(), strict=True))


def _scratch(work: int) -> Array:
    scratch = np.zeros(kernels.SCRATCH, np.int64)
    scratch[kernels.WORK] = work
    return scratch


def _state(here: Situation) -> Array:
    rules, nobody = here.rules, kernels.NOBODY
    switches = [rules.hand, rules.asker_holds, rules.ask_again, _ENDINGS[rules.ending]]
    cells = np.roll(here.position.cells[:, :, 0], here.mover, axis=1).ravel().tolist()
    state = np.array(
        [len(here.players), *switches, here.mover, nobody, 0, nobody, *cells], np.int64
    )
    if here.question:
        kernels.play(state, here.question.suit * 8 + here.chooser, state, _scratch(0))
    return state


def _action(here: Situation, move: Move) -> int:
    if isinstance(move, Ask) and here.question:
        return int(bool(move.answer))
    seat = here.players.seat(move.asked) if isinstance(move, Ask) else here.mover
    return here.suits.index(str(move.suit)) * 8 + seat
