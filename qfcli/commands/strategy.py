"""Find which teams can force a win, and what happens when all play for themselves.

A small game is solved exactly. A large one is searched as deep as the limits allow, and the exit
code is 3 if that leaves some team open. It is 1 if FILE ends in a contradiction.
"""

from __future__ import annotations

import argparse
import sys
from itertools import islice

import qfcore
from qfcli import options
from qfcli.output import NO, UNDECIDED, YES, say, say_json
from qfcli.searching import (
    add_limit_flags,
    game_so_far,
    limits_from_flags,
    new_game,
    plain_warnings,
    progress_bar,
    warn_of_moves_after,
)
from qfcore import strategy
from qfcore.base.errors import Deadline
from qfcore.strategy.retrograde import TIE_RULES

EXAMPLES = """\
  qf strategy --players 3
  qf strategy --players Ann,Ben,Cy --ending lay-down
  qf strategy --players 3 --tie-rule next --kingmakers 5
  qf strategy --players 4 --hand 2
  qf strategy --players 4 --rules berkeley --depth 6 --timeout 30
  qf strategy --players 4 --rules berkeley --whole --max-memory 4000
  qf strategy game.qf --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="play on from its end (default: 3 players, no moves)",
    )
    parser.add_argument(
        "--kingmakers",
        type=int,
        default=1,
        metavar="COUNT",
        help="show this many of the earliest places where a loser picks the winner (default 1)",
    )
    parser.add_argument(
        "--tie-rule",
        choices=TIE_RULES,
        default="delay",
        help="a selfish player who must lose delays the end (the default), or favours the next "
        "or the previous player",
    )
    parser.add_argument(
        "--whole",
        action="store_true",
        help="solve the whole game whatever its size, within --max-memory, and keep it for hints",
    )
    options.add_json_flag(parser)
    options.add_timeout_flag(parser)
    add_limit_flags(parser, strategy.Limits())
    options.add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    limits = limits_from_flags(arguments)
    if arguments.kingmakers < 0:
        raise qfcore.InputError(f"--kingmakers is a count from 0, not {arguments.kingmakers}")
    path, deadline = arguments.file, Deadline(arguments.timeout)
    game = new_game(arguments) if path is None else game_so_far(path, arguments)
    with plain_warnings(), progress_bar() as progress:
        solution = strategy.solve(
            game,
            tie_rule=arguments.tie_rule,
            limits=limits,
            timeout=deadline.remaining(),
            progress=progress,
            whole=arguments.whole,
        )
    found = solution.kingmakers() if solution.selfish else iter(())
    kingmakers = list(islice(found, min(arguments.kingmakers, sys.maxsize)))
    if arguments.json:
        say_json(_as_json(solution, kingmakers))
    else:
        say(solution)
        for kingmaker in kingmakers:
            say(f"\n{kingmaker}")
    warn_of_moves_after(game, path)
    return NO if solution.loser else YES if solution.exact else UNDECIDED


def _as_json(
    solution: strategy.Solution, kingmakers: list[strategy.Kingmaker]
) -> dict[str, object]:
    selfish = solution.selfish
    return {
        "players": list(solution.game.players),
        "teams": [
            {
                "team": team.seats,
                "wins_in": team.wins_in,
                "exact": team.exact,
                "line": [str(move) for move in team.line],
            }
            for team in solution.teams
        ],
        "selfish": selfish and vars(selfish) | {"line": [str(move) for move in selfish.line]},
        "kingmakers": [
            {
                "line": [str(move) for move in kingmaker.line],
                "player": kingmaker.player,
                "choices": {winner: str(move) for winner, move in kingmaker.choices.items()},
            }
            for kingmaker in kingmakers
        ],
        "positions": solution.positions,
        "depth": solution.depth,
        "stopped": solution.stopped,
        "winner": solution.winner,
        "loser": solution.loser,
    }
