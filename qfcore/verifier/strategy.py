"""What a certificate of a strategy must show. It takes one pass over each claim's positions.

A position is **settled** from the ends of its choices, and an end that is not listed before it
counts as unknown. So each claim is an induction, and no cycle can support itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from qfcore.game.game import Game
from qfcore.game.moves import LAY, OPEN, YES
from qfcore.game.rules import Rules
from qfcore.game.strategy_certificate import Position, SelfishWin, StrategyCertificate, TeamWin
from qfcore.verifier.positions import After, Choice, answers, choices, is_position, lay_down, start
from qfcore.verifier.refusal import Refused, require
from qfcore.verifier.verify import Verification

_MOST_PLAYERS, _MOST_FINGERS = 8, 12
Value = TypeVar("Value")


class Root(NamedTuple):
    """Where the game stands. The mover has just one choice if her question is open."""

    seats: int
    rules: Rules
    mover: int
    choices: list[Choice]


def verify_strategy(certificate: StrategyCertificate, game: Game | None = None) -> Verification:
    """Whether it proves all its claims, and is for this game if one is given."""
    own, rules = certificate.game, certificate.game.rules
    try:
        if game is not None:
            require(game.rules == rules, f"it is for the rules '{rules}', not '{game.rules}'")
            require(game.players == own.players, f"its players are {own.players.header()}")
            require(game.record == own.record, "it is for other moves")
        require(certificate.teams or certificate.selfish, "it claims nothing")
        root = _root(own)
        for team in certificate.teams:
            _check_team(team, root)
        if certificate.selfish:
            _check_selfish(certificate.selfish, root)
    except Refused as refusal:
        return Verification(False, str(refusal))
    return Verification(True)


def _root(game: Game) -> Root:
    rules, seats = game.rules, len(game.players)
    plain = not (rules.variant or rules.lies or rules.face_down) and rules.turns == "seated"
    require(plain, f"no strategy is defined under the rules '{rules}'")
    require(seats <= _MOST_PLAYERS and rules.hand <= _MOST_FINGERS, "its game is too large")
    here = start(seats, rules)
    for move, (kind, actor, target, suit) in enumerate(game.record, 1):
        require(actor == here.mover and target < seats > suit >= 0, f"move {move} is illegal")
        ends = {} if kind == LAY else answers(here, rules, target, suit)
        if kind == OPEN and ends and move == len(game.record):
            return Root(seats, rules, actor, [Choice(target, list(ends.values()))])
        after = lay_down(here, rules, suit) if kind == LAY else ends.get(kind == YES)
        if kind == OPEN or not isinstance(after, Position):
            raise Refused(f"move {move} is illegal, or ends the game")
        here = after
    return Root(seats, rules, here.mover, list(choices(here, rules)))


def _induct(
    positions: Sequence[Position],
    root: Root,
    won: Callable[[int], Value],
    unknown: Value,
    pick: Callable[[int, list[Value]], Value],
    step: Callable[[Value], Value] = lambda value: value,
) -> Value:
    """The root's value. `pick` gives the value of a player's choice among values."""
    settled: dict[Position, Value] = {}

    def of_end(end: After) -> Value:
        if isinstance(end, int):
            return won(end)
        return settled.get(Position(end.mover, end.fingers, tuple(sorted(end.columns))), unknown)

    def value(mover: int, open_to_her: Iterable[Choice]) -> Value:
        values = [pick(chooser, list(map(of_end, ends))) for chooser, ends in open_to_her]
        return step(pick(mover, values)) if values else unknown

    seats, rules = root.seats, root.rules
    for here in positions:
        require(is_position(here, seats, rules.hand), f"'{here}' is no position of this game")
        settled[here] = value(here.mover, choices(here, rules))
        require(settled[here] != unknown, f"nothing before it settles the position '{here}'")
    return value(root.mover, root.choices)


def _check_team(claim: TeamWin, root: Root) -> None:
    """A value is a number of moves within which the team wins."""
    team = {seat - 1 for seat in claim.seats}
    require(team and team < set(range(root.seats)), f"the seats {list(claim.seats)} are no team")
    moves: float = _induct(
        claim.positions,
        root,
        won=lambda seat: 0 if seat in team else inf,
        unknown=inf,
        pick=lambda seat, values: min(values) if seat in team else max(values),
        step=lambda moves: moves + 1,
    )
    cause = f"it shows no win for the seats {list(claim.seats)} within {claim.wins_in} moves"
    require(moves <= claim.wins_in, cause)


def _check_selfish(claim: SelfishWin, root: Root) -> None:
    """A value is a set of seats that holds the winner, or is empty if play might be endless."""

    def pick(seat: int, values: list[set[int]]) -> set[int]:
        if {seat} in values:
            return {seat}
        if not all(values):
            return set()
        winners = set().union(*values)
        if claim.tie_rule == "delay":  # her pick depends on lengths, which are not shown
            return winners
        first = {"next": min, "previous": max}[claim.tie_rule]
        return {first(winners, key=lambda winner: (winner - seat) % root.seats)}

    winners: set[int] = _induct(claim.positions, root, lambda seat: {seat}, set(), pick)
    require(winners == {claim.seat - 1}, f"it does not show that seat {claim.seat} wins")
