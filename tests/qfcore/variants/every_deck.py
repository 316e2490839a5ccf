"""The four variants by brute force: deal every deck, and follow every way that a game can go.

It imports nothing of the product. A move is (asker, asked, suit, card, answer), or a lay-down with
`asked` None. A world is (hands, pile, lies left). A card is (suit, name or 0).
"""

from dataclasses import dataclass
from itertools import combinations


@dataclass(frozen=True)
class Setting:
    kind: str
    players: int
    suits: int
    size: int
    hand: int
    false_yeses: int = 0
    asker_holds: bool = False
    start_with_set: bool = False

    @property
    def fingers(self):
        return self.kind in ("unheard", "false-yeses")

    def header(self):
        lines = [f"players: {self.players}", f"hand: {self.hand}"]
        if not self.fingers:
            return [
                f"rules: {self.kind}",
                *lines,
                f"suits: {self.suits}",
                f"suit-size: {self.size}",
            ]
        return [
            *lines,
            f"unheard: {self.kind == 'unheard'}",
            f"false-yeses: {self.false_yeses}",
            f"asker-holds: {self.asker_holds}",
            f"start-with-set: {self.start_with_set}",
        ]


def line(setting, move):
    asker, asked, suit, card, answer = move
    if asked is None:
        return f"P{asker + 1} lays down s{suit}"
    what = (
        "?" if suit is None else f"c{card} of s{suit}" if setting.kind == "kwartet" else f"s{suit}"
    )
    said = "no" if not answer else f"yes, {answer}" if setting.kind == "go-fish" else "yes"
    return f"P{asker + 1} asks P{asked + 1} for {what}: {said}"


def without(cards, gone):
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return tuple(rest)


def count(hand, suit):
    return sum(card[0] == suit for card in hand)


def deals(setting):
    named = setting.kind == "kwartet"
    deck = tuple((s, c * named) for s in range(setting.suits) for c in range(setting.size))
    partial = {((), deck)}
    for _ in range(setting.players):
        partial = {
            ((*hands, hand), without(pile, hand))
            for hands, pile in partial
            for hand in set(combinations(pile, setting.hand))
            if not setting.fingers or setting.start_with_set or len(set(hand)) > 1
        }
    return {(hands, pile, setting.false_yeses) for hands, pile in partial}


def moved(hands, giver, taker, cards):
    hands = list(hands)
    if giver is not None:
        hands[giver] = without(hands[giver], cards)
    if taker is not None:
        hands[taker] = tuple(sorted((*hands[taker], *cards)))
    return tuple(hands)


def may_ask(setting, world, move):
    asker, asked, suit, card, _ = move
    hand = world[0][asker]
    if asked is None or suit is None or (setting.fingers and not setting.asker_holds):
        return True
    return count(hand, suit) > 0 and not (setting.kind == "kwartet" and (suit, card) in hand)


def after(setting, world, move):
    (hands, pile, lies), (asker, asked, suit, card, answer) = world, move
    if asked is None:
        if count(hands[asker], suit) == setting.size:
            yield moved(hands, asker, None, [c for c in hands[asker] if c[0] == suit]), pile, lies
        return
    wanted = [each for each in hands[asked] if each == (suit, card)]
    if suit is None:
        for each in set(hands[asked]):
            if each in hands[asker] or not setting.asker_holds:
                yield moved(hands, asked, asker, [each]), pile, lies
    elif not answer:
        if not wanted and not pile:
            yield world
        for top in () if wanted else set(pile):
            yield moved(hands, None, asker, [top]), without(pile, [top]), lies
    elif wanted and (setting.kind != "go-fish" or len(wanted) == answer):
        yield moved(hands, asked, asker, wanted[:answer]), pile, lies
    elif not wanted and lies:
        for each in set(hands[asked]):
            yield moved(hands, asked, asker, [each]), pile, lies - 1


def step(setting, worlds, move):
    """The worlds that are left, and who loses if none is."""
    asking = [world for world in worlds if may_ask(setting, world, move)]
    left = {new for world in asking for new in after(setting, world, move)}
    return left, move[0] if not asking or move[1] is None else move[1]


def next_turn(setting, sizes, move):
    """None once the game is over."""
    asker, asked, _, _, answer = move
    if not any(sizes) or (setting.fingers and not all(sizes)):
        return None
    seat = asker if asked is None or answer else asked if setting.kind == "kwartet" else asker + 1
    while not sizes[seat % setting.players]:
        seat += 1
    return seat % setting.players


def random_move(setting, turn, random):
    suit = random.randrange(setting.suits)
    if random.random() < 0.15:
        return turn, None, suit, 0, 0
    asked = random.choice([seat for seat in range(setting.players) if seat != turn])
    if setting.kind == "unheard" and random.random() < 0.3:
        return turn, asked, None, 0, 1
    card = random.randrange(setting.size) if setting.kind == "kwartet" else 0
    return turn, asked, suit, card, random.choice((0, 0, 1, 2 if setting.kind == "go-fish" else 1))


def random_game(setting, worlds, random):
    """Its lines, the worlds after its last possible move, and the loser if one more follows."""
    lines, turn = [], 0
    for _ in range(random.randint(1, 14)):
        for _ in range(1 if random.random() < 0.15 else 12):
            move = random_move(setting, turn, random)
            left, loser = step(setting, worlds, move)
            if left:
                break
        lines.append(line(setting, move))
        if not left:
            return lines, worlds, loser
        worlds = left
        turn = next_turn(setting, [len(hand) for hand in next(iter(worlds))[0]], move)
        if turn is None:
            break
    return lines, worlds, None
