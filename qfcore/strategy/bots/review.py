"""Looking back over a game for its first blunder."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from qfcore.game.game import Game
from qfcore.game.moves import Ask, Move
from qfcore.strategy.advice import Choice
from qfcore.strategy.adviser import Adviser
from qfcore.strategy.situation import Situation, continued, ends_open, judged


@dataclass(frozen=True, kw_only=True)
class Blunder:
    """What `player` said in move `number`, and the best that she could have said."""

    number: int
    player: str
    played: Choice
    better: Choice

    def __str__(self) -> str:
        kind = "blunder" if self.played.fault_proved else "likely blunder"
        lines = [("Played", self.played), ("Better", self.better)]
        width = max(len(str(choice.move)) for _, choice in lines)
        rows = [f"  {title}: {choice.move!s:{width}}  {choice.reason}" for title, choice in lines]
        return "\n".join([f"The first {kind} was {self.player}'s, at move {self.number}.", *rows])


def first_blunder(game: Game, adviser: Adviser | None = None) -> Blunder | None:
    """The first question, answer or lay-down that the advice calls a blunder, if there is one."""
    result = judged(game)
    game = game.prefix(result.move or result.won_at or len(game.moves))
    adviser = adviser or Adviser()
    for number, before, said in _decisions(game):
        if ends_open(before) and _had_no_choice(before, said):
            continue
        advice = adviser.advise(before, practical=False)
        if advice.player is None:
            break
        listed = said if said.suit in before.suits else replace(said, suit=str(advice.new_suit))
        for choice in advice.choices:
            if choice.fault == "blunder" and listed in (choice.move, *choice.equivalent):
                better = next(each for each in advice.choices if each.fault != "blunder")
                if said != listed and better.move.suit == listed.suit:
                    better = replace(better, move=replace(better.move, suit=str(said.suit)))
                played = replace(choice, move=said, equivalent=())
                return Blunder(number=number, player=advice.player, played=played, better=better)
    return None


def _had_no_choice(asked: Game, answer: Move) -> bool:
    if judged(asked).loser is not None:
        return True
    return [each.move for each in Situation.after(asked).options[0].outcomes] == [answer]


def _decisions(game: Game) -> Iterator[tuple[int, Game, Move]]:
    for number, move in enumerate(game.moves, 1):
        before = game.prefix(number - 1)
        if isinstance(move, Ask) and move.answer is not None:
            question = replace(move, answer=None)
            yield number, before, question
            before = continued(before, [question])
        yield number, before, move
