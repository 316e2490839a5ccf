"""3-partition as a cover of the distinct sizes, each as often as it occurs.

Listing the triples that fit takes O(d²) for d distinct sizes. The search is exponential at worst.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from qfcore.base.errors import NEVER, Deadline
from reductions.solvers import SAMPLES
from reductions.solvers.cover import find_cover

Triple = tuple[int, int, int]


def triple_sum(sizes: Sequence[int]) -> int | None:
    share, rest = divmod(sum(sizes), len(sizes) // 3 or 1)
    return None if rest else share


def fitting_sizes(sizes: Sequence[int], deadline: Deadline = NEVER) -> Iterator[Triple]:
    """Each a <= b <= c among the sizes that has the right sum, however often they occur."""
    total, present = triple_sum(sizes), set(sizes)
    if total is None:
        return
    distinct = sorted(present)
    for small in distinct:
        deadline.check()
        start = bisect_left(distinct, max(small, total - small - distinct[-1]))
        for middle in distinct[start : bisect_right(distinct, (total - small) // 2)]:
            if (large := total - small - middle) in present:
                yield small, middle, large


def positions(sizes: Sequence[int]) -> dict[int, list[int]]:
    """Where each size occurs, from 1."""
    found = defaultdict(list)
    for position, size in enumerate(sizes, 1):
        found[size].append(position)
    return found


def solve(sizes: Sequence[int], timeout: float | None) -> list[Triple] | None:
    # Searching over sizes, not positions, never tries two ways to swap equal sizes.
    deadline = Deadline(timeout)
    kinds = list(fitting_sizes(sizes, deadline))
    chosen = find_cover(Counter(sorted(sizes)), kinds, deadline)
    return None if chosen is None else _placed(positions(sizes), [kinds[at] for at in chosen])


def _placed(free: dict[int, list[int]], kinds: Sequence[Triple]) -> list[Triple]:
    triples = (sorted(free[size].pop() for size in kind) for kind in kinds)
    return sorted((first, second, third) for first, second, third in triples)


def sample(sizes: Sequence[int], random: Random) -> Iterator[list[Triple]]:
    kinds = list(fitting_sizes(sizes))
    for _ in range(SAMPLES):
        random.shuffle(kinds)
        free = {size: random.sample(at, len(at)) for size, at in positions(sizes).items()}
        if (chosen := find_cover(Counter(sizes), kinds)) is not None:
            yield _placed(free, [kinds[at] for at in chosen])
