"""A result, read aloud."""

from __future__ import annotations

from qfcore.base.errors import Deadline, Undecided
from qfcore.base.phrases import counted, listing
from qfcore.game.game import Game
from qfcore.judge.check import Result
from qfcore.judge.proving.refuting import Contradiction
from qfcore.show.english.argument import refutation_lines
from qfcore.show.english.deal import HANDS_SHOWN, witness_lines
from qfcore.show.english.source import source_lines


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
    game, evidence, lines = result.game, result._evidence, [headline(result)]
    if evidence and evidence.contradiction and result.move is not None:
        lines += [f"  {game.moves[result.move - 1]}", ""]
        lines += _why(game, evidence.contradiction, Deadline(result._time_left))
    elif evidence and evidence.fit:
        witness = evidence.frame.witness(evidence.fit, HANDS_SHOWN)
        lines += ["", "A starting deal that fits:", *witness_lines(witness)]
        if result.timed_out:
            lines += ["", "The time ran out before a win by deduction was found or ruled out."]
    lines += ["", setting(game)]
    if result.moves_after:
        lines.append(f"{counted(result.moves_after, 'move')} came after the end, unjudged.")
    return "\n".join(lines)


def _why(game: Game, contradiction: Contradiction, deadline: Deadline) -> list[str]:
    try:
        if cases := contradiction.by_cases(deadline):
            return refutation_lines(game, cases) + source_lines(game, cases)
        from qfcore.show.english.grounds import grounds_lines

        grounds = contradiction.grounds(deadline)
        return grounds_lines(game, grounds) + source_lines(game, grounds)
    except Undecided as why:
        return [
            "No choice of hidden suits and false answers fits.",
            f"No reason is given, as {why}.",
        ]
