"""The checks of Theorem 19."""

from __future__ import annotations

from itertools import combinations, compress, cycle, islice, product

import qfcore
from proofs.checks.solo_wins import wins_by_lists
from proofs.support.claims import both_answers, identity, require
from qfcore import Ask, Game, Referee
from reductions import GameBuilder

Edge = tuple[int, int]
JUNK_DEALT = "n + (H - k) + m*H + (k + 1)"


def junk_fills_the_hands() -> str:
    identity(JUNK_DEALT, "(m + 2)*H", H="n + 1")
    return "1 identity"


def game_of(vertices: int, edges: list[Edge], size: int) -> Game:
    hand, suits = vertices + 1, [f"v{v}" for v in range(vertices)]
    owners, links = [f"vertex {v}" for v in suits], {f"edge {u} {v}": (u, v) for u, v in edges}
    junk_suits = [f"junk {j}" for j in range(len(edges) + 2)]
    junk = islice(cycle(junk_suits), vertices, None)
    game = GameBuilder(["mover", "bank", *owners, *links], qfcore.Rules(hand=hand))
    for owner, own in zip(owners, suits, strict=True):
        game.deny(owner, [suit for suit in suits if suit != own])
    for link in links:
        game.deny(link, suits)
    game.step()
    for owner, own in zip(owners, suits, strict=True):
        game.take("bank", own, giver=owner, times=hand - 1)
    for suit in islice(junk, hand - size):
        game.take("bank", suit, giver="mover")
    game.step()
    for link, ends in links.items():
        for end in ends:
            game.take(link, suits[end], giver="bank")
    game.step()
    for link in links:
        for suit in islice(junk, hand):
            game.take("bank", suit, giver=link)
    game.step()
    game.deny("mover", junk_suits)
    referee = Referee.resume(game.build())
    while referee.turn != "mover":
        asked = int(referee.turn == owners[0])
        referee.play(Ask(referee.turn, owners[asked], suits[1 - asked], False))
    return referee.game


def solo_wins_are_independent_sets() -> str:
    answers = []
    for vertices in (2, 3):
        pairs = list(combinations(range(vertices), 2))
        for kept, size in product(product((0, 1), repeat=len(pairs)), range(1, vertices)):
            edges = list(compress(pairs, kept))
            game = game_of(vertices, edges, size)
            require(qfcore.check(game), "the game is a contradiction", game)
            chosen = combinations(range(vertices), size)
            answers.append(any(set(edges).isdisjoint(combinations(each, 2)) for each in chosen))
            require(wins_by_lists(game, game.rules.hand) == answers[-1], "they differ", game)
    return both_answers(answers, "graphs")
