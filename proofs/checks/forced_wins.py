"""The checks of Theorem 9. Players and suits are numbered from 1."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from proofs.support.claims import require
from qfcore import Ask, Game, LayDown, Move, Referee, Rules, check
from qfcore.game.rules import Ending

_ENDINGS: tuple[Ending, ...] = ("empty-hand", "lay-down")


def _ask(asker: int, asked: int, suit: int, answer: bool = True) -> Ask:
    return Ask(f"P{asker}", f"P{asked}", f"suit {suit}", answer)


def _lay(player: int, suit: int) -> LayDown:
    return LayDown(f"P{player}", f"suit {suit}")


def _emptying(asker: int, partner: int, players: int, hand: int) -> list[Move]:
    most = [_ask(asker, partner, partner)] * (hand - 1)
    return [*most, _ask(asker, partner, partner % players + 1)]


def _neighbours(a: int, players: int) -> list[Move]:
    b, single = a + 1, (a + 1) % players + 1
    return [_ask(a, b, single), _ask(a, b, single, False), _ask(b, a, b), _lay(b, b)]


def _two_sets(partner: int, hand: int) -> list[Move]:
    return [*[_ask(1, partner, 1)] * (hand - 1), _ask(1, partner, 2), _lay(1, 1), _lay(1, 2)]


def _three_players(partner: int, hand: int) -> list[Move]:
    opponent = 5 - partner
    second_set: list[Move] = [_ask(1, opponent, 2), _lay(1, 2)]
    third_set: list[Move] = [*[_ask(1, opponent, 3)] * (hand - 1), _lay(1, 3)]
    return [*_two_sets(partner, hand)[:-1], *second_set, *third_set]


def _lines(players: int, rules: Rules) -> Iterator[tuple[tuple[int, ...], list[Move]]]:
    """Each team of the table in the theorem, with its shortest line in the proof."""
    hand, others = rules.hand, tuple(range(2, players + 1))
    by_emptying = rules.ending == "empty-hand"

    def with_next(a: int) -> list[Move]:
        short = by_emptying and hand < 4
        return _emptying(a, a + 1, players, hand) if short else _neighbours(a, players)

    yield (1, 2), with_next(1)
    for other in others:
        if by_emptying:
            line = _emptying(1, other, players, hand)
        else:
            line = (_two_sets if players > 3 else _three_players)(other, hand)
        if other > 2:
            yield (1, other), line
        yield others, [_ask(1, other, other - 1, False), *with_next(2)]


def _stated_moves(team: tuple[int, ...], players: int, rules: Rules) -> int | None:
    hand, by_emptying = rules.hand, rules.ending == "empty-hand"
    neighbours = min(hand, 4) if by_emptying else 4
    if team[0] != 1:
        return neighbours + 1 if len(team) == players - 1 else None
    if len(team) == 1:
        return None
    if team[1] == 2:
        return neighbours
    return hand if by_emptying else hand + 2 if players > 3 else 2 * hand + 3


def lines_win() -> str:
    lines = 0
    for players, hand, ending in product(range(3, 8), range(2, 8), _ENDINGS):
        rules = Rules(hand=hand, ending=ending)
        for team, line in _lines(players, rules):
            referee, names = Referee(players, rules), {f"P{seat}" for seat in team}
            for move in line:
                if isinstance(move, Ask) and move.asked not in names:
                    referee.play(Ask(move.asker, move.asked, move.suit))
                    require(referee.answers() == [True], "an opponent has a choice", referee.game)
                    referee.undo()
                require(referee.play(move).consistent, "the line contradicts itself", referee.game)
            require(referee.outcome.winner in names, "the team does not win", referee.game)
            stated = _stated_moves(team, players, rules)
            require(len(line) == stated, f"the line does not take {stated} moves", referee.game)
            lines += 1
    return f"{lines} lines"


def two_sets_need_four_players() -> str:
    hands = range(2, 8)
    for hand in hands:
        game = Game(3, _two_sets(2, hand), Rules(hand=hand, ending="lay-down"))
        require(check(game).move == hand + 2, "the second set is no contradiction", game)
    return f"{len(hands)} hand sizes"


def solver_finds_the_same_teams() -> str:
    from qfcore.strategy import Limits, solve

    games = teams = 0
    for players, hand, ending in product(range(3, 7), range(2, 5), _ENDINGS):
        if (players, ending) == (6, "lay-down"):
            continue
        game = Game(players, rules=Rules(hand=hand, ending=ending))
        for team in solve(game, limits=Limits(depth=None if players == 3 else 7)).teams:
            stated, found = _stated_moves(team.seats, players, game.rules), team.wins_in
            agrees = found is None if stated is None else found is not None and found <= stated
            require(team.exact and agrees, f"team {team.seats}: {found} moves, not {stated}", game)
            teams += 1
        games += 1
    return f"{teams} teams in {games} games"
