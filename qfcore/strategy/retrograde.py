"""Who wins, worked out backwards from the endings: round k settles the wins in k moves.

Retrograde analysis: with E choices, and R moves in the longest win, it takes O(E R) steps.
A team is a bit mask of seats, counted from the mover like everything else about a position.
"""

from __future__ import annotations

from itertools import count
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from qfcore.base.errors import Deadline
from qfcore.strategy.graph import ROOT, WON, Graph
from qfcore.strategy.positions import Array

NO_WIN = 30_000
"""In place of a number of moves, and larger than any."""
ENDLESS = 0
"""The liking for endless play. One's own win is liked more, and another's less."""

TieRule = Literal["delay", "next", "previous"]
TIE_RULES = {
    "delay": "delays the end, then favours whoever sits soonest after her",
    "next": "favours whoever sits soonest after her, then delays the end",
    "previous": "favours whoever sits closest before her, then delays the end",
}
"""What a player does who is left with nothing but others' wins."""

_BASE = 2**15
Number = TypeVar("Number", int, Array)


class Census(NamedTuple):
    """Counts over a whole game in which all play for themselves."""

    endless_positions: int
    kingmaker_positions: int
    kingmaker_questions: int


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


def selfish_likings(graph: Graph, tie_rule: TieRule, deadline: Deadline) -> Array:
    """By node and seat, how that player likes the end that comes when all play for themselves.

    A position is settled once its mover can reach a win of her own, or has nothing left but
    others' wins. What is never settled is endless play, which no player can better on her own.
    """
    seats = graph.seats
    likings = np.full((graph.size, seats), ENDLESS, dtype=np.int64)
    likings[WON] = likings_of(np.array([0]), np.array([0]), seats, tie_rule)
    unsettled = np.arange(ROOT, graph.size)
    while len(unsettled):
        deadline.check()
        best = graph.per_position(np.maximum, choice_likings(graph, likings))
        settled = best != ENDLESS
        if not settled.any():
            break
        winner, moves = end_of(best[settled])
        likings[unsettled[settled]] = likings_of(winner, moves + 1, seats, tie_rule)
        unsettled, graph = unsettled[~settled], graph.choices_of(~settled)
    return likings


def answer_likings(graph: Graph, likings: Array) -> tuple[Array, Array]:
    """How the player asked likes the first and the second outcome of each choice."""
    by_outcome = graph.per_outcome(likings).ravel()
    first, second = (ends * graph.seats + graph.target for ends in (graph.first, graph.second))
    return by_outcome.take(first), by_outcome.take(second)


def choice_likings(graph: Graph, likings: Array) -> Array:
    """How the mover likes each choice, given that the player asked answers as suits herself."""
    first, second = answer_likings(graph, likings)
    by_outcome: Array = likings.take(-np.arange(graph.seats), axis=1).ravel()
    return by_outcome.take(np.where(first >= second, graph.first, graph.second))


def likings_of(winner: Array, moves: Array, seats: int, tie_rule: TieRule) -> Array:
    """A rank in the high digits, and in the two low ones the end that it is a rank of."""
    seats_after, moves = (winner[:, None] - np.arange(seats)) % seats, moves[:, None]
    consolation = {
        "delay": moves * _BASE - seats_after,
        "next": (seats - seats_after) * _BASE + moves,
        "previous": seats_after * _BASE + moves,
    }[tie_rule]
    rank = np.where(seats_after == 0, _BASE - moves, consolation - _BASE**2)
    return np.asarray((rank * _BASE + moves) * _BASE + seats_after)


def end_of(liking: Number) -> tuple[Number, Number]:
    """The winner, counted from the player with this liking, and the moves until she wins."""
    return liking % _BASE, liking // _BASE % _BASE
