"""From a deal to a witness: the hidden suits and the false answers follow by playing it out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from qfcore import Game, Witness
from qfcore.base import names
from qfcore.game.moves import HIDDEN, LAY, NO, YES


def as_witness(game: Game, given: Any) -> Any:
    """Work out whatever a deal, or a witness, leaves unsaid. The checker judges the result."""
    witness = Witness(given) if isinstance(given, Mapping) else given
    if type(witness) is not Witness or not _is_deal(game, witness.deal):
        return witness
    if witness is not given:
        deal = {player: dict(given[player]) for player in sorted(given, key=game.players.seat)}
        witness = Witness(deal, others=len(game.players) - len(deal))
    needs_suits = not witness.face_down and HIDDEN in game.record.suits
    if not needs_suits and (witness.false_answers or not game.rules.lies):
        return witness
    suits = [*game.suits, *(suit for hand in witness.deal.values() for suit in hand)]
    suits += witness.face_down.values()
    number: dict[str, int] = {}
    for index, suit in enumerate(suits):
        number.setdefault(names.key(suit), index)
    counts = {
        (game.players.seat(player), number[names.key(suit)]): count
        for player, hand in witness.deal.items()
        for suit, count in hand.items()
    }
    hidden = {move: number[names.key(suit)] for move, suit in witness.face_down.items()}
    false = false_answers(game, counts, hidden)
    face_down = {move: suits[suit] for move, suit in hidden.items()}
    return replace(witness, face_down=face_down, false_answers=witness.false_answers or false)


def _is_deal(game: Game, deal: object) -> bool:
    return isinstance(deal, Mapping) and all(
        isinstance(player, str)
        and game.players.find(player) is not None
        and isinstance(hand, Mapping)
        and all(isinstance(suit, str) and type(count) is int for suit, count in hand.items())
        for player, hand in deal.items()
    )


def false_answers(
    game: Game, counts: Mapping[tuple[int, int], int], hidden: dict[int, int]
) -> tuple[int, ...]:
    """The false "no" answers, given the deal by seat and suit.

    `hidden` has the suit of each face-down set by move. One that it lacks is added to it.
    """
    held: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for (seat, suit), count in counts.items():
        held[seat][suit] = count
    false = []
    for move, (kind, actor, target, suit) in enumerate(game.record, 1):
        if kind == NO:
            if held[target].get(suit):
                false.append(move)
        elif kind == YES:
            held[actor][suit] += 1
            held[target][suit] -= 1
        elif kind == LAY:
            if suit == HIDDEN and move not in hidden and held[actor]:
                hidden[move] = _laid_down(game, move, held[actor])
            held[actor][hidden.get(move, suit)] -= game.rules.hand
    return tuple(false)


def _laid_down(game: Game, move: int, hand: Counter[int]) -> int:
    """Her full set. Of several, the one that she denies first, and none that she needs later."""
    most = max(hand.values())
    full = [suit for suit, count in hand.items() if count == most]
    if len(full) == 1:
        return full[0]
    later, seat = [*game.record][move:], game.record.actors[move - 1]
    hers = [(kind, suit) for kind, _, target, suit in later if target == seat]

    def urgency(suit: int) -> tuple[bool, int]:
        needed = (YES, suit) in hers or (LAY, suit) in hers
        return needed, hers.index((NO, suit)) if (NO, suit) in hers else len(hers)

    return min(full, key=urgency)
