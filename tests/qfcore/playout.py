"""The rules by brute force: every deal is dealt, and every choice is played out."""

from dataclasses import dataclass
from functools import cache
from itertools import product

from qfcore import Ask, Game, LayDown


@cache
def all_deals(size, hand, cap):
    rows = [row for row in product(range(cap + 1), repeat=size) if sum(row) == hand]
    deals = [()]
    for _ in range(size):
        grown = ((*deal, row) for deal in deals for row in rows)
        deals = [deal for deal in grown if all(sum(c) <= hand for c in zip(*deal, strict=True))]
    return deals


@dataclass(frozen=True)
class World:
    deal: tuple
    hands: tuple
    sets: tuple = ()
    lies: tuple = ()


def moved(hands, player, suit, amount):
    row = list(hands[player])
    row[suit] += amount
    return (*hands[:player], tuple(row), *hands[player + 1 :])


class Playout:
    """Moves are (actor, target, suit, answer); a lay-down has no target."""

    def __init__(self, size, rules):
        self.size, self.rules = size, rules
        self.worlds = [World(deal, deal) for deal in all_deals(size, rules.hand, rules.most_dealt)]
        self.history = [self.worlds]
        self.fingers = [rules.hand] * size
        self.moves, self.named, self.turn = [], 0, 0
        self.loser = self.winner = None

    @property
    def over(self):
        return self.loser is not None or self.winner is not None

    def legal_moves(self):
        seated = [seat for seat in range(self.size) if self.fingers[seat] > 0]
        suits = range(min(self.size, self.named + 1))
        for actor in seated if self.rules.turns == "free" else [self.turn]:
            for target, suit, answer in product(seated, suits, (True, False)):
                if target != actor:
                    yield actor, target, suit, answer
            if self.rules.ending != "deduction":
                for suit in [*suits, None] if self.rules.face_down else suits:
                    yield actor, None, suit, None

    def after_question(self, actor, suit):
        return [w for w in self.worlds if w.hands[actor][suit] or not self.rules.asker_holds]

    def after(self, move):
        actor, target, suit, answer = move
        number, hand = len(self.moves) + 1, self.rules.hand
        if target is None:
            return [
                World(
                    w.deal,
                    moved(w.hands, actor, each, -hand),
                    (*w.sets, (number, each)) if suit is None else w.sets,
                    w.lies,
                )
                for w in self.worlds
                for each in (range(self.size) if suit is None else [suit])
                if w.hands[actor][each] == hand
            ]
        worlds = []
        for w in self.after_question(actor, suit):
            holds = w.hands[target][suit] > 0
            if answer and holds:
                hands = moved(moved(w.hands, target, suit, -1), actor, suit, 1)
                worlds.append(World(w.deal, hands, w.sets, w.lies))
            elif answer is None or (not answer and not holds):
                worlds.append(w)
            elif not answer and len(w.lies) < self.rules.lies:
                worlds.append(World(w.deal, w.hands, w.sets, (*w.lies, number)))
        return worlds

    def play(self, move):
        actor, target, suit, answer = move
        rules, worlds = self.rules, self.after(move)
        if not worlds:
            asker_loses = target is None or not self.after_question(actor, suit)
            self.loser = actor if asker_loses else target
        self.worlds = worlds
        self.history.append(worlds)
        self.moves.append(move)
        self.named = max(self.named, 0 if suit is None else suit + 1)
        if target is None:
            self.fingers[actor] -= rules.hand
        elif answer:
            self.fingers[actor] += 1
            self.fingers[target] -= 1
        if not worlds:
            return
        if target is None and self.fingers[actor] == 0:
            self.winner = actor
        elif answer and self.fingers[target] == 0 and rules.ending == "empty-hand":
            self.winner = target
        elif rules.ending == "deduction" and answer is not None:
            whole = any(
                all(w.hands[actor][each] == rules.hand for w in worlds) for each in range(self.size)
            )
            if whole or len({w.hands for w in worlds}) == 1:
                self.winner = actor
        if answer is False or (answer and not rules.ask_again):
            later = ((actor + step) % self.size for step in range(1, self.size + 1))
            self.turn = next(seat for seat in later if self.fingers[seat] > 0)

    def game(self):
        return Game(self.size, map(named_move, self.moves), self.rules)


def player_name(seat):
    return None if seat is None else f"P{seat + 1}"


def named_move(move):
    actor, target, suit, answer = move
    suit = None if suit is None else f"suit {suit + 1}"
    if target is None:
        return LayDown(player_name(actor), suit)
    return Ask(player_name(actor), player_name(target), suit, answer)


def random_playout(random, size, rules):
    """Mostly consistent moves. Contradictions that one cell does not show are favoured."""
    playout = Playout(size, rules)
    for _ in range(random.randint(4, 30)):
        moves = list(playout.legal_moves())
        random.shuffle(moves)
        wish = random.random()
        if wish < 0.35:
            moves.sort(key=lambda move: move[2] is not None and move[1] is not None)
            moves.sort(key=lambda move: move[2] is not None)
        elif wish < 0.75:
            moves.sort(key=lambda move: move[3] is not False)
        for move in moves:
            if playout.after(move) or random.random() < _appetite(playout, move):
                playout.play(move)
                break
        if playout.over:
            return playout
    questions = [move for move in playout.legal_moves() if move[1] is not None]
    if questions and random.random() < 0.3:
        playout.play((*random.choice(questions)[:3], None))
    return playout


def _appetite(playout, move):
    _, target, suit, _ = move
    if target is None:
        return 0.02
    touched = any(suit == said and target in (a, t) for a, t, said, _ in playout.moves)
    return 0.08 if touched else 0.9
