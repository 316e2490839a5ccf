"""3-partition. A solution is a list of triples of positions from 1."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random

from qfcore.base.errors import NEVER, Deadline, InputError
from reductions.core.problem import InvalidSolution, Problem
from reductions.formats.sizes_file import parse_sizes
from reductions.formats.text import NOTHING
from reductions.problems.common.cover import find_cover
from reductions.problems.common.solutions import (
    SAMPLES,
    as_list,
    as_numbers,
    number_rows,
    of_type,
    parse_claim,
    require_once,
)

Triple = tuple[int, int, int]


@dataclass(frozen=True)
class ThreePartition:
    """Split the sizes into triples that all have the same sum."""

    sizes: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "sizes", tuple(self.sizes))
        for size in self.sizes:
            if type(size) is not int or size < 0:
                raise InputError(f"a size is a whole number, 0 or more, not {size!r}")
        if len(self.sizes) % 3:
            raise InputError(
                f"{len(self.sizes):,} sizes do not split into threes; list the sizes alone, "
                "without their count or the sum"
            )

    @property
    def triple_sum(self) -> int | None:
        """What each triple must add up to; None if that is no whole number."""
        share, rest = divmod(sum(self.sizes), len(self.sizes) // 3 or 1)
        return None if rest else share

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.sizes)) or NOTHING}\n"


def fitting_sizes(instance: ThreePartition, deadline: Deadline = NEVER) -> Iterator[Triple]:
    """Each a <= b <= c among the sizes that has the right sum, however often they occur."""
    total, present = instance.triple_sum, set(instance.sizes)
    if total is None:
        return
    sizes = sorted(present)
    for index, small in enumerate(sizes):
        deadline.check()
        for middle in sizes[index:]:
            if (large := total - small - middle) < middle:
                break
            if large in present:
                yield small, middle, large


def positions(instance: ThreePartition) -> dict[int, list[int]]:
    """Where each size occurs, from 1."""
    found = defaultdict(list)
    for position, size in enumerate(instance.sizes, 1):
        found[size].append(position)
    return found


def check(instance: ThreePartition, solution: Sequence[Triple]) -> None:
    items = len(instance.sizes)
    triples = [as_numbers(each, "position", items) for each in as_list(solution, "triples")]
    for triple in triples:
        if len(triple) != 3:
            raise InvalidSolution(f"{triple} is not a triple")
    require_once("position", (at for triple in triples for at in triple), range(1, items + 1))
    sums = [sum(instance.sizes[at - 1] for at in triple) for triple in triples]
    for triple, total in zip(triples, sums, strict=True):
        if total != sums[0]:
            raise InvalidSolution(f"{triple} adds up to {total}, but {triples[0]} to {sums[0]}")


def solve(instance: ThreePartition, timeout: float | None = None) -> list[Triple] | None:
    # Searching over sizes, not positions, never tries two ways to swap equal sizes.
    deadline = Deadline(timeout)
    kinds = list(fitting_sizes(instance, deadline))
    chosen = find_cover(Counter(sorted(instance.sizes)), kinds, deadline)
    return None if chosen is None else _placed(positions(instance), [kinds[at] for at in chosen])


def _placed(free: dict[int, list[int]], kinds: Sequence[Triple]) -> list[Triple]:
    triples = (sorted(free[size].pop() for size in kind) for kind in kinds)
    return sorted((first, second, third) for first, second, third in triples)


def sample(instance: ThreePartition, random: Random) -> Iterator[list[Triple]]:
    kinds = list(fitting_sizes(instance))
    for _ in range(SAMPLES):
        random.shuffle(kinds)
        free = {size: random.sample(at, len(at)) for size, at in positions(instance).items()}
        if (chosen := find_cover(Counter(instance.sizes), kinds)) is not None:
            yield _placed(free, [kinds[at] for at in chosen])


def generate(random: Random) -> ThreePartition:
    """Most no instances have the right total, so that counting alone does not settle them."""
    bins, total = random.choice((2, 2, 2, 3)), random.randint(6, 13)
    wanted = random.random() < 0.5
    for _ in range(20):
        cuts = [0, *sorted(random.sample(range(1, bins * total), 3 * bins - 1)), bins * total]
        sizes = [high - low for low, high in pairwise(cuts)]
        if max(sizes) <= total - 2 and (solve(ThreePartition(tuple(sizes))) is not None) == wanted:
            break
    return ThreePartition(tuple(sizes))


def corner_cases() -> Iterator[ThreePartition]:
    cases = [(), (1, 2, 3), (0, 0, 0), (1,) * 6, (1, 1, 1, 1, 1, 2), (0, 0, 2, 0, 1, 1)]
    # The last splits evenly, but only into groups of two and four.
    return map(ThreePartition, [*cases, (1, 1, 1, 1, 1, 7), (1, 1, 1, 1, 2, 2), (1, 1, 1, 1, 1, 3)])


def shrink(instance: ThreePartition) -> Iterator[ThreePartition]:
    sizes, places = instance.sizes, range(len(instance.sizes))
    for gone in combinations(places, 3):
        yield ThreePartition(tuple(sizes[at] for at in places if at not in gone))
    # Lowering as many sizes as there are triples keeps the sum of a triple whole.
    for count in dict.fromkeys((len(sizes), len(sizes) // 3, 1)):
        for lowered in combinations([at for at in places if sizes[at] > 1], count or 1):
            yield ThreePartition(tuple(sizes[at] - (at in lowered) for at in places))
    if list(sizes) != sorted(sizes):
        yield ThreePartition(tuple(sorted(sizes)))


PROBLEM: Problem[ThreePartition, list[Triple]] = Problem(
    name="3-partition",
    summary="split numbers into triples of equal sum",
    complexity="NP-complete",
    generate=generate,
    solve=solve,
    check=check,
    validate=of_type(ThreePartition),
    measure=lambda instance: {
        "items": len(instance.sizes),
        "total": sum(instance.sizes),
        "largest": max(instance.sizes, default=0),
    },
    limits={"items": 10_000_000},
    corner_cases=corner_cases,
    shrink=shrink,
    sample=sample,
    parse=lambda text, instance=None: ThreePartition(parse_sizes(text, instance)),
    format=str,
    to_json=lambda instance, triples: [list(triple) for triple in triples],
    parse_solution=lambda instance, text: parse_claim(text, number_rows),
)
