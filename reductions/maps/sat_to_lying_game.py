"""SAT to the game with lies: each chooser's one lie hides all the fingers of the false literal."""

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
    return Clauses.hosted(limited, hand, {f"donor {name}": hand - 1 for name in limited.variables})


def _with_successors(formula: Limited) -> Iterable[tuple[str, str]]:
    names = formula.variables
    return zip(names, [*names[1:], names[0]], strict=True)


def show_one_of_each_literal(builder: GameBuilder, formula: Limited) -> None:
    builder.step("each donor takes one of both her literals, from the next chooser and donor")
    for name, following in _with_successors(formula):
        builder.take(f"donor {name}", name, giver=f"chooser {following}")
        builder.take(f"donor {name}", negated(name), giver=f"donor {following}")


def deny_everything(builder: GameBuilder, clauses: Clauses) -> None:
    builder.step("each chooser denies every suit still in play, so she lies at least once")
    suits = clauses.open_suits
    for name in clauses.formula.variables:
        builder.deny(f"chooser {name}", suits)


def deny_others_again(builder: GameBuilder, clauses: Clauses) -> None:
    builder.step("she repeats all but her own literals, so her one lie hides the false one")
    suits = clauses.open_suits
    for name in clauses.formula.variables:
        own = (name, negated(name))
        builder.deny(f"chooser {name}", [suit for suit in suits if suit not in own])


def gadget(formula: Formula, hand: int = 4) -> GameBuilder:
    clauses = clause_gadget(formula, hand)
    variables = clauses.formula.variables
    donors, choosers = ([f"{role} {name}" for name in variables] for role in ("donor", "chooser"))
    builder = GameBuilder(
        [*donors, *clauses.players, *choosers],
        Rules(hand=hand, lies=len(variables)),
        comment="Consistent exactly when the formula is satisfiable.",
    )
    clauses.allow_passes(builder)
    show_one_of_each_literal(builder, clauses.formula)
    clauses.leave_one_finger(builder)
    deny_everything(builder, clauses)
    deny_others_again(builder, clauses)
    # Last, so that every prefix is a part of the formula: that makes the first bad move easy.
    clauses.deny_all_but_literals(builder)
    return builder


def intended_deal(formula: Formula, assignment: Iterable[int], hand: int = 4) -> Deal:
    clauses, deal = clause_gadget(formula, hand), Deal(hand)
    true_literals = clauses.formula.true_literals(assignment)
    for name, following in _with_successors(clauses.formula):
        deal.give(f"chooser {name}", negated(true_literals[name]), hand - 1)
        deal.give(f"chooser {following}", name)
        deal.give(f"donor {following}", negated(name))
    clauses.deal_into(deal, true_literals)
    deal.share_the_rest(list(deal.hands), clauses.open_suits)
    return deal


def image(formula: Formula, hand: int = 4) -> Game:
    return gadget(formula, hand).build()


def forward(formula: Formula, assignment: Iterable[int], hand: int = 4) -> Witness:
    return intended_deal(formula, assignment, hand).witness(image(formula, hand))


def estimate(formula: Formula, hand: int = 4) -> dict[str, int]:
    clauses = clause_gadget(formula, hand)
    return {"moves": clauses.moves + 2 * len(clauses.formula.variables) * len(clauses.open_suits)}


def size(hand: int | str) -> dict[str, str]:
    """The size formulas, for a hand size or for a symbol that stands for any."""
    variables, clauses, extra = size_of_parts(hand)
    players = f"(2*{variables} + {clauses} + {extra})"
    return {
        "players": players,
        "moves": f"({clauses} + 2*{variables})*(2*{variables} + {extra}) + 5*{players}",
        "hand": str(hand),
        "face_down": "0",
        "lies": variables,
    }


def with_hand(hand: int) -> Reduction:
    """The reduction at any hand size from 3."""
    return Reduction(
        source="sat",
        target="lying-game",
        image=lambda formula: image(formula, hand),
        forward=lambda formula, assignment: forward(formula, assignment, hand),
        backward=lambda formula, witness: backward(formula, witness, hand),
        size=size(hand),
        exact=("hand", "face_down"),
        estimate=lambda formula: estimate(formula, hand),
        summary="a chooser per variable spends her one lie on the false literal",
    )


REDUCTION = with_hand(4)
