"""The checks of Theorem 7."""

from __future__ import annotations

from proofs.support import sat_gadgets
from proofs.support.claims import require
from proofs.support.worlds import named_hand, stories
from reductions.maps import sat_to_lying_game as construction
from reductions.problems.sat import Formula

MOVES = "2*v + 2*m + (m + 2*v)*(2*v + e) + 2*N + 6"


def sizes() -> str:
    sat_gadgets.within_size(construction.size("H"), MOVES)
    return "2 bounds"


def budget_leaves_no_spare_lie() -> str:
    count = 0
    for hand in range(3, 7):
        game = sat_gadgets.under(construction.REDUCTION, hand=hand).image(
            Formula(2, ((1, 2), (-1, 2)))
        )
        require(game.rules.lies == 2, f"two choosers have a budget of {game.rules.lies}")
        for own, other in (("x1", "x2"), ("x2", "x1")):
            told = [(named_hand(game, s), len(s.lies)) for s in stories(game, f"chooser {own}")]
            # The clauses lay down every private finger, so no chooser has one.
            told = [each for each in told if not any("private" in suit for suit in each[0])]
            cheap = [each for each in told if each[1] < 2]
            wanted = [({literal: hand - 1, other: 1}, 1) for literal in (own, f"not {own}")]
            same = len(cheap) == 2 and all(each in cheap for each in wanted)
            require(same, "these hands cost fewer than two lies", cheap[:5])
            count += len(told)
    return f"{count} hands within the budget"


def worlds_are_the_assignments() -> str:
    return sat_gadgets.worlds_are_the_assignments(construction.REDUCTION)


def formulas_to_games() -> str:
    return sat_gadgets.formulas_to_games(construction.REDUCTION)


def full_sets_change_nothing() -> str:
    return sat_gadgets.with_full_sets(construction.REDUCTION)
