"""The checks of Theorem 18."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random

import qfcore
from proofs.support.claims import both_answers, require
from qfcore import Ask, Game, LayDown, Referee, Rules, strategy


def _suits(game: Game) -> list[str]:
    """The named suits, and one that stands for the rest."""
    return [*game.suits, f"new {len(game.suits)}"][: len(game.players)]


def _certain(game: Game, suit: str) -> list[int]:
    table = qfcore.state(game)
    if suit in table.suits:
        return [row[table.suits.index(suit)] for row in table.min]
    return [least for least, _ in table.unnamed]


def _collected(game: Game, suit: str) -> Referee | None:
    """After she takes the certain fingers and lays the suit down. None if that loses."""
    referee = Referee.resume(game)
    mover = referee.turn
    for player, count in zip(game.players, _certain(game, suit), strict=True):
        for _ in range(count * (player != mover)):
            if referee.play(Ask(mover, player, suit, True)).winner:
                return None
    return referee if referee.play(LayDown(mover, suit)) else None


def wins_by_lists(game: Game, guesses: int) -> bool:
    """At most `guesses` lay-downs that tell something, and then the wholly certain suits."""
    seat, hand = list(game.players).index(Referee.resume(game).turn), game.rules.hand
    certain = {suit: _certain(game, suit) for suit in _suits(game)}
    rest: Referee | None = Referee.resume(game)
    for suit in (s for s, counts in certain.items() if sum(counts) == hand and counts[seat]):
        rest = rest and _collected(rest.game, suit)
    if rest and rest.over:
        return True
    unsure = (suit for suit, counts in certain.items() if guesses and sum(counts) < hand)
    tries = filter(None, (_collected(game, suit) for suit in unsure))
    return any(each.over or wins_by_lists(each.game, guesses - 1) for each in tries)


def wins_by_search(game: Game) -> bool:
    """Every turn of forced answers and lay-downs, in any order."""
    referee = Referee.resume(game)
    mover, seen = referee.turn, set()

    def search(made: tuple[str, ...]) -> bool:
        if referee.over:
            return referee.outcome.winner == mover
        if made in seen:
            return False
        seen.add(made)
        moves = referee.moves()
        for move in moves:
            if (
                isinstance(move, LayDown)
                or Ask(move.asker, move.asked, move.suit, False) not in moves
            ):
                if isinstance(move, Ask) and not move.answer:
                    continue
                referee.play(move)
                won = search(tuple(sorted((*made, str(move)))))
                referee.undo()
                if won:
                    return True
        return False

    return search(())


@cache
def _positions(players: int, hand: int, count: int) -> list[Game]:
    random = Random(f"{players} {hand}")

    def play() -> Iterator[Game]:
        while True:
            referee = Referee(players, Rules(hand=hand))
            for _ in range(12):
                referee.play(random.choice(referee.moves()))
                if referee.over:
                    break
                if random.random() < 0.5:
                    yield referee.game

    return [game for game, _ in zip(play(), range(count), strict=False)]


def lists_find_every_solo_win() -> str:
    answers = []
    for game in (*_positions(3, 3, 30), *_positions(3, 4, 20), *_positions(4, 2, 20)):
        answers.append(wins_by_search(game))
        require(wins_by_lists(game, game.rules.hand) == answers[-1], "the lists differ", game)
    return both_answers(answers, "positions")


def claimed(team: set[str], mover: str, players: int, *, solo: bool) -> bool:
    if mover in team:
        return len(team) > 1 or solo
    return len(team) == players - 1 and not solo


def teams_are_as_claimed() -> str:
    answers = []
    for game in _positions(3, 3, 30):
        mover, solo = Referee.resume(game).turn, wins_by_search(game)
        winning = {frozenset(each.players) for each in strategy.solve(game).teams if each.wins_in}
        for team in (set(each) for size in (1, 2) for each in combinations(game.players, size)):
            wins = claimed(team, mover, 3, solo=solo)
            require(wins == (team in winning), f"the team {sorted(team)} differs", game)
        answers.append(solo)
    return both_answers(answers, "positions")
