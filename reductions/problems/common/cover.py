"""Knuth's Algorithm X, where an item may be needed several times."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from qfcore.base.errors import NEVER, Deadline
from reductions.problems.common.solutions import SAMPLES

Item = TypeVar("Item", bound=Hashable)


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
    users: list[set[int]] = [set() for _ in left]
    for option, row in enumerate(rows):
        if all(row.count(item) <= left[item] for item in row):
            for item in row:
                users[item].add(option)
    longest = max(map(len, rows), default=0)
    unmet = {item for item in range(len(needs)) if left[item]}
    banned: list[int] = []
    chosen: list[tuple[int, int]] = []

    def ban(option: int) -> None:
        banned.append(option)
        for item in rows[option]:
            users[item].discard(option)

    while unmet:
        deadline.check()
        if candidates := min(map(users.__getitem__, unmet), key=len):
            option = min(candidates)
            chosen.append((option, len(banned)))
            for item in rows[option]:
                left[item] -= 1
                if not left[item]:
                    unmet.discard(item)
                if left[item] < longest:
                    for other in list(users[item]):
                        if not left[item] or rows[other].count(item) > left[item]:
                            ban(other)
        elif chosen:
            option, mark = chosen.pop()
            for other in banned[mark:]:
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
