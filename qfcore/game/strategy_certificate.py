"""A certificate that some players can force a win, or that one wins when all play for themselves.

It holds its game, and for each claim the positions that the win needs. docs/strategy.md defines
the format.
"""

from __future__ import annotations

import json
import re
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from qfcore.base.errors import InputError
from qfcore.base.files import Path, write_text
from qfcore.base.showing import written
from qfcore.game.certificate_fields import listed, one_of, optional, typed
from qfcore.game.certificate_format import read_json
from qfcore.game.game import Game
from qfcore.game.moves import Ask, LayDown, Move
from qfcore.game.rules import SWITCHES, Rules

FORMAT, VERSION = "quantum-fingers-strategy", 1

Column = tuple[tuple[int, int], ...]
"""By seat, the least and the most that she can hold of one suit."""


class Position(NamedTuple):
    """Seats count from 0. A certificate has the `columns` sorted."""

    mover: int
    fingers: tuple[int, ...]
    columns: tuple[Column, ...]

    def __str__(self) -> str:
        cells = ([f"{a}" if a == b else f"{a}-{b}" for a, b in each] for each in self.columns)
        parts = [map(str, self.fingers), *cells]
        return f"{self.mover + 1}: " + " | ".join(map(" ".join, parts))


@dataclass(frozen=True)
class TeamWin:
    """These `seats`, from 1, force a win within so many moves."""

    seats: tuple[int, ...]
    wins_in: int
    positions: tuple[Position, ...]


@dataclass(frozen=True)
class SelfishWin:
    """The player in this `seat`, from 1, wins when all play for themselves."""

    seat: int
    tie_rule: str
    positions: tuple[Position, ...]


@dataclass(frozen=True, repr=False)
class StrategyCertificate:
    """Wins from the end of `game`. Each position of a claim follows from those before it."""

    game: Game
    teams: tuple[TeamWin, ...] = ()
    selfish: SelfishWin | None = None

    @property
    def positions(self) -> int:
        selfish = len(self.selfish.positions) if self.selfish else 0
        return selfish + sum(len(team.positions) for team in self.teams)

    def __str__(self) -> str:
        return written(self)

    def __repr__(self) -> str:
        return f"<StrategyCertificate: {self.positions:,} positions>"

    def write(self, path: Path) -> None:
        write_text(path, json.dumps(_encode(self), indent=1, ensure_ascii=False) + "\n")

    @staticmethod
    def read(path: Path) -> StrategyCertificate:
        return read_json(path, decode)


def _encode(certificate: StrategyCertificate) -> dict[str, Any]:
    def texts(claim: TeamWin | SelfishWin) -> dict[str, list[str]]:
        return {"positions": [str(position) for position in claim.positions]}

    game, selfish = certificate.game, certificate.selfish
    return {
        "format": FORMAT,
        "version": VERSION,
        "players": list(game.players),
        "rules": game.rules.switches(),
        "moves": [astuple(move) for move in game.moves],
        "teams": [{"team": t.seats, "wins_in": t.wins_in, **texts(t)} for t in certificate.teams],
        "selfish": selfish
        and {"winner": selfish.seat, "tie_rule": selfish.tie_rule, **texts(selfish)},
    }


def is_strategy(data: object) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def decode(data: Any) -> StrategyCertificate:
    if not is_strategy(data):
        raise InputError(f"not a certificate of a strategy: its 'format' is not {FORMAT!r}")
    if (version := typed(int, data.get("version"), "'version'")) != VERSION:
        raise InputError(f"the certificate has version {version}; this qf reads 1: upgrade")
    switches = typed(dict, data.get("rules"), "'rules'")
    if set(switches) != set(SWITCHES):
        raise InputError(f"in a certificate, 'rules' must give {', '.join(SWITCHES)}")
    moves = [_move(fields) for fields in listed(list, data, "moves")]
    game = Game(listed(str, data, "players"), moves, Rules().replace(**switches))
    teams = tuple(map(_team_win, listed(dict, data, "teams")))
    selfish = optional(dict, data, "selfish")
    return StrategyCertificate(game, teams, None if selfish is None else _selfish_win(selfish))


def _move(fields: list[Any]) -> Move:
    match fields:
        case [str(asker), str(asked), str(suit), True | False | None as answer]:
            return Ask(asker, asked, suit, answer)
        case [str(player), str(suit)]:
            return LayDown(player, suit)
    raise InputError("in a certificate, a move is [asker, asked, suit, answer] or [player, suit]")


def _team_win(data: dict[str, Any]) -> TeamWin:
    wins_in = typed(int, data.get("wins_in"), "'wins_in'")
    return TeamWin(listed(int, data, "team"), wins_in, _positions(data))


def _selfish_win(data: dict[str, Any]) -> SelfishWin:
    tie_rule = one_of(data, "tie_rule", "delay", "next", "previous")
    return SelfishWin(typed(int, data.get("winner"), "'winner'"), tie_rule, _positions(data))


_COUNT = "[0-9]{1,3}"
_CELL = f"{_COUNT}(?:-{_COUNT})?"
_POSITION = re.compile(rf"({_COUNT}): ({_COUNT}(?: {_COUNT})*)((?: \|(?: {_CELL})+)+)")


def _positions(claim: dict[str, Any]) -> tuple[Position, ...]:
    positions = []
    for text in listed(str, claim, "positions"):
        if not (match := _POSITION.fullmatch(text)):
            raise InputError(f"in a certificate, {text[:80]!r} is no position")
        mover, fingers, suits = match.groups()
        cells = ([cell.split("-") for cell in suit.split()] for suit in suits.split("|")[1:])
        columns = (tuple((int(ends[0]), int(ends[-1])) for ends in each) for each in cells)
        counts = tuple(map(int, fingers.split()))
        positions.append(Position(int(mover) - 1, counts, tuple(sorted(columns))))
    return tuple(positions)
