"""The checks of Theorem 17."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations, product
from math import prod
from random import Random

import qfcore
from proofs.support.claims import require
from reductions import GameBuilder

Matrix = list[list[int]]


def permanent(matrix: Matrix) -> int:
    orders = permutations(range(len(matrix)))
    return sum(prod(row[s] for row, s in zip(matrix, order, strict=True)) for order in orders)


def doubled(matrix: Matrix) -> Matrix:
    k = len(matrix)
    lower = [[int(column == row) for column in range(2 * k)] for row in range(k)]
    return [[0] * k + row for row in matrix] + lower


def game_of(allowed: Matrix, hand: int) -> qfcore.Game:
    names, suits = ([f"{kind}{i}" for i in range(len(allowed))] for kind in "ps")
    game = GameBuilder(names, qfcore.Rules(hand=hand))
    for p, s in product(range(len(allowed)), repeat=2):
        if s != p and not allowed[p][s]:
            game.deny(names[p], suits[s])
    k = len(allowed) // 2
    game.allow_pass(names[k], suits[1])
    game.allow_pass(names[k + 1], suits[0])
    game.step()
    for p in range(1, len(allowed)):
        game.take(names[0], suits[p], giver=names[p], times=hand - 1)
    game.step()
    game.take(names[1], suits[0], giver=names[0], times=hand - 1)
    return game.build()


def _random_matrix(order: int, random: Random) -> Matrix:
    return [[int(random.random() < 0.7) for _ in range(order)] for _ in range(order)]


def deals_equal_the_permanent() -> str:
    random = Random(17)
    matrices = [[list(bits[:2]), list(bits[2:])] for bits in product((0, 1), repeat=4)]
    matrices += [_random_matrix(order, random) for order in (3, 4) * 6]
    for matrix, hand in product(matrices, range(2, 6)):
        deals = qfcore.count_deals(game_of(doubled(matrix), hand))
        require(deals == permanent(matrix), f"{deals} deals at hand {hand}", matrix)
    return f"{4 * len(matrices)} games, with up to {max(map(permanent, matrices))} deals"


def odds_give_the_permanent() -> str:
    random = Random(17)
    matrices = [each for _ in range(8) if permanent(each := _random_matrix(3, random))]
    for matrix in matrices:
        allowed, chance = doubled(matrix), Fraction(1)
        deal = qfcore.random_deal(game_of(allowed, 3), seed=0).deal
        # The last three players have one suit left each, so their chances are 1.
        for p in range(3):
            suit = next(s for s in range(6) if s != p and deal[f"p{p}"].get(f"s{s}"))
            odds = qfcore.odds(game_of(allowed, 3))
            taken = 2 * (p == 0)
            chance *= odds.chances[p][odds.suits.index(f"s{suit}")][taken + 1]
            allowed[p] = [int(s == suit) for s in range(6)]
        require(chance * permanent(matrix) == 1, f"the chances multiply to {chance}", matrix)
    return f"{len(matrices)} matrices"
