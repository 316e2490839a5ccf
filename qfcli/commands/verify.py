"""Check that a certificate proves its verdict for a game, by plain counting and no solver."""

from __future__ import annotations

import argparse

import qfcore
from qfcli import options
from qfcli.output import NO, YES, say, say_json

EXAMPLES = """\
  qf check game.qf --certificate proof.json
  qf verify game.qf proof.json
  qf verify game.qf proof.json --hand 3    # the rule flags that check was given"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the transcript")
    parser.add_argument("certificate", metavar="CERTIFICATE", help="the JSON file to check")
    options.add_json_flag(parser)
    options.add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    game = options.read_game(arguments.file, arguments)
    claim = qfcore.Certificate.read(arguments.certificate)
    found = qfcore.verify(game, claim)
    if arguments.json:
        say_json({"valid": found.valid, "unproved": found.unproved, "reason": found.reason})
    elif not found.valid:
        say(f"Not valid: {found.reason}.")
    else:
        lost = f"move {claim.move} is the first contradiction, and {claim.loser} loses"
        say(f"Valid: {'the game is consistent' if claim.move is None else lost}.")
        for item in found.unproved:
            say(f"Not checked: {item}.")
    return YES if found.valid else NO
