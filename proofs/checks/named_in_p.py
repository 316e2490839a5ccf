"""The checks of Theorem 2."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any

import qfcore
from proofs.support.claims import both_answers, identity, require
from proofs.support.worlds import worlds
from reductions.problems.common.random_games import random_game, random_rules

HAND = 4
Intervals = Sequence[tuple[int, ...]]
"""The lower and upper bound of each cell, row by row."""


def gap(hand: Any, players: Any, suits: Any, most: Any, least: Any) -> Any:
    """By how much the theorem's inequality holds, in numbers or in symbols."""
    return hand * (players - suits) - (most - least)


def counting_identities() -> str:
    from sympy import symbols

    # A suffix names a block: `in` is (R,C), `out` is (R,C'), `back` is (R',C), `far` is (R',C').
    in_a_deal = str(gap(*symbols("H r c x_out x_back")))
    identity(in_a_deal, "0", r="(x_in + x_out)/H", c="(x_in + x_back)/H")
    identity(
        "total - (a_rest + u_out - l_out + b_C)",
        str(gap(*symbols("H r c u_out l_back"))),
        total="H*N - l_in - l_out - l_back - l_far",
        a_rest="H*(N - r) - l_back - l_far",
        b_C="H*c - l_in - l_back",
    )
    return "2 identities"


def is_refuted(size: int, intervals: Intervals) -> bool:
    cells = list(zip(product(range(size), repeat=2), intervals, strict=True))
    for rows, columns in product(product((False, True), repeat=size), repeat=2):
        most = sum(high for (p, s), (_, high) in cells if rows[p] and not columns[s])
        least = sum(low for (p, s), (low, _) in cells if columns[s] and not rows[p])
        if gap(HAND, sum(rows), sum(columns), most, least) > 0:
            return True
    return False


def _deals(size: int) -> Iterator[tuple[int, ...]]:
    hands = [hand for hand in product(range(HAND), repeat=size) if sum(hand) == HAND]
    for deal in product(hands, repeat=size):
        if all(sum(column) == HAND for column in zip(*deal, strict=True)):
            yield sum(deal, ())


def criterion_is_exact() -> str:
    random, spans = Random(1), list(combinations_with_replacement(range(HAND), 2))
    often_wide = [*spans, *[(0, HAND - 1)] * 5]
    drawn = [tuple(random.choices(often_wide, k=9)) for _ in range(1500)]
    answers = []
    for size, tables in ((2, product(spans, repeat=4)), (3, drawn)):
        deals = list(_deals(size))
        for table in tables:
            fits = any(
                all(low <= x <= high for x, (low, high) in zip(deal, table, strict=True))
                for deal in deals
            )
            require(fits != is_refuted(size, table), "the criterion is wrong", table)
            answers.append(fits)
    return both_answers(answers, "tables")


def checker_certifies() -> str:
    random, answers = Random(2), []
    for _ in range(200):
        ending = random.choice(("empty-hand", "lay-down"))
        rules = random_rules(random, face_down=False, lies=0, ending=ending)
        game = random_game(random, random.choice((3, 4)), rules)
        result = qfcore.check(game)
        fitting = len(game.moves) if result.move is None else result.move - 1
        require(any(worlds(game.prefix(fitting))), "a contradiction was missed", game)
        if result.move is not None:
            require(not any(worlds(game.prefix(result.move))), "a deal was missed", game)
        proved = result.certificate and qfcore.verify(game, result.certificate)
        require(proved, "the certificate is refused", game)
        answers.append(result.move is None)
    return both_answers(answers, "games")
