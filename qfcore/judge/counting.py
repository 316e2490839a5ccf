"""Counting and listing the deals that remain, for small games.

Every statement is about one player's hand, so each hand's cheapest story is found on its own.
Only the suit totals and the budget of lies tie the hands together.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from qfcore.base.errors import Deadline, Undecided
from qfcore.game.certificate import Witness
from qfcore.game.game import Game
from qfcore.hidden.choices import Choices, fit_of, gather
from qfcore.judge.prefixes import legal_prefix
from qfcore.named.frame import Frame

MOST_PLAYERS = 200
MOST_HANDS = 200_000
MOST_STEPS = 60_000_000


@dataclass(frozen=True)
class _Hand:
    counts: dict[int, int]
    face_down: dict[int, int]
    cost: int
    """Its fingers of each suit and its lies, packed into the fields of one number."""


class _Count:
    def __init__(self, game: Game, at: int | None, deadline: Deadline) -> None:
        self.frame, self._deadline = Frame.of(legal_prefix(game, at, deadline)), deadline
        if len(game.players) > min(MOST_PLAYERS, self.frame.size):
            raise Undecided("there are too many players to count the deals")
        choices = gather(self.frame, deadline, every_unnamed_suit=True)
        self.hands: list[list[_Hand]] = [[]]
        self._hands_tried, self.start, self._guards = 0, 0, 0
        if choices is not None:
            hand, size = game.rules.hand, self.frame.size
            # A guard bit above each field is lost exactly when that field is overdrawn.
            self._width = max(hand, choices.budget).bit_length() + 1
            ones = sum(1 << self._width * field for field in range(size + 1))
            self._guards = ones << (self._width - 1)
            self.start = self._guards + self._pack(dict.fromkeys(range(size), hand), choices.budget)
            self.hands = [list(self._hands(choices, player)) for player in range(size)]

    def _pack(self, counts: dict[int, int], lies: int) -> int:
        return lies + sum(count << self._width * (suit + 1) for suit, count in counts.items())

    def _hands(self, choices: Choices, player: int) -> Iterator[_Hand]:
        bounds, targets = choices.bounds, self.frame.record.targets
        sets = {move: needs for move, needs in choices.options.items() if targets[move] == player}
        suits = [suit for suit in range(bounds.size) if bounds.high(player, suit)]
        lows = bounds.lower.get(player, {})
        for counts in self._spread(choices, player, suits, bounds.hand - sum(lows.values()), lows):
            ways = [
                [suit for suit, need in needs.items() if counts.get(suit, 0) >= need]
                for needs in sets.values()
            ]
            distinct = (picks for picks in product(*ways) if len(set(picks)) == len(picks))
            namings = (dict(zip(sets, picks, strict=True)) for picks in distinct)
            stories = [(_lies(choices, player, counts, laid), laid) for laid in namings]
            if stories:
                lies, laid = min(stories, key=lambda story: story[0])
                if lies <= choices.budget:
                    yield _Hand(counts, laid, self._pack(counts, lies))

    def _spread(
        self, choices: Choices, player: int, suits: list[int], left: int, counts: dict[int, int]
    ) -> Iterator[dict[int, int]]:
        """Every way to add `left` fingers of these suits to a hand."""
        self._hands_tried += 1
        self._deadline.check()
        if self._hands_tried > MOST_HANDS:
            raise Undecided("there are too many possible hands to count the deals")
        if left == 0:
            yield counts
        for position, suit in enumerate(suits if left > 0 else ()):
            has = counts.get(suit, 0)
            for more in range(1, min(left, choices.bounds.high(player, suit) - has) + 1):
                grown = counts | {suit: has + more}
                yield from self._spread(choices, player, suits[position + 1 :], left - more, grown)

    def after(self, supply: int, hands: list[_Hand]) -> list[int]:
        guards = self._guards
        return [rest for hand in hands if (rest := supply - hand.cost) & guards == guards]

    def layers(self) -> list[Counter[int]]:
        """For each number of hands dealt, in how many ways each supply can be left."""
        layers, steps = [Counter({self.start: 1})], 0
        for hands in self.hands:
            steps += len(hands) * len(layers[-1])
            if steps > MOST_STEPS:
                raise Undecided("too many deals remain to count them")
            layer: Counter[int] = Counter()
            for supply, ways in layers[-1].items():
                self._deadline.check()
                for rest in self.after(supply, hands):
                    layer[rest] += ways
            layers.append(layer)
        return layers


def _lies(choices: Choices, player: int, counts: dict[int, int], laid: dict[int, int]) -> int:
    """The false answers of one hand; more than the budget if one of them cannot be a lie."""
    traded = {suit for who, suit in choices.denials if who == player}
    return sum(
        repeats if denial.may_lie else choices.budget + 1
        for suit in traded | counts.keys()
        for denial, repeats in choices.denials_of(player, suit).items()
        if counts.get(suit, 0) > denial.limit and all(laid[m] != suit for m in denial.excuses)
    )


def count_deals(game: Game, at: int | None = None, *, timeout: float | None = None) -> int:
    """How many starting deals fit the first `at` moves. Unnamed suits count as distinct.

    Raises `Undecided` if the game is too large.
    """
    return _Count(game, at, Deadline(timeout)).layers()[-1].total()


def deals(game: Game, at: int | None = None, *, timeout: float | None = None) -> Iterator[Witness]:
    """Each deal that `count_deals` counts, with one choice of hidden suits and lies that fits."""
    count = _Count(game, at, Deadline(timeout))
    alive = [set(layer) for layer in count.layers()]
    for row in reversed(range(len(count.hands))):
        hands, onward = count.hands[row], alive[row + 1]
        alive[row] = {each for each in alive[row] if onward.intersection(count.after(each, hands))}

    def extend(dealt: list[_Hand], supply: int) -> Iterator[Witness]:
        if len(dealt) == len(count.hands):
            face_down = {move: suit for hand in dealt for move, suit in hand.face_down.items()}
            held = [hand.counts for hand in dealt]
            yield count.frame.witness(fit_of(count.frame, held, face_down))
            return
        for hand in count.hands[len(dealt)]:
            if supply - hand.cost in alive[len(dealt) + 1]:
                yield from extend([*dealt, hand], supply - hand.cost)

    return extend([], count.start)
