"""A Hamiltonian cycle by cutting off subtours, after Dantzig, Fulkerson and Johnson.

A SAT solver picks two edges at each vertex. While those form several cycles, each cycle gets a
clause that some edge must leave it. Exponential at worst.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from qfcore.base.errors import Deadline


def hamiltonian_cycle(
    vertices: int, edges: Sequence[tuple[int, int]], deadline: Deadline, random: Random | None
) -> list[int] | None:
    from pysat.card import CardEnc

    from qfcore.base.sat import SatSolver

    edges = [(one, other) for one, other in edges if one != other]
    if not 3 <= vertices <= len(edges):
        return None
    if random:
        random.shuffle(edges)
    exits: dict[int, dict[int, int]] = {vertex: {} for vertex in range(1, vertices + 1)}
    for variable, (one, other) in enumerate(edges, 1):
        exits[one][other] = exits[other][one] = variable
    if any(len(each) < 2 for each in exits.values()):
        return None
    with SatSolver() as solver:
        top = len(edges)
        for each in exits.values():
            deadline.check()
            two = CardEnc.equals(list(each.values()), 2, top_id=top)
            top = max(top, two.nv)
            for clause in two.clauses:
                solver.add(clause)
        while (true := solver.solve(deadline=deadline)) is not None:
            cycles = list(_cycles(exits, true))
            if len(cycles) == 1:
                start = random.randrange(vertices) if random else 0
                return cycles[0][start:] + cycles[0][:start]
            for inside in map(set, cycles):
                leaving = [x for v in inside for to, x in exits[v].items() if to not in inside]
                if not leaving:
                    return None
                solver.add(leaving)
    return None


def _cycles(exits: dict[int, dict[int, int]], true: set[int]) -> Iterator[list[int]]:
    seen: set[int] = set()
    for start in exits:
        cycle, ahead = [], [] if start in seen else [start]
        while ahead:
            cycle.append(ahead[0])
            seen.add(ahead[0])
            ahead = [to for to, x in exits[ahead[0]].items() if x in true and to not in seen]
        if cycle:
            yield cycle
