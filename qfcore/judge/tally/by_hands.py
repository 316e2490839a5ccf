"""Counting and listing deals by trying each hand on each supply, under any rules.

Every statement is about one player's hand, so each hand's cheapest story is found on its own.
Only the suit totals and the budget of lies tie the hands together. The time is the number of hands
times the number of supplies.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from math import comb, prod
from random import Random

from qfcore.base.errors import Deadline, Undecided
from qfcore.hidden.choices import Choices, fit_of, gather
from qfcore.named.frame import Fit, Frame

MOST_HANDS = 200_000
MOST_STEPS = 60_000_000


@dataclass(frozen=True)
class _Hand:
    counts: dict[int, int]
    namings: list[dict[int, int]]
    """The suits of its face-down sets, in each of its cheapest stories."""
    weight: int
    cost: int
    """Its fingers of each suit and its lies, packed into the fields of one number."""


class ByHands:
    def __init__(self, frame: Frame, deadline: Deadline, *, shuffled: bool) -> None:
        self.frame, self._deadline, self._shuffled = frame, deadline, shuffled
        choices = gather(self.frame, deadline, every_unnamed_suit=True)
        self.hands: list[list[_Hand]] = [[]]
        self._hands_tried, self.start, self._guards = 0, 0, 0
        if choices is not None:
            hand, size = frame.rules.hand, self.frame.size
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
                lies = min(told for told, _ in stories)
                if lies <= choices.budget:
                    cheapest = [laid for told, laid in stories if told == lies]
                    weight = _orders(counts.values()) if self._shuffled else 1
                    yield _Hand(counts, cheapest, weight, self._pack(counts, lies))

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

    def _after(self, supply: int, hands: list[_Hand]) -> list[tuple[int, _Hand]]:
        guards = self._guards
        return [(rest, hand) for hand in hands if (rest := supply - hand.cost) & guards == guards]

    def _layers(self) -> list[Counter[int]]:
        """For each number of hands dealt, in how many ways each supply can be left."""
        layers, steps = [Counter({self.start: 1})], 0
        for hands in self.hands:
            steps += len(hands) * len(layers[-1])
            if steps > MOST_STEPS:
                raise Undecided("too many deals remain to count them")
            layer: Counter[int] = Counter()
            for supply, ways in layers[-1].items():
                self._deadline.check()
                for rest, hand in self._after(supply, hands):
                    layer[rest] += ways * hand.weight
            layers.append(layer)
        return layers

    def _ahead(self, layers: list[Counter[int]]) -> list[dict[int, int]]:
        """For each number of hands dealt, in how many ways each supply can be used up."""
        ahead = [dict.fromkeys(layers[-1], 1)]
        for hands, supplies in zip(self.hands[::-1], layers[-2::-1], strict=True):
            onward, row = ahead[0], {}
            for supply in supplies:
                self._deadline.check()
                row[supply] = sum(onward[r] * hand.weight for r, hand in self._after(supply, hands))
            ahead.insert(0, row)
        return ahead

    def total(self) -> int:
        return self._layers()[-1].total()

    def by_hand(self) -> Iterator[tuple[int, _Hand, int]]:
        """Each player and hand, with the weight of the deals that give it to her."""
        layers = self._layers()
        for player, onward in enumerate(self._ahead(layers)[1:]):
            for hand in self.hands[player]:
                self._deadline.check()
                pairs = layers[player].items()
                ways = sum(ways * onward.get(supply - hand.cost, 0) for supply, ways in pairs)
                yield player, hand, ways * hand.weight

    def deals(self) -> Iterator[Fit]:
        ahead = self._ahead(self._layers())

        def extend(dealt: list[_Hand], supply: int) -> Iterator[Fit]:
            if len(dealt) == len(self.hands):
                yield self._fit(dealt, [hand.namings[0] for hand in dealt])
                return
            for rest, hand in self._after(supply, self.hands[len(dealt)]):
                if ahead[len(dealt) + 1][rest]:
                    yield from extend([*dealt, hand], rest)

        return extend([], self.start)

    def draw(self, random: Random) -> Fit | None:
        ahead, supply, dealt = self._ahead(self._layers()), self.start, []
        if not ahead[0][supply]:
            return None
        for hands, onward in zip(self.hands, ahead[1:], strict=True):
            options = self._after(supply, hands)
            totals = list(accumulate(onward[rest] * hand.weight for rest, hand in options))
            supply, hand = options[bisect_right(totals, random.randrange(totals[-1]))]
            dealt.append(hand)
        return self._fit(dealt, [random.choice(hand.namings) for hand in dealt])

    def _fit(self, dealt: list[_Hand], namings: list[dict[int, int]]) -> Fit:
        face_down = {move: suit for naming in namings for move, suit in naming.items()}
        return fit_of(self.frame, [hand.counts for hand in dealt], face_down)


def _orders(counts: Iterable[int]) -> int:
    """In how many orders a hand can be dealt."""
    held = list(counts)
    return prod(map(comb, accumulate(held), held))


def _lies(choices: Choices, player: int, counts: dict[int, int], laid: dict[int, int]) -> int:
    """The false answers of one hand; more than the budget if one of them cannot be a lie."""
    traded = {suit for who, suit in choices.denials if who == player}
    return sum(
        repeats
        for suit in traded | counts.keys()
        for denial, repeats in choices.denials_of(player, suit).items()
        if counts.get(suit, 0) > denial.limit and all(laid[m] != suit for m in denial.excuses)
    )
