"""Say how hard it is to check games under some rules: in P, NP-complete or open, and why.

The hand is taken as fixed, and any budget above 0 as part of the input.
"""

from __future__ import annotations

import argparse

import proofs
from qfcli.flags import options
from qfcli.output import YES, say, say_json
from qfcore.game.seats import Seats

EXAMPLES = """\
  qf complexity --face-down
  qf complexity --rules berkeley --face-down --ending empty-hand
  qf complexity game.qf --lies 1       the file's rules, with one changed
  qf proofs show                       the whole map"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a transcript, for its rules")
    options.add_json_flag(parser)
    options.add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.file is None:
        rules = options.rules_from_flags(arguments)
        players = None if arguments.players is None else len(Seats.of(arguments.players))
    else:
        game = options.read_game(arguments.file, arguments)
        rules, players = game.rules, len(game.players)
    region = proofs.classify(rules, players)
    if arguments.json:
        found = {"class": region.status, "theorem": region.theorem}
        say_json(found | {"why": region.why, "rules": rules.headers()})
        return YES
    say(f"Checking a game under these rules is {region}.")
    say(f"  rules: {rules}")
    say(f"  {region.why}")
    if region.theorem is None:
        say("`qf proofs show` has the map, and what stays open.")
    else:
        say(f"`qf proofs show {region.theorem}` has the proof.")
    return YES
