"""Checking that a move wins by deduction, and that none of the moves before it does.

The asker wins once a single deal fits, or once she holds all of one suit in every deal that fits.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from qfcore.game.certificate import Certificate, Refutation, Rival
from qfcore.game.game import Game
from qfcore.game.lemmas import Limit, Search
from qfcore.verifier.playing import Hands, Suits, dealt, play_out, seat_of
from qfcore.verifier.refusal import Refused, require


def check_win(
    game: Game,
    claim: Certificate,
    suit_of: Suits,
    whole: set[tuple[int, int]],
    refute: Callable[[Refutation | Search, Limit], None],
) -> None:
    """Refuse unless the cells proved certain fix the deal, or one is among those held `whole`."""
    hands, certain = dealt(game, claim.witness, suit_of), set()
    held = {(player, suit) for player, hand in hands.items() for suit in +hand}
    for name, by_suit in (claim.win_proof or {}).items():
        for label, proof in by_suit.items():
            player, suit = seat_of(game, name), suit_of(label)
            in_play = suit < len(game.players) or not isinstance(proof, Search)
            require(in_play and player in hands, f"the deal leaves out {name} or {label}")
            refute(proof, (player, suit, hands[player][suit] - 1))
            certain.add((player, suit))
    one_deal = certain >= held and not claim.witness.others
    require(one_deal or certain & whole, "its win is not proved")


def check_no_win(game: Game, rivals: Sequence[Rival], moves: int) -> None:
    """Refuse unless the rivals leave every one of the first `moves` moves short of a win."""
    suit_of, suits = Suits(game), set[int]()
    deal: dict[str, Mapping[str, int]] = {}
    first: Hands | None = None
    two_deals, in_every_deal = False, set[tuple[int, int]]()
    for number, rival in enumerate(rivals, 1):
        least = 1 if first else moves
        require(least <= rival.moves <= moves, f"rival {number} is for the wrong number of moves")
        deal |= rival.witness.deal
        witness = replace(rival.witness, deal=deal)
        try:
            completed = play_out(game, game.record.prefix(rival.moves), witness, suit_of)
        except Refused as refusal:
            raise Refused(f"rival {number} does not fit: {refusal}") from None
        hands = dealt(game, witness, suit_of)
        suits.update(*hands.values())
        if first is None:
            first, in_every_deal = hands, completed
        two_deals |= rival.moves == moves and any(hands[p] != first[p] for p in first)
        in_every_deal = {c for c in in_every_deal if c in completed or c[0] > rival.moves}
    require(len(suits) <= len(game.players), "its rivals use too many suits between them")
    for move, _ in sorted(in_every_deal):
        raise Refused(f"it does not show that move {move} is no win by deduction")
    require(two_deals, f"it does not show that nobody has won by deduction by move {moves}")
