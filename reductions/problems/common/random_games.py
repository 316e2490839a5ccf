"""Small legal games under every rule switch, for testing what is done with games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random

import qfcore
from qfcore import Game, Rules
from qfcore.game.game import SuitNames, assemble
from qfcore.game.legality import Table
from qfcore.game.moves import HIDDEN, LAY, NO, OPEN, YES, Record
from qfcore.game.seats import Seats


def random_game(random: Random, *, face_down: bool, lies: bool) -> Game:
    """Play around a hidden deal. In most games, some statements ignore the deal."""
    rules = _random_rules(random, face_down, lies)
    count = random.choice((2, 3, 3, 3, 4, 4, 7))
    players = Seats(count=count)
    table, record, suits = Table(players, rules), Record(), SuitNames()
    hands = _random_hands(random, count, rules)
    favourites = range(random.randint(1, min(count, 4)))
    careless = random.choice((0, 0.2, 0.5, 0.7))
    length = random.randint(2, 12 + 4 * rules.lies)
    while len(record) < length and table.winner is None:
        playing = [seat for seat in range(count) if table.fingers(seat) > 0]
        if len(playing) < 2 or min(map(table.fingers, range(count))) < 0:
            break
        actor = table.turn if rules.turns == "seated" else random.choice(playing)
        honest = random.random() >= careless
        most, held = hands[actor].most_common(1)[0]
        if rules.ending != "deduction" and (
            held >= rules.hand or (not honest and random.random() < 0.1 + 0.2 * rules.face_down)
        ):
            kind, target, suit = LAY, actor, most
            hands[actor][suit] -= rules.hand
        else:
            target = random.choice([seat for seat in playing if seat != actor])
            eager = rules.asker_holds or random.random() < 0.5
            suit = most if eager and honest else random.choice(favourites)
            kind = YES if (hands[target][suit] > 0 if honest else random.random() < 0.3) else NO
            if len(record) == length - 1 and random.random() < 0.1:
                kind = OPEN
            if kind == YES:
                hands[target][suit] -= 1
                hands[actor][suit] += 1
        hidden = kind == LAY and rules.face_down and random.random() < 0.8
        record.append(kind, actor, target, HIDDEN if hidden else suits.number(f"s{suit + 1}"))
        table.play(kind, actor, target)
    return assemble(players, suits.names, record, rules)


def _random_rules(random: Random, face_down: bool, lies: bool) -> Rules:
    face_down = face_down and random.random() < (0.5 if lies else 0.9)
    deduction = not face_down and random.random() < 0.25
    return Rules(
        hand=random.choice((2, 3, 3, 4)),
        start_with_set=random.random() < 0.25,
        asker_holds=random.random() < 0.25,
        ask_again=random.random() < 0.75,
        ending="deduction" if deduction else random.choice(("empty-hand", "lay-down")),
        face_down=face_down,
        lies=random.choice((0, 1, 1, 1, 2)) if lies else 0,
        turns=random.choice(("seated", "seated", "free")),
    )


def _random_hands(random: Random, count: int, rules: Rules) -> list[Counter[int]]:
    """Nearly full sets, so that lay-downs come up, then a few swaps."""
    hands = [Counter({seat: rules.hand - 1, (seat + 1) % count: 1}) for seat in range(count)]
    for _ in range(random.randint(0, count)):
        one, other = random.sample(hands, 2)
        mine, hers = random.choice(list(one.elements())), random.choice(list(other.elements()))
        if max(one[hers], other[mine]) < rules.most_dealt:
            one.update({mine: -1})
            one.update({hers: 1})
            other.update({hers: -1})
            other.update({mine: 1})
    random.shuffle(hands)
    return hands


_NAMED = [
    "players: 2",
    "players: 1000",
    "players: 3\nP1 asks P2 for a?",
    "players: 2\nP1 asks P2 for a: no",
    "players: 3\nP1 lays down a",
    "players: 3\nstart-with-set: yes\nP1 lays down a",
    "players: 1000\nhand: 2\nP1 asks P2 for a: yes\nP1 asks P3 for a: yes\nP1 asks P4 for a: yes",
    # The first move wins by deduction, so the contradiction after it does not count.
    "players: 2\nhand: 2\nending: deduction\nP1 asks P2 for a: yes\nP1 asks P2 for a: yes",
]
_FACE_DOWN = [
    "players: 3\nface-down: yes\nP1 lays down",
    "players: 3\nface-down: yes\nstart-with-set: yes\nP1 lays down",
    "players: 1000\nface-down: yes\nP1 asks P2 for a: yes\nP1 asks P3 for b: yes\nP1 lays down",
]
_LYING = [
    "players: 2\nlies: 1\nP1 asks P2 for a: no",
    "players: 2\nlies: 9\nP1 asks P2 for a: no\nP2 asks P1 for a: no",
    "players: 2\nlies: 1\nturns: free\nP1 asks P2 for a: no\nP1 asks P2 for a: no",
]


def corner_games(*, face_down: bool, lies: bool) -> Iterator[Game]:
    return map(qfcore.parse, _NAMED + _FACE_DOWN * face_down + _LYING * lies)
