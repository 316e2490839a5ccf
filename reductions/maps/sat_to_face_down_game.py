"""SAT to the face-down game: a chooser buries the false literal, and clauses hold true ones."""

from __future__ import annotations

from collections.abc import Iterable

from qfcore import Game, Rules, Witness
from reductions.core.reduction import Reduction
from reductions.gadgets.builder import GameBuilder
from reductions.gadgets.clauses import Clauses, backward, size_of_parts
from reductions.gadgets.occurrences import Limited, limit_occurrences, negated
from reductions.gadgets.witnesses import Deal
from reductions.problems.sat import Formula


def clause_gadget(formula: Formula, hand: int) -> Clauses:
    limited = limit_occurrences(formula, hand)
    # A donor keeps one finger, or she would win by running out.
    room = {f"chooser {name}": 1 for name in limited.variables}
    room |= {f"donor {name}": hand - 3 for name in limited.variables}
    return Clauses.hosted(limited, hand, room)


def bury_false_literals(builder: GameBuilder, formula: Limited) -> None:
    builder.step("each chooser takes both her literals, and buries the false one face-down")
    for name in formula.variables:
        builder.take(f"chooser {name}", name, giver=f"donor {name}")
        builder.take(f"chooser {name}", negated(name), giver=f"donor {name}")
        builder.lay_down(f"chooser {name}")


def gadget(formula: Formula, hand: int = 4) -> GameBuilder:
    clauses = clause_gadget(formula, hand)
    choosers, donors = (
        [f"{role} {name}" for name in clauses.formula.variables] for role in ("chooser", "donor")
    )
    builder = GameBuilder(
        [*choosers, *clauses.players, *donors],
        Rules(hand=hand, face_down=True),
        comment="Consistent exactly when the formula is satisfiable.",
    )
    clauses.allow_passes(builder)
    bury_false_literals(builder, clauses.formula)
    clauses.leave_one_finger(builder)
    clauses.deny_all_but_literals(builder)
    return builder


def intended_deal(formula: Formula, assignment: Iterable[int], hand: int = 4) -> Deal:
    clauses, deal = clause_gadget(formula, hand), Deal(hand)
    true_literals = clauses.formula.true_literals(assignment)
    for name, true in true_literals.items():
        deal.face_down[f"chooser {name}"] = negated(true)
        deal.give(f"chooser {name}", negated(true), hand - 1)
        deal.give(f"donor {name}", name)
        deal.give(f"donor {name}", negated(name))
    clauses.deal_into(deal, true_literals)
    deal.share_the_rest(list(deal.hands), clauses.open_suits)
    return deal


def image(formula: Formula, hand: int = 4) -> Game:
    return gadget(formula, hand).build()


def forward(formula: Formula, assignment: Iterable[int], hand: int = 4) -> Witness:
    return intended_deal(formula, assignment, hand).witness(image(formula, hand))


def size(hand: int | str) -> dict[str, str]:
    """The size formulas, for a hand size or for a symbol that stands for any."""
    variables, clauses, extra = size_of_parts(hand)
    players = f"(2*{variables} + {clauses} + {extra})"
    return {
        "players": players,
        "moves": f"{clauses}*(2*{variables} + {extra}) + 5*{players}",
        "hand": str(hand),
        "face_down": variables,
        "lies": "0",
    }


def with_hand(hand: int) -> Reduction:
    """The reduction at any hand size from 3."""
    return Reduction(
        source="sat",
        target="face-down-game",
        image=lambda formula: image(formula, hand),
        forward=lambda formula, assignment: forward(formula, assignment, hand),
        backward=lambda formula, witness: backward(formula, witness, hand),
        size=size(hand),
        exact=("hand", "lies"),
        estimate=lambda formula: {"moves": clause_gadget(formula, hand).moves},
        summary="a chooser per variable buries the false literal face-down",
    )


REDUCTION = with_hand(4)
