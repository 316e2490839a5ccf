"""SAT to Hamiltonian cycle, as in Sipser's textbook, through a directed graph. Linear time.

A variable is a row that can be crossed either way: from the left for true. A clause is a node that
a row can visit on a detour, if it is crossed the way of a literal in that clause. A detour must
come back beside where it left, or the separator there would be stranded.

Then each node becomes a path of three vertices, in, middle and out, and each arc an edge from out
to in. A cycle has to pass each middle, so it follows the arcs all forwards or all backwards.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import count, pairwise

from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.problems.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.sat import Formula


def construct(formula: Formula) -> Built:
    uses = defaultdict(list)
    for node, clause in enumerate(formula.clauses):
        for literal in dict.fromkeys(clause):
            uses[abs(literal)].append((node, literal))
    fresh = count(len(formula.clauses))
    hub = {x: next(fresh) for x in range(1, max(1, formula.variables) + 1)}
    rows: dict[int, list[int]] = {}
    leaves_at: dict[tuple[int, int], int] = {}
    arcs: list[tuple[int, int]] = []
    for x in hub:
        # The left end and a separator; a pair and a separator for each use; the right end.
        row = rows[x] = [next(fresh) for _ in range(3 * len(uses[x]) + 3)]
        arcs += [*pairwise(row), *pairwise(reversed(row))]
        for end in (row[0], row[-1]):
            arcs += [(hub[x], end), (end, hub[x % len(hub) + 1])]
        for (node, literal), left, right in zip(uses[x], row[2::3], row[3::3], strict=False):
            leave, back = (left, right) if literal > 0 else (right, left)
            arcs += [(leave, node), (node, back)]
            leaves_at[node, literal] = leave
    nodes = next(fresh)
    edges = [(3 * node + k, 3 * node + k + 1) for node in range(nodes) for k in (1, 2)]
    edges += [(3 * tail + 3, 3 * head + 1) for tail, head in arcs]

    def forward(assignment: list[int]) -> list[int]:
        true, tour = set(assignment), []
        visit = {
            leaves_at[node, next(literal for literal in clause if literal in true)]: [node]
            for node, clause in enumerate(formula.clauses)
        }
        for x, row in rows.items():
            for node in (hub[x], *(row if x in true else reversed(row))):
                tour += [node, *visit.get(node, ())]
        return [3 * node + k for node in tour for k in (1, 2, 3)]

    def backward(cycle: list[int]) -> list[int]:
        beside = {frozenset(pair) for pair in pairwise([*cycle, cycle[0]])}
        from_left = {x for x in hub if frozenset((3 * hub[x] + 3, 3 * rows[x][0] + 1)) in beside}
        return [x if x in from_left else -x for x in range(1, formula.variables + 1)]

    return HamiltonianCycle(3 * nodes, tuple(edges)), forward, backward


REDUCTION = Reduction(
    source="sat",
    target="hamiltonian-cycle",
    construct=construct,
    size={
        "vertices": "12*(variables + 1) + 9*literals + 3*clauses",
        "edges": "16*(variables + 1) + 14*literals + 2*clauses",
    },
    summary="a row per variable, crossed one way or the other, with detours to its clauses",
)
