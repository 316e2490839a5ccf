"""Games whose last move is a contradiction that only a large counting argument shows.

Some players share as many suits, of which an outsider shows one finger. They go on to deny every
other suit, so they are one finger short. Without any one of those denials a deal would fit.
"""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any

import qfcore
from qfcore import InputError
from qfcore.base.limits import MAX_MOVES
from qfcore.game.moves import NO, YES, Record
from reductions.core.parameters import Parameter
from reductions.families.family import Family, Made, Values
from reductions.families.playing import RULE_PARAMETERS, neutral_game, rules_of, with_all_switches

Question = tuple[int, int]
"""Who is asked, and for which suit. Each suit has the number of a player who holds it."""


def _denials(
    block: list[int], outside: list[int], *, own_suit_only: bool, random: Random
) -> dict[int, list[Question]]:
    """All but the last denial of the argument, shared among the outsiders who ask for them."""
    wanted = [(player, suit) for suit in outside for player in block][:-1]
    if not own_suit_only:
        random.shuffle(wanted)
    size = len(block)
    return {asker: wanted[i * size : (i + 1) * size] for i, asker in enumerate(outside)}


def make(random: Random, *, players: int, moves: int, block: int, **switches: Any) -> Made:
    rules = rules_of(switches)
    # One move is a yes and all the others pass the turn. An outsider makes the last.
    last = (moves - 1 - rules.ask_again) % players
    taker = 0 if last else 1
    movers = [move % players for move in range(moves - rules.ask_again)]
    if not rules.ask_again:
        del movers[taker]
    seats = random.sample([s for s in range(players) if s not in (taker, last)], players - 2)
    inside, outside = [taker, *seats[: block - 1]], [*seats[block - 1 :], last]
    questions = _denials(inside, outside, own_suit_only=rules.asker_holds, random=random)
    for seat, turns in Counter(movers[:-1]).items():
        if needed := questions.get(seat):
            needed += [random.choice(needed) for _ in range(turns - len(needed))]
            random.shuffle(needed)
        else:
            suits = [seat] if rules.asker_holds else inside
            questions[seat] = [(random.choice(outside), random.choice(suits)) for _ in range(turns)]

    record = Record()
    for index, mover in enumerate(movers[:-1]):
        if index == taker:
            record.append(YES, taker, outside[0], taker)
        record.append(NO, mover, *questions[mover].pop())
    record.append(NO, last, inside[-1], last)

    game, _ = neutral_game(players, record, rules)
    if rules.ending == "deduction" and qfcore.check(game).won_at:
        raise InputError("a game this small is won by deduction first; add players or fingers")
    reason = f"{block:,} players deny all but {block:,} suits, of which one finger is elsewhere"
    return Made(game, "contradiction", reason, lambda: qfcore.check(game).certificate)


def _settle(values: Values) -> Values:
    values = dict.fromkeys(("players", "moves", "block")) | with_all_switches(values)
    players, moves, block = values["players"], values["moves"], values["block"]
    if block is None:
        block = players // 2 if moves is None else max(2, min(players // 2, (moves - 1) // players))
    fewest = block * players + 1
    if block > players - 2:
        raise InputError(f"a block of {block:,} needs at least {block + 2:,} players")
    if fewest > (MAX_MOVES if moves is None else moves):
        raise InputError(
            f"a block of {block:,} among {players:,} players needs {fewest:,} moves"
            + (f"; the limit is {MAX_MOVES:,}" if fewest > MAX_MOVES else "")
        )
    return values | {"moves": moves or fewest, "block": block}


FAMILY = Family(
    name="near-miss",
    summary="the last move is a contradiction that needs a large counting argument",
    parameters=(
        Parameter("players", int, 8, "how many players", least=4),
        Parameter("moves", int, None, "how many moves", most=MAX_MOVES),
        Parameter("block", int, None, "how many players the argument is about", least=2),
        *(each for each in RULE_PARAMETERS if each.name not in ("face-down", "lies")),
    ),
    make=make,
    settle=_settle,
)
