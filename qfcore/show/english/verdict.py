"""A result, read aloud."""

from __future__ import annotations

from qfcore.base.phrases import counted, listing
from qfcore.game.game import Game
from qfcore.judge.check import Result
from qfcore.show.english.argument import refutation_lines
from qfcore.show.english.deal import HANDS_SHOWN, witness_lines


def headline(result: Result) -> str:
    if result.verdict == "undecided":
        return "Undecided: the time ran out."
    if result.verdict == "consistent":
        if result.winner is None:
            return "Consistent."
        how = "by deduction" if result.game.rules.ending == "deduction" else "with an empty hand"
        return f"Consistent: {result.winner} wins {how} at move {result.won_at}."
    if result.move is None:
        why = "The time ran out before its move was found." if result.timed_out else ""
        return f"Contradiction. {why}".strip()
    line = "" if result.line is None else f" (line {result.line})"
    return f"Contradiction: {result.loser} loses at move {result.move}{line}."


def setting(game: Game) -> str:
    players, moves = counted(len(game.players), "player"), counted(len(game.record), "move")
    text = f"{players}, {moves}, rules {game.rules}."
    if game.origin.players_inferred:
        text += (
            f"\nNo players are given, so the seats come from the moves: {listing(game.players)}."
            "\nThe verdict depends on their number; set 'players' if others were at the table."
        )
    return text


def explain(result: Result) -> str:
    evidence, refutation = result._evidence, result._refutation
    witness = evidence and evidence[0].witness(evidence[1], HANDS_SHOWN)
    game, lines = result.game, [headline(result)]
    if result.move is not None:
        lines += [f"  {game.moves[result.move - 1]}", ""]
        if refutation is not None:
            lines += refutation_lines(game, refutation)
        elif result.timed_out:
            lines.append("The time ran out before a short certificate was found.")
        else:
            lines += [
                "No choice of hidden suits and false answers fits. There are too many choices",
                "to go through by cases, so there is no short certificate.",
            ]
    elif witness is not None:
        lines += ["", "A starting deal that fits:", *witness_lines(witness)]
        if result.timed_out:
            lines += ["", "The time ran out before a win by deduction was found or ruled out."]
    lines += ["", setting(game)]
    if result.moves_after:
        lines.append(f"{counted(result.moves_after, 'move')} came after the end, unjudged.")
    return "\n".join(lines)
