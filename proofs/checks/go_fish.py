"""The check of Theorem 16."""

from __future__ import annotations

from random import Random

from proofs.support import decks
from proofs.support.decks import Turn, World, moved
from qfcore import Rules

SUITS, SUIT_SIZE = ("cats", "dogs", "owls"), 3


def _move(random: Random, world: World, asker: int) -> Turn:
    players = len(world) - 1
    suit = random.choice(world[asker] or SUITS)
    asked = random.choice([seat for seat in range(players) if seat != asker])
    count, question = world[asked].count(suit), f"P{asker + 1} asks P{asked + 1} for {suit}"
    if world[asker].count(suit) == SUIT_SIZE:
        line = f"P{asker + 1} lays down {suit}"
        return line, asker, lambda each: moved(each, [suit] * SUIT_SIZE, asker, None)

    def play(each: World) -> World | None:
        if suit not in each[asker] or each[asked].count(suit) != count:
            return None
        if count:
            return moved(each, [suit] * count, asked, asker)
        return moved(each, each[-1][:1], -1, asker)

    if count:
        return f"{question}: yes, {count}", asker, play
    return f"{question}: no", (asker + 1) % players, play


def flow_matches_play() -> str:
    rules = Rules.preset("go-fish", suits=len(SUITS), suit_size=SUIT_SIZE, hand=2)
    return decks.flow_matches_play(rules, decks.all_decks(SUITS * SUIT_SIZE, 3, 2), _move, 60)
