"""Putting a certificate together from what the solvers found."""

from __future__ import annotations

from dataclasses import dataclass, replace

from qfcore.base.errors import Deadline
from qfcore.game.certificate import Certificate, Witness
from qfcore.game.moves import OPEN
from qfcore.judge.proving.refuting import Contradiction
from qfcore.named.frame import Fit, Frame


@dataclass(frozen=True)
class Evidence:
    """What the solvers found. `fit` fits the frame, or all that precedes the `contradiction`."""

    frame: Frame
    fit: Fit | None
    contradiction: Contradiction | None = None
    no_win: bool = False
    """Whether a win by deduction has been ruled out."""

    def certificate(
        self,
        move: int | None,
        loser: str | None,
        winner: str | None,
        won_at: int | None,
        deadline: Deadline,
    ) -> Certificate:
        """Raises `Undecided` if the time runs out, or a proof is too large."""
        frame, found, wrong = self.frame, self.fit, self.contradiction
        deduction = frame.rules.ending == "deduction"
        certificate = Certificate(
            verdict="contradiction" if wrong else "consistent",
            players=len(frame.game.players),
            rules=frame.rules,
            witness=frame.witness(found) if found else Witness({}),
            move=move,
            loser=loser,
            refutation=wrong.refutation(deadline) if wrong else None,
            winner=winner,
            won_at=won_at,
            within=len(wrong.frame.record) if wrong and move is None else None,
        )
        if found is None or not deduction:
            return certificate
        from qfcore.judge.proving.wins import rivals, win_proof

        if won_at:
            proof = win_proof(frame.prefix(won_at), found.held, deadline)
            witness = certificate.witness.until(won_at)
            certificate = replace(certificate, win_proof=proof, witness=witness)
        end = move or won_at
        before = end - 1 if end else len(frame.record) - frame.record.kinds.count(OPEN)
        if not before:
            return certificate
        return replace(certificate, rivals=rivals(frame.prefix(before), found, deadline))
