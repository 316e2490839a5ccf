"""Judging a game: its verdict, its first contradiction or its winner, and the proof."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from qfcore.base.errors import Deadline, InputError, Undecided
from qfcore.base.files import Path
from qfcore.base.showing import drawn, written
from qfcore.game.certificate import Certificate, Refutation, Witness
from qfcore.game.game import Game
from qfcore.game.legality import Replay, replay
from qfcore.judge.solving import Failure, Progress, attempt, first_failure
from qfcore.named.frame import Fit, Frame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Verdict = Literal["consistent", "contradiction", "undecided"]


@dataclass(frozen=True, repr=False)
class Result:
    """What `check` found. `move` and `loser` are those of the first contradiction."""

    game: Game
    verdict: Verdict
    _: KW_ONLY
    move: int | None = None
    loser: str | None = None
    winner: str | None = None
    won_at: int | None = None
    timed_out: bool = False
    _evidence: tuple[Frame, Fit] | None = field(default=None, compare=False)
    _refutation: Refutation | None = field(default=None, compare=False)

    @property
    def line(self) -> int | None:
        """The line of the first contradiction, if the game was read from text."""
        return None if self.move is None else self.game.origin.line(self.move)

    @property
    def moves_after(self) -> int:
        """How many moves follow the end of the game, and so were not judged."""
        end = self.move or self.won_at
        return 0 if end is None else len(self.game.record) - end

    @cached_property
    def witness(self) -> Witness | None:
        """A way in which the game could have gone, up to the contradiction if there is one."""
        return self._evidence and self._evidence[0].witness(self._evidence[1])

    @cached_property
    def certificate(self) -> Certificate | None:
        """None if the game is undecided, or if hidden choices leave it no short proof."""
        if self.witness is None or (self.verdict == "contradiction" and self._refutation is None):
            return None
        proof = None
        if self.won_at and self._evidence and len(self._evidence[0].record) < len(self.game.record):
            from qfcore.judge.deduction import win_proof

            frame, found = self._evidence
            if (proof := win_proof(frame, found.held)) is None:
                return None
        return Certificate(
            verdict="consistent" if self.verdict == "consistent" else "contradiction",
            players=len(self.game.players),
            rules=self.game.rules,
            witness=self.witness,
            move=self.move,
            loser=self.loser,
            refutation=self._refutation,
            winner=self.winner,
            won_at=self.won_at,
            win_proof=proof,
        )

    def explain(self) -> str:
        """The verdict and its proof in plain English."""
        return written(self)

    def plot(self, path: Path | None = None) -> Figure:
        """A small named game's flow network with its flow or cut, saved if a path is given."""
        return drawn(self, path)

    def __bool__(self) -> bool:
        """Whether the game is consistent. Neither answer is right for an undecided one."""
        if self.verdict == "undecided":
            raise Undecided("the time limit ran out")
        return self.verdict == "consistent"

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"<Result: {written(self, 'headline')}>"

    def _repr_html_(self) -> str:
        return written(self, "html")


def check(
    game: Game,
    *,
    timeout: float | None = None,
    locate: bool = True,
    progress: Progress | None = None,
) -> Result:
    """Judge a game up to its first contradiction or win. Raises `IllegalMove` for one before that.

    `locate=False` asks for the verdict alone, which is quicker on hard games: it does not look
    for the first bad move, or for a win by deduction that could not change the verdict. During
    that search, `progress(first, last)` is told which moves may still be the first bad one.
    """
    if not isinstance(game, Game):
        raise InputError("check takes a game; make one with qfcore.read or qfcore.parse")
    deadline, played = Deadline(timeout), replay(game)
    frame = Frame.of(game, played.legal)
    deduction = game.rules.ending == "deduction"
    so_far = Result(game, "undecided")
    try:
        found = attempt(frame, deadline)
        if isinstance(found, Fit):
            if played.error is None:
                so_far = _consistent(frame, found, played)
            if deduction and (locate or played.error):
                so_far = _won_by_deduction(frame, found, deadline) or so_far
            if played.error and so_far.verdict == "undecided":
                raise played.error
            return so_far
        # An earlier win by deduction would end the game before its contradiction.
        if not deduction:
            so_far = Result(game, "contradiction")
            if not locate:
                return so_far
        failure = first_failure(frame, found, deadline, progress)
        before = frame.prefix(failure.move - 1)
        if deduction and (won := _won_by_deduction(before, failure.before, deadline)):
            return won
        loser = frame.player_name(failure.speaker)
        evidence = frame, failure.before
        so_far = Result(game, "contradiction", move=failure.move, loser=loser, _evidence=evidence)
        return replace(so_far, _refutation=_refutation(failure, deadline))
    except Undecided:
        return replace(so_far, timed_out=True)


def _consistent(frame: Frame, found: Fit, played: Replay) -> Result:
    result = Result(frame.game, "consistent", _evidence=(frame, found))
    if played.table.winner is None:
        return result
    return replace(result, winner=frame.game.players[played.table.winner], won_at=played.legal)


def _won_by_deduction(frame: Frame, known: Fit, deadline: Deadline) -> Result | None:
    from qfcore.judge.deduction import first_win

    move = first_win(frame, known, deadline)
    if move is None:
        return None
    winner = frame.player_name(frame.record.actors[move - 1])
    evidence = frame, known
    if len(frame.record) < len(frame.game.record):
        # Some later move is illegal or impossible, so the evidence stops at the win.
        lies = tuple(index for index in known.false_answers if index < move)
        evidence = frame.prefix(move), replace(known, false_answers=lies)
    return Result(frame.game, "consistent", winner=winner, won_at=move, _evidence=evidence)


def _refutation(failure: Failure, deadline: Deadline) -> Refutation | None:
    if failure.conflict:
        return failure.conflict.argument(failure.frame)
    from qfcore.hidden.cases import refute

    return refute(failure.frame, deadline)


def certify(game: Game, witness: Witness) -> Certificate:
    """The certificate of a game whose witness is known. Raises `InputError` if it does not fit.

    Nothing is searched, except for the winner under `ending: deduction`. A witness need not fit the
    moves after such a win; the certificate then holds the checker's own.
    """
    from qfcore.verifier.verify import verify

    played = replay(game)
    seat = played.table.winner
    plain = Certificate(
        verdict="consistent", players=len(game.players), rules=game.rules, witness=witness
    )
    certificate = plain
    if seat is not None:
        certificate = replace(plain, winner=game.players[seat], won_at=played.legal)
    elif game.rules.ending == "deduction" and (result := check(game)).won_at:
        certificate = replace(plain, winner=result.winner, won_at=result.won_at)
        if result.moves_after and not verify(game, certificate):
            lies = tuple(move for move in witness.false_answers if move <= result.won_at)
            certify(game.prefix(result.won_at), replace(witness, false_answers=lies))
            certificate = result.certificate or certificate
    if not (verification := verify(game, certificate)):
        raise InputError(f"the witness does not fit the game: {verification.reason}")
    return certificate
