"""Catching a false claim about a win by deduction, where a version 1 certificate gives no proof.

This only ever refuses, so no accepted verdict rests on it. Two deals within the same intervals
differ by **swaps**: rings of players, each of whom hands one finger to the next. A breadth-first
search finds one in time O(N²). With no lies and all of at most 100 hands listed, that catches
every false claim.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from qfcore.game.certificate import Witness
from qfcore.game.game import Game
from qfcore.game.moves import OPEN
from qfcore.verifier.playing import Hands, Suits, dealt, play_out
from qfcore.verifier.refusal import require
from qfcore.verifier.table import Table

_MOST_HANDS = 100


def doubt_win(game: Game, witness: Witness, move: int) -> None:
    """Refuse if swaps in the witness's deal show that this move does not win."""
    if len(witness.deal) <= _MOST_HANDS:
        swaps = _Swaps(game, witness, move)
        short = all(swaps.may_lose(*cell) for at, cell in swaps.completed if at == move)
        two_deals = witness.others > 2 or any(swaps.may_lose(*cell) for cell in swaps.held)
        require(not (short and two_deals), f"move {move} wins nothing, as other deals fit too")


def doubt_no_win(game: Game, witness: Witness, moves: int) -> None:
    """Refuse if the lack of a swap shows that one of the first `moves` moves wins."""
    if moves and len(witness.deal) <= _MOST_HANDS:
        swaps, missed = _Swaps(game, witness, moves), "it misses a win by deduction by move"
        one_deal = not witness.others and all(swaps.must_keep(*cell) for cell in swaps.held)
        require(not one_deal, f"{missed} {moves}")
        # What is certain stays so, so it is enough to try the last move that a cell could win.
        last = {cell: at for at, cell in swaps.completed}
        for cell, move in list(last.items())[:_MOST_HANDS]:
            require(not _Swaps(game, witness, move).must_keep(*cell), f"{missed} {move}")


class _Swaps:
    """The deals near a witness's, after some moves. `completed` has the askers' whole suits."""

    def __init__(self, game: Game, witness: Witness, moves: int) -> None:
        steps, suit_of, seats = game.record.prefix(moves), Suits(game), len(game.players)
        self._witness, self._hands = witness.until(moves), dealt(game, witness, suit_of)
        self.held = [(player, suit) for player, hand in self._hands.items() for suit in +hand]
        whole = sorted(play_out(game, steps, self._witness, suit_of))
        self.completed = [(move, (steps.actors[move - 1], suit)) for move, suit in whole]
        self._any_lies = Table(seats, game.rules, steps, None)
        excused = replace(steps, kinds=steps.kinds.copy())
        for move in self._witness.false_answers:
            excused.kinds[move - 1] = OPEN
        self._same_lies = Table(seats, game.rules.replace(lies=0), excused, None)

    def must_keep(self, player: int, suit: int) -> bool:
        """True only if no deal that fits starts her with fewer of the suit."""
        if self._witness.others:
            return self._hands[player][suit] == self._any_lies.low(player, suit)
        return self._swapped(self._any_lies, player, suit) is None

    def may_lose(self, player: int, suit: int) -> bool:
        """True only if some deal that fits starts her with fewer of the suit."""
        if self._swapped(self._same_lies, player, suit):
            return True
        table = self._any_lies
        hands = self._swapped(table, player, suit)
        return hands is not None and table.spare >= sum(
            price
            for (each, most), prices in table.price.items()
            for denied, price in prices.items()
            if hands[each][denied] > most
        )

    def _swapped(self, table: Table, first: int, lost: int) -> Hands | None:
        """The deal after a swap within the table's intervals, in which `first` gives up `lost`."""
        hands = self._hands
        if hands[first][lost] <= table.low(first, lost):
            return None
        unseen = {suit for _, suit in self.held} - {lost}
        queue, gives_to = [first], {first: (lost, first)}
        for taker in queue:
            if taker != first and hands[taker][lost] < table.high(taker, lost):
                return _passed_round(hands, gives_to | {first: (lost, taker)}, first)
            wanted = [suit for suit in unseen if hands[taker][suit] < table.high(taker, suit)]
            unseen.difference_update(wanted)
            for suit in wanted:
                for giver, hand in hands.items():
                    if giver not in gives_to and hand[suit] > table.low(giver, suit):
                        gives_to[giver] = suit, taker
                        queue.append(giver)
        return None


def _passed_round(hands: Hands, gives_to: dict[int, tuple[int, int]], giver: int) -> Hands:
    after = {player: Counter(hand) for player, hand in hands.items()}
    while giver in gives_to:
        suit, taker = gives_to.pop(giver)
        after[giver][suit] -= 1
        after[taker][suit] += 1
        giver = taker
    return after
