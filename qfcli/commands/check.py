"""Find a game's first contradiction and why it is one, or a deal that fits."""

from __future__ import annotations

import argparse
import sys

import qfcore
from qfcli import options
from qfcli.output import (
    BAD_INPUT,
    EXIT_CODES,
    NO,
    UNDECIDED,
    YES,
    report_error,
    say,
    say_json,
    status_line,
    warn_unwritten,
)
from qfcore.base.errors import Deadline
from qfcore.base.phrases import counted

EXAMPLES = """\
  qf check game.qf
  qf check game.qf --certificate proof.json
  qf check --rules berkeley --json round1.qf round2.qf
  qf check game.qf --fewest-lies
  cat game.qf | qf check -"""

_RANK = [YES, NO, UNDECIDED, BAD_INPUT]
_LIES_SHOWN = 20
_KEYS = ("verdict", "move", "line", "loser", "winner", "won_at", "moves_after")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a transcript, or - for stdin")
    parser.add_argument("--certificate", metavar="OUT", help="write the proof as JSON")
    parser.add_argument(
        "--fewest-lies",
        action="store_true",
        help="also find the fewest false answers that mend the game",
    )
    parser.add_argument(
        "--verdict-only", action="store_true", help="do not search for the first bad move"
    )
    options.add_timeout_flag(parser)
    options.add_json_flag(parser)
    options.add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.certificate and len(arguments.files) > 1:
        raise qfcore.InputError("--certificate takes one game at a time")
    options.protect_inputs(arguments.certificate, *arguments.files)
    codes: list[int] = []
    for path in arguments.files:
        if len(arguments.files) > 1 and not arguments.json:
            say(f"{chr(10) * bool(codes)}== {path}")
        try:
            codes.append(_check(path, arguments))
        except qfcore.InputError as error:
            report_error(error, as_json=arguments.json)
            codes.append(BAD_INPUT)
    return max(codes, key=_RANK.index)


def _check(path: str, arguments: argparse.Namespace) -> int:
    deadline = Deadline(arguments.timeout)
    try:
        game = options.read_game(path, arguments)
    except qfcore.Undecided:
        return _unread(path, arguments)
    with status_line() as show:
        result = qfcore.check(
            game,
            timeout=deadline.remaining(),
            locate=not arguments.verdict_only,
            progress=lambda first, last: show(
                f"No deal fits. Seeking the first bad move in {first:,} to {last:,} ..."
            ),
        )
    code = EXIT_CODES[result.verdict]
    fields: dict[str, object] = {"file": path} | {key: getattr(result, key) for key in _KEYS}
    fields |= {"players": len(game.players), "players_inferred": game.origin.players_inferred}
    lines = [] if arguments.json else [result.explain()]
    if arguments.fewest_lies:
        fields |= {"fewest_lies": None, "false_answers": None}
        try:
            witness = qfcore.fewest_lies(game, timeout=deadline.remaining())
            lines += ["", *_describe_lies(game, witness)]
            if witness:
                lies = witness.false_answers
                fields |= {"fewest_lies": len(lies), "false_answers": lies}
        except qfcore.Undecided:
            lines += ["", "The time ran out before the fewest lies were found."]
            code = UNDECIDED
    if arguments.certificate and result.certificate:
        result.certificate.write(arguments.certificate)
    elif arguments.certificate:
        why = "the time ran out" if result.timed_out else "there is no short certificate"
        why = "--verdict-only seeks no certificate" if arguments.verdict_only else why
        warn_unwritten(arguments.certificate, why)
    if not arguments.json:
        say("\n".join(lines), sys.stderr if arguments.certificate == "-" else None)
    else:
        say_json(fields)
    return code


def _unread(path: str, arguments: argparse.Namespace) -> int:
    if arguments.certificate:
        warn_unwritten(arguments.certificate, "the time ran out")
    if arguments.json:
        lies = ("fewest_lies", "false_answers") if arguments.fewest_lies else ()
        unknown = dict.fromkeys((*_KEYS, "players", "players_inferred", *lies))
        say_json({"file": path} | unknown | {"verdict": "undecided"})
    else:
        stream = sys.stderr if arguments.certificate == "-" else None
        say("Undecided: the time ran out while the game was being read.", stream)
    return UNDECIDED


def _describe_lies(game: qfcore.Game, witness: qfcore.Witness | None) -> list[str]:
    if witness is None:
        return ['No number of false "no" answers mends this game.']
    lies = witness.false_answers
    if not lies:
        return ["The game needs no lies."]
    lines = [f"The game needs {counted(len(lies), 'lie')}, and no fewer. For example:"]
    lines += [f"  {move}. {game.moves[move - 1]}" for move in lies[:_LIES_SHOWN]]
    if len(lies) > _LIES_SHOWN:
        lines.append(f"  ... and {len(lies) - _LIES_SHOWN:,} more; --json lists them all")
    return lines
