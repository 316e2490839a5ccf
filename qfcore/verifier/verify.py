"""What a certificate must show for each verdict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from qfcore.base.gc_pause import gc_paused
from qfcore.game.certificate import Certificate, Refutation
from qfcore.game.game import Game
from qfcore.game.lemmas import Limit, Lrat, Search
from qfcore.game.moves import LAY, OPEN, Record
from qfcore.verifier.cases import Cases
from qfcore.verifier.formula import Formula
from qfcore.verifier.lrat import check_lrat
from qfcore.verifier.playing import Suits, follow_turns, play_out, seat_of
from qfcore.verifier.refusal import Refused, require
from qfcore.verifier.swaps import doubt_no_win, doubt_win
from qfcore.verifier.table import Table
from qfcore.verifier.wins import check_no_win, check_win

ProofCheck = Callable[[Sequence[Sequence[int]], Lrat], None]
"""Raises `Refused` unless the proof refutes the clauses."""


@dataclass(frozen=True)
class Verification:
    """`reason` says why a certificate is refused; `unproved` lists what it leaves unchecked."""

    valid: bool
    reason: str | None = None
    unproved: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.valid


def verify(game: Game, certificate: Certificate) -> Verification:
    """Whether a certificate proves its verdict for this game."""
    return verify_with(game, certificate, check_lrat)


@gc_paused()
def verify_with(game: Game, certificate: Certificate, check_proof: ProofCheck) -> Verification:
    """The same, handing each formula and its LRAT proof to `check_proof`."""
    if not isinstance(certificate, Certificate):
        return Verification(False, "it is no Certificate; see Certificate.read and from_json")
    try:
        seats, rules = certificate.players, certificate.rules
        require(seats == len(game.players), f"it is for {seats} players, not {len(game.players)}")
        require(rules == game.rules, f"it is for the rules '{rules}', not '{game.rules}'")
        if rules.variant:
            from qfcore.verifier.variants import check_variant

            check_variant(game, certificate, check_proof)
            return Verification(True)
        prove = {"consistent": _consistent, "contradiction": _contradiction}[certificate.verdict]
        return Verification(True, unproved=prove(game, certificate, check_proof))
    except Refused as refusal:
        return Verification(False, str(refusal))


def _consistent(game: Game, claim: Certificate, check_proof: ProofCheck) -> tuple[str, ...]:
    lost = claim.move, claim.loser, claim.refutation, claim.within
    require(lost == (None,) * 4, "a consistent game has no losing move")
    deduction, won_at = game.rules.ending == "deduction", claim.won_at
    require(won_at is None or 1 <= won_at <= len(game.record), f"there is no move {won_at}")
    require(not claim.win_proof or (deduction and won_at), "it proves a win that it does not claim")
    # Moves after a win are excused only if the win is proved.
    steps = game.record.prefix(won_at) if won_at and claim.win_proof else game.record
    winner = follow_turns(game, steps)
    if deduction and won_at:
        require(steps.kinds[won_at - 1] != OPEN, "an open question wins nothing")
        winner = steps.actors[won_at - 1]
    else:
        require(won_at == (None if winner is None else len(steps)), "it has the wrong winner")
    claimed = None if claim.winner is None else seat_of(game, claim.winner)
    require(claimed == winner, "it has the wrong winner")
    suit_of = Suits(game)
    completed = play_out(game, steps, claim.witness, suit_of)
    if not deduction:
        return ()
    if won_at is None:
        answered = len(steps) - steps.kinds.count(OPEN)
        return _no_win(game, claim, answered, "that nobody has won by deduction")
    if not claim.win_proof and claim.rivals is None:
        doubt_win(game, claim.witness, won_at)
        doubt_no_win(game, claim.witness, won_at - 1)
        return (f"that move {won_at} is the first win by deduction",)
    refute = _refuter(game, steps, suit_of, check_proof)
    whole = {(steps.actors[won_at - 1], suit) for move, suit in completed if move == won_at}
    check_win(game, claim, suit_of, whole, refute)
    return _no_win(game, claim, won_at - 1, f"that nobody won by deduction before move {won_at}")


def _contradiction(game: Game, claim: Certificate, check_proof: ProofCheck) -> tuple[str, ...]:
    move = claim.within if claim.move is None else claim.move
    located = claim.within is None
    if move is None or claim.refutation is None or located != (claim.loser is not None):
        raise Refused("a contradiction needs a move, a loser and a refutation")
    won = claim.winner, claim.won_at, claim.win_proof
    require(won == (None, None, None), "a contradiction has no winner")
    require(1 <= move <= len(game.record), f"there is no move {move}")
    steps, deduction = game.record.prefix(move), game.rules.ending == "deduction"
    follow_turns(game, steps)
    if claim.loser is None:
        require(claim.move is None, "it names a move, and no loser")
        require(not deduction, "it does not show that nobody won by deduction first")
    else:
        kind, actor, target, _ = steps[-1]
        loser = seat_of(game, claim.loser)
        before, question = steps.prefix(move - 1), replace(steps, kinds=steps.kinds.copy())
        question.kinds[-1] = OPEN
        if kind != LAY and loser == actor and game.rules.asker_holds:
            steps, fitted = question, before
        else:
            require(loser == target and kind != OPEN, f"{claim.loser} claims nothing in that move")
            fitted = before if kind == LAY else question
        play_out(game, fitted, claim.witness, Suits(game))
    _refuter(game, steps, Suits(game), check_proof)(claim.refutation, None)
    if not deduction:
        return ()
    return _no_win(game, claim, move - 1, f"that nobody won by deduction before move {move}")


def _no_win(game: Game, claim: Certificate, moves: int, in_words: str) -> tuple[str, ...]:
    """Check that the first `moves` moves win nothing, or else say that it is left unproved."""
    if moves and claim.rivals is None:
        doubt_no_win(game, claim.witness, moves)
        return (in_words,)
    if moves and claim.rivals is not None:
        check_no_win(game, claim.rivals, moves)
    return ()


def _refuter(
    game: Game, steps: Record, suit_of: Suits, check_proof: ProofCheck
) -> Callable[[Refutation | Search, Limit | None], None]:
    """A check that no way of playing legal steps exists, supposing a ceiling if one is given."""
    cases = Cases(game, steps, suit_of)

    def refute(proof: Refutation | Search, supposed: Limit | None) -> None:
        if isinstance(proof, Search):
            table = Table(len(game.players), game.rules, steps, supposed)
            check_proof(Formula(table, proof.cores, proof.counts).clauses, proof.proof)
        else:
            cases.supposed = supposed
            cases.check(proof, {}, frozenset())

    return refute
