"""Making the witness that a construction intends, and reading one that a solver found."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from qfcore import Game, Witness
from qfcore.base import names
from qfcore.game.moves import HIDDEN, LAY, NO, YES


class Deal:
    """Starting hands by name, and the suit of each player's face-down set."""

    def __init__(self, hand: int) -> None:
        self.hand = hand
        self.hands: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.face_down: dict[str, str] = {}

    def give(self, player: str, suit: str, count: int = 1) -> None:
        self.hands[player][suit] += count

    def share_the_rest(self, players: Iterable[str], suits: Iterable[str]) -> None:
        """Fill these hands with what is left of these suits, in order.

        A hand that this makes a full set swaps one finger with another that it filled.
        """
        dealt: Counter[str] = Counter()
        for held in self.hands.values():
            dealt.update(held)
        left = [(suit, self.hand - dealt[suit]) for suit in suits if dealt[suit] < self.hand][::-1]
        filled_with = {}
        for player in players:
            while room := self.hand - self.hands[player].total():
                suit, count = left.pop()
                self.give(player, suit, min(room, count))
                filled_with[player] = suit
                if count > room:
                    left.append((suit, count - room))
        for player, suit in filled_with.items():
            if self.hands[player][suit] == self.hand:
                other = next(each for each in filled_with if each != player)
                self.hands[player] += Counter({suit: -1, filled_with[other]: 1})
                self.hands[other] += Counter({suit: 1, filled_with[other]: -1})
                filled_with[other] = suit

    def witness(self, game: Game) -> Witness:
        """This deal with the move numbers of `game`, in which any order of moves will do."""
        number = {name: suit for suit, name in enumerate(game.suits)}
        deal = {player: dict(self.hands[player]) for player in game.players}
        counts = {
            (seat, number[suit]): count
            for seat, hand in enumerate(deal.values())
            for suit, count in hand.items()
            if suit in number
        }
        face_down = {
            move: self.face_down[game.players[game.record.actors[move - 1]]]
            for move, suit in enumerate(game.record.suits, 1)
            if suit == HIDDEN
        }
        hidden = {move: number[suit] for move, suit in face_down.items()}
        return Witness(deal, face_down, false_answers(game, counts, hidden))


def false_answers(
    game: Game, counts: Mapping[tuple[int, int], int], hidden: Mapping[int, int]
) -> tuple[int, ...]:
    """The false "no" answers, given the deal by seat and suit, and the suit of each hidden set."""
    held, false = Counter(counts), []
    for move, (kind, actor, target, suit) in enumerate(game.record, 1):
        if kind == NO:
            if held.get((target, suit)):
                false.append(move)
        elif kind == YES:
            held[actor, suit] += 1
            held[target, suit] -= 1
        elif kind == LAY:
            held[actor, hidden.get(move, suit)] -= game.rules.hand
    return tuple(false)


class Hands:
    """The starting hands of a witness, however it spells the names."""

    def __init__(self, witness: Witness) -> None:
        self._hands: Mapping[str, Mapping[str, int]] = {
            names.key(player): {names.key(suit): count for suit, count in hand.items() if count}
            for player, hand in witness.deal.items()
        }

    def count(self, player: str, suit: str) -> int:
        return self.of(player).get(names.key(suit), 0)

    def of(self, player: str) -> Mapping[str, int]:
        """Her suits, as `qfcore.names.key` spells them. Empty if the witness leaves her out."""
        return self._hands.get(names.key(player), {})
