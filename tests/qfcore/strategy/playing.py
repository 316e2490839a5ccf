"""Games for the tests, made by the referee and not by the solver."""

import random

import qfcore
from qfcore import Rules

BERKELEY = Rules.preset("berkeley")
SMALL_RULES = [
    Rules(hand=3),
    Rules(hand=3, ending="lay-down"),
    Rules(hand=3, asker_holds=True, ask_again=False),
    BERKELEY,
]


def random_game(players, rules, length, seed):
    """At most `length` consistent moves, stopping short of a win."""
    rng, referee = random.Random(seed), qfcore.Referee(players, rules)
    for _ in range(length):
        referee.play(rng.choice(list(referee.moves())))
        if referee.over:
            referee.undo()
    return referee.game


def with_moves(game, *moves):
    """An answer takes the place of the open question."""
    before = [move for move in game.moves if getattr(move, "answer", True) is not None]
    return qfcore.Game(game.players, [*before, *moves], game.rules)
