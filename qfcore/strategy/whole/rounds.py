"""The compiled twin of `retrograde`: one round over one block of positions, in O(its edges).

Position i of a block has the edges from `starts[i]` on, each `node << shift | label`. A round reads
what the last one left in `old`, and writes to `new`, which is the block's own part. `fresh` has a
bit for each node that the last round changed, and only a position that leads to one can change now.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from qfcore.strategy.compiling import inner, step
from qfcore.strategy.positions import Array

_signed: Any = np.int64
_unsigned: Any = np.uint64
"""An index of this type needs no test for counting from the end."""
_BITS = np.array([number.bit_count() for number in range(2**16)], dtype=np.int8)


@step
def _has_news(edges: Array, start: int, stop: int, shift: int, fresh: Array) -> bool:
    """The bits fit the processor's cache, so this is far quicker than reading the values."""
    news = 0
    for place in range(_unsigned(start), _unsigned(stop)):
        node = _unsigned(edges[place] >> shift)
        news |= _signed(fresh[node >> _unsigned(3)] >> (node & _unsigned(7)))
    return news & 1 == 1


@inner
def team_round(
    starts: Array,
    edges: Array,
    shift: int,
    fresh: Array,
    old: Array,
    new: Array,
    turned: Array,
    teams_with: Array,
    moves: Array,
    length: int,
) -> None:
    """A node's value has a bit for each team that forces a win.

    By label, `turned` counts each half of a value from the mover, and `teams_with` has the teams
    of the player asked. `moves` gets each new win's length, negative for a team without the mover.
    """
    teams = 2 * moves.shape[1]
    for index in range(len(new)):
        before = _signed(new[index])
        if 2 * (_BITS[before & 0xFFFF] + _BITS[before >> 16]) == teams:
            continue
        if not _has_news(edges, starts[index], starts[index + 1], shift, fresh):
            continue
        some, every, held, waiting = 0, -1, 0, 0
        for place in range(_unsigned(starts[index]), _unsigned(starts[index + 1])):
            label = _unsigned(edges[place] & (1 << shift) - 1)
            seen = old[_unsigned(edges[place] >> shift)]
            value = _signed(turned[0, seen & 0xFFFF, label] | turned[1, seen >> 16, label])
            other = held if waiting else value
            choice = (value | other) & teams_with[label] | value & other
            held, waiting = value, _signed(label) & 1
            some |= 0 if waiting else choice
            every &= -1 if waiting else choice
        now = some & teams_with[0] | every
        if now != before:
            new[index] = now
            for team in range(1, teams, 2):
                if (now & ~before) >> team & 1:
                    moves[index, team // 2] = length
                if (now & ~before) >> (teams - 1 - team) & 1:
                    moves[index, team // 2] = -length


@inner
def selfish_round(
    starts: Array, edges: Array, shift: int, fresh: Array, old: Array, new: Array, likings: Array
) -> None:
    """A node's value is its end, or 0 while it is unsettled.

    By end and label, `likings` has how the player asked likes it and how the mover does. The
    mover's has in its low 16 bits the end that her position then has.
    """
    for index in range(len(new)):
        if new[index] or not _has_news(edges, starts[index], starts[index + 1], shift, fresh):
            continue
        best, held, held_by_asked = -(1 << 62), 0, -(1 << 62)
        for place in range(_unsigned(starts[index]), _unsigned(starts[index + 1])):
            label = _unsigned(edges[place] & (1 << shift) - 1)
            end = old[_unsigned(edges[place] >> shift)]
            by_asked, by_mover = likings[end, label, 0], likings[end, label, 1]
            held = held if held_by_asked >= by_asked else by_mover
            held_by_asked = by_asked if _signed(label) & 1 else -(1 << 62)
            best = max(best, -(1 << 62) if _signed(label) & 1 else held)
        if best:
            new[index] = best & 0xFFFF


@inner
def count_kingmakers(
    starts: Array, edges: Array, shift: int, likings: Array, seats: int, ends: Array
) -> tuple[int, int]:
    """The positions, and the questions, at which a player who must lose picks the winner."""
    positions = questions = 0
    for index in range(len(starts) - 1):
        lost, winners, waiting, held, held_by_asked = True, 0, 0, 0, 0
        for place in range(_unsigned(starts[index]), _unsigned(starts[index + 1])):
            label = _unsigned(edges[place] & (1 << shift) - 1)
            end = ends[edges[place] >> shift]
            by_asked, by_mover = likings[end, label, 0], likings[end, label, 1]
            if waiting:
                if max(by_asked, held_by_asked) < 0:
                    questions += ((by_mover & 0xFFFF) - (held & 0xFFFF)) % seats != 0
                by_mover = held if held_by_asked >= by_asked else by_mover
            waiting, held, held_by_asked = _signed(label) & 1, by_mover, by_asked
            if not waiting:
                lost &= by_mover < 0
                if lost:
                    winners |= 1 << (by_mover & 0xFFFF) % seats
        positions += lost and winners & winners - 1 != 0
    return positions, questions
