"""Deciding a model: by a flow if it is plain, and otherwise by a SAT solver.

The flow goes first in either case, as it settles by counting what resolution finds hard.
"""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass

from qfcore.base.errors import Deadline
from qfcore.game.variant_evidence import Shortage
from qfcore.judge.variants.network import Network
from qfcore.judge.variants.solution import Solution
from qfcore.variants.cnf import Formula
from qfcore.variants.model import NO_COLUMN, Model
from qfcore.variants.program import Program

LARGE = 30_000
"""With more undecided unknowns than this, two smaller formulas are tried before the whole."""
_LOOSE_SHARE = 0.25


@dataclass(frozen=True)
class NoModel:
    """The formula has no model, even with these columns ignored."""

    ignored: tuple[int, ...] = ()


def decide(model: Model, deadline: Deadline) -> Solution | Shortage | NoModel:
    network = Network(model)
    if shortage := network.shortage(deadline):
        return shortage
    if network.exact:
        return Solution(model, network.lots(), [0] * len(model.most))
    if model.plainly_false:
        return NoModel()
    program = Program(model, deadline)
    if not program.tighten(deadline):
        return NoModel()
    if loose := _loose_columns(program):
        narrow = _kept_near_statements(program, set(loose) - {model.lump})
        if narrow.tighten(deadline) and (values := _solve(narrow, (), deadline)):
            return Solution.of(narrow, values)
        if _solve(program, loose, deadline) is None:
            return NoModel(loose)
    values = _solve(program, (), deadline)
    return NoModel() if values is None else Solution.of(program, values)


def _solve(program: Program, ignored: tuple[int, ...], deadline: Deadline) -> list[int] | None:
    from qfcore.base.sat import SatSolver

    formula = Formula(program, ignored, deadline)
    with SatSolver(formula.clauses) as solver:
        true = solver.solve(deadline=deadline)
    return None if true is None else formula.values(true)


def _loose_columns(program: Program) -> tuple[int, ...]:
    """In a large program, the columns about which little is known."""
    undecided, every = [0] * (len(program.model.sizes) + 1), [0] * (len(program.model.sizes) + 1)
    for least, most, column in zip(program.least, program.most, program.column, strict=True):
        undecided[column] += least < most
        every[column] += 1
    undecided[NO_COLUMN] = 0
    loose = tuple(c for c, count in enumerate(undecided) if count > _LOOSE_SHARE * every[c])
    return loose if sum(undecided) > LARGE and loose != (program.model.lump,) else ()


def _kept_near_statements(program: Program, loose: set[int | None]) -> Program:
    """A guess: cards of loose columns stay with who speaks of them, or in a few spare hands."""
    model, narrow = program.model, copy(program)
    narrow.least, narrow.most = list(program.least), list(program.most)
    players, spare = len(model.players), 4 * model.deck.suit_size
    stride = max(1, players // spare)
    for player, starts in enumerate(program.lots):
        for column in range(len(model.sizes)):
            far = (player, column) not in model.mentioned and (player - column) % stride
            if far and column in loose:
                narrow.most[starts[0] + column] = narrow.least[starts[0] + column]
    for kind, whose, unknowns in model.hidden:
        for column, unknown in enumerate(unknowns if kind == "given" else ()):
            if column in loose and not any((p, column) in model.mentioned for p in whose):
                narrow.most[unknown] = narrow.least[unknown]
    return narrow
