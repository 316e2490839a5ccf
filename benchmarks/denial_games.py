"""The checker's workload: random true denials around a hidden deal."""

from random import Random

HAND = 4


def hidden_deal(size, random):
    while True:
        fingers = [suit for suit in range(size) for _ in range(HAND)]
        random.shuffle(fingers)
        hands = [set(fingers[HAND * seat : HAND * (seat + 1)]) for seat in range(size)]
        if all(len(hand) > 1 for hand in hands):
            return hands


def true_denials(size, count, seed):
    """Distinct (player, suit) pairs that the hidden deal leaves empty, in random order."""
    random = Random(seed)
    hands = hidden_deal(size, random)
    drawn = random.sample(range(size * size), min(size * size, count + HAND * size))
    cells = (divmod(cell, size) for cell in drawn)
    return [(player, suit) for player, suit in cells if suit not in hands[player]][:count]


def with_contradiction(denials, size, at, seed):
    """As many denials, of which the first `at` end with all but one player denying one suit."""
    random = Random(seed)
    suit = denials[0][1]
    players = random.sample(range(size), size - 1)
    others = [denial for denial in denials if denial[1] != suit]
    early = others[: at - len(players)] + [(player, suit) for player in players[:-1]]
    random.shuffle(early)
    return [*early, (players[-1], suit), *others[at - len(players) :]][: len(denials)]


def with_three_shut_out(denials, size, at, seed):
    """As many denials, of which the first `at` shut three players out of all but two suits."""
    random = Random(seed)
    players, spared = random.sample(range(size), 3), random.sample(range(size), 2)
    shut = [(player, suit) for player in players for suit in range(size) if suit not in spared]
    others = [denial for denial in denials if denial[0] not in players]
    early = others[: at - len(shut)] + shut
    random.shuffle(early)
    return [*early, *others[at - len(shut) :]][: len(denials)]


def write(path, size, denials):
    """A denial by the player on turn waits for the next turn."""
    waiting, last = list(reversed(denials)), None
    with open(path, "w") as file:
        file.write(f"players: {size}\n")
        for move in range(len(denials)):
            turn = move % size
            place = next((i for i in range(-1, -len(waiting) - 1, -1) if waiting[i][0] != turn), 0)
            player, suit = last = waiting.pop(place) if place else last
            file.write(f"P{turn + 1} asks P{player + 1} for s{suit}: no\n")
