"""Why a player holds what she can, read aloud."""

from __future__ import annotations

from qfcore.judge.state import Reason
from qfcore.show.english.argument import refutation_lines
from qfcore.show.english.deal import witness_lines


def reason_text(reason: Reason) -> str:
    game, (player, suit), least, most = reason._game, reason._cell, reason.least, reason.most
    amount = f"exactly {least}" if least == most else f"from {least} to {most}"
    lines = [f"After move {len(game.record)}, {player} holds {amount} {suit}."]
    ends = (least, -1, "fewer", reason.least_witness), (most, 1, "more", reason.most_witness)
    for (end, step, word, witness), proof in zip(ends, reason._beyond, strict=True):
        if 0 <= end + step <= game.rules.hand:
            lines += ["", f"Suppose that {player} holds {word} than {end}."]
            no_short_proof = ["No choice fits, but there are too many to go through by cases."]
            lines += refutation_lines(game, proof) if proof else no_short_proof
        elif step > 0:
            lines += ["", f"No more: a suit has only {end} fingers."]
        if step > 0 or least < most:
            lines += ["", f"A starting deal that leaves {player} with {end}:"]
            lines += witness_lines(witness)
    return "\n".join(lines)
