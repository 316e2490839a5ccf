"""Small formulas: (variables, clauses)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from reductions.small import Fields, without_each


def generate(random: Random) -> Fields:
    variables = random.randint(1, 4)
    widths = random.choice([(1, 2), (1, 2, 2, 3), (2, 2, 3), (1, 2, 3, 4)])
    draw = random.choices if random.random() < 0.2 else random.sample
    clauses = [
        [
            random.choice((variable, -variable))
            for variable in draw(range(1, variables + 1), k=min(variables, random.choice(widths)))
        ]
        for _ in range(random.randint(2, 3 * variables + 2))
    ]
    return (variables, tuple(map(tuple, clauses)))


def corner_cases() -> Iterator[Fields]:
    yield from ((0, ()), (0, ((),)), (2, ()), (1, ((1,), ())))
    yield from ((1, ((-1,),)), (1, ((1,), (-1,))), (1, ((1, -1),)))
    yield (3, ((2, 2, 2, 2), (-2, 3, 2)))
    # One literal that many clauses depend on.
    yield (1, ((1,),) * 8)
    yield (2, (*((1, 2), (1, -2)) * 3, (-1,)))


def shrink(variables: int, clauses: Sequence[Sequence[int]]) -> Iterator[Fields]:
    for fewer in without_each(clauses):
        yield (variables, fewer)
    for gone in range(1, variables + 1):
        renumbered = {each: each - (each > gone) for each in range(1, variables + 1)}
        renumbered |= {-old: -new for old, new in renumbered.items()}
        for true in (gone, -gone):
            kept = (clause for clause in clauses if true not in clause)
            rest = (tuple(renumbered[each] for each in clause if each != -true) for clause in kept)
            yield (variables - 1, tuple(rest))
    for index, clause in enumerate(clauses):
        for shorter in filter(None, without_each(clause)):
            yield (variables, (*clauses[:index], shorter, *clauses[index + 1 :]))
