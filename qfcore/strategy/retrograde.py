"""Who wins, worked out backwards from the endings: round k settles the wins in k moves.

A team is a bit mask of seats, counted from the mover like everything else about a position.
"""

from __future__ import annotations

from itertools import count
from typing import TypeVar

import numpy as np

from qfcore.errors import Deadline
from qfcore.strategy.graph import ROOT, WON, Graph
from qfcore.strategy.positions import Array

NO_WIN = 30_000
"""In place of a number of moves, and larger than any."""
ENDLESS = 0
"""The liking for endless play. One's own win is liked more, and another's less."""

_FAR = 2**20
Number = TypeVar("Number", int, Array)


def team_seen_from(team: Number, seat: int, seats: int) -> Number:
    return (team >> seat | team << seats - seat) & (1 << seats) - 1


def team_wins(graph: Graph, deadline: Deadline) -> Array:
    """By node and team, the moves within which the team forces a win, or `NO_WIN`."""
    seats, teams = graph.seats, np.arange(2**graph.seats)
    views = [team_seen_from(teams, seat, seats) for seat in range(seats)]
    # All teams are solved at once, a bit each.
    teams_with = _packed(np.array([view & 1 for view in views], dtype=bool))
    answers_for = teams_with[graph.target]
    moves = np.full((graph.size, len(teams)), NO_WIN, dtype=np.int16)
    moves[WON, teams & 1 == 1] = 0
    won = np.zeros((graph.size, seats, teams_with.shape[1]), dtype=np.uint64)
    won[WON] = teams_with
    by_outcome = won.reshape(graph.size * seats, -1)
    for length in count(1):
        deadline.check()
        first, second = by_outcome.take(graph.first, 0), by_outcome.take(graph.second, 0)
        by_choice = (first | second) & answers_for
        first &= second
        by_choice |= first
        now = graph.per_position(np.bitwise_or, by_choice) & teams_with[0]
        now |= graph.per_position(np.bitwise_and, by_choice)
        (changed,) = np.nonzero((now != won[ROOT:, 0]).any(axis=1))
        if not len(changed):
            break
        wins = np.unpackbits(now[changed].view(np.uint8), axis=1, count=len(teams)).view(bool)
        changed += ROOT
        moves[changed] = np.where(wins, np.minimum(moves[changed], length), np.int16(NO_WIN))
        for seat, view in enumerate(views):
            won[changed, seat] = _packed(wins[:, view])
    return moves


def _packed(bits: Array) -> Array:
    words = np.zeros((len(bits), 8 * -(-bits.shape[1] // 64)), dtype=np.uint8)
    packed = np.packbits(bits, axis=1)
    words[:, : packed.shape[1]] = packed
    return words.view(np.uint64)


def selfish_likings(graph: Graph, deadline: Deadline) -> Array:
    """By node and seat, how that player likes the end that comes when all play for themselves.

    She takes her quickest win; failing that, endless play. The tie rule: left with only others'
    wins, she takes the slowest, and of those the one whose winner sits soonest after her.
    """
    seats = graph.seats
    likings = np.full((graph.size, seats), ENDLESS, dtype=np.int32)
    likings[WON] = _likings(np.array([0]), np.array([0]), seats)
    while True:
        deadline.check()
        best = graph.per_position(np.maximum, choice_likings(graph, likings))
        (settled,) = np.nonzero((best != ENDLESS) & (likings[ROOT:, 0] == ENDLESS))
        if not len(settled):
            return likings
        winner, moves = end_of(best[settled], seats)
        likings[ROOT + settled] = _likings(winner, moves + 1, seats)


def choice_likings(graph: Graph, likings: Array) -> Array:
    """How the mover likes each choice, given that the player asked answers as suits herself."""
    by_outcome = graph.per_outcome(likings)
    first, second = by_outcome[graph.first, graph.target], by_outcome[graph.second, graph.target]
    answered = np.where(first >= second, graph.first, graph.second)
    return np.asarray(by_outcome[:, 0].take(answered))


def _likings(winner: Array, moves: Array, seats: int) -> Array:
    seats_after = (winner[:, None] - np.arange(seats)) % seats
    delay = moves[:, None] * seats - seats_after
    return np.where(seats_after == 0, _FAR - delay, delay - _FAR)


def end_of(liking: Number, seats: int) -> tuple[Number, Number]:
    """The winner, counted from the player with this liking, and the moves until she wins."""
    delay = _FAR - abs(liking)
    return -delay % seats, -(-delay // seats)
