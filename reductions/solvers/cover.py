"""Knuth's Algorithm X, where an item may be needed several times.

It finds a cover if there is one. Exponential at worst; O(m log n) for m entries and n items if it
never backtracks.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from qfcore.base.errors import NEVER, Deadline
from reductions.solvers import SAMPLES
from reductions.solvers.agenda import Agenda

Item = TypeVar("Item", bound=Hashable)
_SCANNED = 1000
"""Up to this many items, looking at them all is faster than keeping a heap."""


def find_cover(
    needs: Mapping[Item, int], options: Sequence[Sequence[Item]], deadline: Deadline = NEVER
) -> list[int] | None:
    """Indexes of options, repeats allowed, that use each item exactly as often as it is needed.

    An item that is not in `needs` may be used once.
    """
    deadline.check()
    index = {item: number for number, item in enumerate(needs)}
    rows = [[index.setdefault(item, len(index)) for item in option] for option in options]
    left = [*needs.values(), *[1] * (len(index) - len(needs))]
    uses = [dict.fromkeys(row, 1) if len({*row}) == len(row) else Counter(row) for row in rows]
    users: list[set[int]] = [set() for _ in left]
    for option, row in enumerate(rows):
        if all(count <= left[item] for item, count in uses[option].items()):
            for item in row:
                users[item].add(option)
    most = max((count for each in uses for count in each.values()), default=0)
    unmet = {item for item in range(len(needs)) if left[item]}
    agenda = Agenda(unmet, lambda item: len(users[item])) if len(unmet) > _SCANNED else None
    banned: list[int] = []
    chosen: list[tuple[int, int]] = []

    def ban(option: int) -> None:
        banned.append(option)
        if agenda:
            agenda.changed.update(rows[option])
        for item in rows[option]:
            users[item].discard(option)

    while unmet:
        deadline.check()
        candidates = (
            users[agenda.first()] if agenda else min(map(users.__getitem__, unmet), key=len)
        )
        if candidates:
            option = min(candidates)
            chosen.append((option, len(banned)))
            for item in rows[option]:
                left[item] -= 1
                if not left[item]:
                    unmet.discard(item)
                if left[item] < most:
                    for other in list(users[item]):
                        if not left[item] or uses[other][item] > left[item]:
                            ban(other)
        elif chosen:
            option, mark = chosen.pop()
            for other in banned[mark:]:
                if agenda:
                    agenda.changed.update(rows[other])
                for item in rows[other]:
                    users[item].add(other)
            del banned[mark:]
            for item in rows[option]:
                left[item] += 1
                if item < len(needs):
                    unmet.add(item)
            # Every cover with one more copy of this option has now been tried.
            ban(option)
        else:
            return None
    return sorted(option for option, _ in chosen)


def exact_cover(
    items: Iterable[Item], options: Sequence[Sequence[Item]], timeout: float | None
) -> list[int] | None:
    """Option numbers from 1."""
    found = find_cover(dict.fromkeys(items, 1), options, Deadline(timeout))
    return None if found is None else [option + 1 for option in found]


def sample_covers(
    items: Sequence[Item], options: Sequence[Sequence[Item]], random: Random
) -> Iterator[list[int]]:
    for _ in range(SAMPLES):
        order = random.sample(range(len(options)), len(options))
        found = find_cover(dict.fromkeys(items, 1), [options[each] for each in order])
        if found is not None:
            yield sorted(order[option] + 1 for option in found)
