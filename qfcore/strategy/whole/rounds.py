"""The compiled twin of `retrograde`: one round over one block of positions, in O(its edges).

Position i of a block has the edges from `starts[i]` on, each `node << shift | label`. A round reads
what the last one left in `old`, and writes to `new`, which is the block's own part.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from qfcore.strategy.compiling import inner
from qfcore.strategy.positions import Array

_signed: Any = np.int64


@inner
def team_round(
    starts: Array,
    edges: Array,
    shift: int,
    turned: Array,
    teams_with: Array,
    old: Array,
    new: Array,
    moves: Array,
    length: int,
) -> int:
    """A node's value has a bit for each team that forces a win. Counts the nodes that gain one.

    By label, `turned` counts each half of a value from the mover, and `teams_with` has the teams
    of the player asked. `moves` gets each new win's length, negative for a team without the mover.
    """
    teams, changed = 2 * moves.shape[1], 0
    for index in range(len(new)):
        before, decided = _signed(new[index]), 0
        for team in range(teams):
            decided += before >> team & 1
        if 2 * decided == teams:
            continue
        some, every, held, waiting = 0, -1, 0, 0
        for place in range(starts[index], starts[index + 1]):
            label = edges[place] & (1 << shift) - 1
            seen = old[edges[place] >> shift]
            value = _signed(turned[0, seen & 0xFFFF, label] | turned[1, seen >> 16, label])
            other = held if waiting else value
            choice = (value | other) & teams_with[label] | value & other
            held, waiting = value, label & 1
            some |= 0 if waiting else choice
            every &= -1 if waiting else choice
        now = some & teams_with[0] | every
        if now != before:
            new[index] = now
            changed += 1
            for team in range(1, teams, 2):
                if (now & ~before) >> team & 1:
                    moves[index, team // 2] = length
                if (now & ~before) >> (teams - 1 - team) & 1:
                    moves[index, team // 2] = -length
    return changed


@inner
def selfish_round(
    starts: Array, edges: Array, shift: int, likings: Array, old: Array, new: Array
) -> int:
    """A node's value is its end, or 0 while it is unsettled. Counts the nodes that it settles.

    By end and label, `likings` has how the player asked likes it and how the mover does. The
    mover's has in its low 16 bits the end that her position then has.
    """
    changed = 0
    for index in range(len(new)):
        if new[index]:
            continue
        best, held, held_by_asked = -(1 << 62), 0, -(1 << 62)
        for place in range(starts[index], starts[index + 1]):
            label = edges[place] & (1 << shift) - 1
            end = old[edges[place] >> shift]
            by_asked, by_mover = likings[end, label, 0], likings[end, label, 1]
            held = held if held_by_asked >= by_asked else by_mover
            held_by_asked = by_asked if label & 1 else -(1 << 62)
            best = max(best, -(1 << 62) if label & 1 else held)
        if best:
            new[index] = best & 0xFFFF
            changed += 1
    return changed


@inner
def count_kingmakers(
    starts: Array, edges: Array, shift: int, likings: Array, seats: int, ends: Array
) -> tuple[int, int]:
    """The positions, and the questions, at which a player who must lose picks the winner."""
    positions = questions = 0
    for index in range(len(starts) - 1):
        lost, winners, waiting, held, held_by_asked = True, 0, 0, 0, 0
        for place in range(starts[index], starts[index + 1]):
            label = edges[place] & (1 << shift) - 1
            end = ends[edges[place] >> shift]
            by_asked, by_mover = likings[end, label, 0], likings[end, label, 1]
            if waiting:
                if max(by_asked, held_by_asked) < 0:
                    questions += ((by_mover & 0xFFFF) - (held & 0xFFFF)) % seats != 0
                by_mover = held if held_by_asked >= by_asked else by_mover
            waiting, held, held_by_asked = label & 1, by_mover, by_asked
            if not waiting:
                lost &= by_mover < 0
                if lost:
                    winners |= 1 << (by_mover & 0xFFFF) % seats
        positions += lost and winners & winners - 1 != 0
    return positions, questions
