"""Legal games played around a hidden deal, with enough slips that many are contradictions."""

from collections import Counter

import qfcore
from qfcore import Ask, Game, LayDown, Rules
from qfcore.moves import HIDDEN, LAY, NO, YES
from qfcore.seats import Seats
from qfcore.table import Table


def random_rules(random, **fixed):
    switches = {
        "hand": random.choice((2, 3, 4, 4, 5)),
        "start_with_set": random.random() < 0.3,
        "asker_holds": random.random() < 0.25,
        "ask_again": random.random() < 0.7,
        "ending": random.choice(("empty-hand", "empty-hand", "lay-down", "lay-down", "deduction")),
        "face_down": random.random() < 0.7,
        "lies": random.choice((0, 0, 1, 2, 4)),
        "turns": random.choice(("seated", "free")),
    }
    return Rules(**switches | fixed)


def random_hands(random, players, rules):
    """Mostly lopsided, so that sets get completed."""
    while True:
        fingers = [suit for suit in range(players) for _ in range(rules.hand)]
        for _ in range(random.randint(players // 2, players * rules.hand)):
            i, j = random.sample(range(len(fingers)), 2)
            fingers[i], fingers[j] = fingers[j], fingers[i]
        hands = [Counter(fingers[p * rules.hand : (p + 1) * rules.hand]) for p in range(players)]
        if all(max(hand.values()) <= rules.most_dealt for hand in hands):
            return hands


def random_game(random, players, rules, *, silent=0):
    """`silent` more seats are never mentioned, which needs free turns."""
    hands, seats = random_hands(random, players, rules), Seats(count=players + silent)
    table, moves = Table(seats, rules), []
    length = random.randint(players, 3 * players**2)
    slips = random.choice((0, 1, 2, 3)) + rules.lies
    for _ in range(length):
        actor = table.turn if rules.turns == "seated" else random.randrange(players)
        slip = random.random() < 2 * slips / length
        kind, target, suit = _random_step(random, hands, actor, rules, slip)
        shown = HIDDEN if kind == LAY and rules.face_down and random.random() < 0.8 else suit
        if table.objection(kind, actor, target, shown) or (
            kind == LAY and table.fingers(actor) <= rules.hand
        ):
            continue
        table.play(kind, actor, target)
        if kind == LAY:
            hands[actor][suit] = 0
            moves.append(LayDown(seats[actor], None if shown == HIDDEN else f"s{suit}"))
        else:
            if kind == YES:
                hands[actor][suit] += 1
                hands[target][suit] = max(0, hands[target][suit] - 1)
            moves.append(Ask(seats[actor], seats[target], f"s{suit}", kind == YES))
    return Game(seats, moves, rules)


def _random_step(random, hands, actor, rules, slip):
    best = max(range(len(hands)), key=lambda suit: hands[actor][suit])
    if rules.ending != "deduction" and hands[actor][best] + slip >= rules.hand:
        return LAY, actor, best
    suit = random.randrange(len(hands))
    if rules.asker_holds or random.random() < 0.3:
        suit = random.choice([best, *+hands[actor]])
    target = random.choice([seat for seat in range(len(hands)) if seat != actor])
    return (YES if bool(hands[target][suit]) != slip else NO), target, suit


def fits(game, witness):
    """Whether the independent verifier accepts the witness."""
    return bool(qfcore.verify(game, qfcore.certify(game, witness)))
