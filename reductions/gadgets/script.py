"""Write a game in which it matters who asks. Only the passes are filled in."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from qfcore import Ask, Game, LayDown, Move, Rules
from reductions.core.construction import Draft


@dataclass
class Step:
    """Each player's moves keep their order. If `in_order`, so do all of them."""

    comment: str
    moves: list[Move] = field(repr=False)
    in_order: bool


@dataclass
class Script(Draft):
    """The player on turn makes her next move of the step, or passes. Nobody may run out.

    `passing(player, waiting)` is a question of hers that gets a harmless "no", while the player
    `waiting` still has a move to make.
    """

    players: Sequence[str]
    rules: Rules
    passing: Callable[[str, str], Ask]
    comment: str
    asked_moves_next: bool = False
    steps: list[Step] = field(default_factory=list)

    def step(self, comment: str, moves: Iterable[Move], *, in_order: bool = False) -> None:
        self.steps.append(Step(comment, list(moves), in_order))

    def build(self) -> Game:
        moves: list[Move] = []
        comments, remarks, turn = {0: self.comment}, {}, self.players[0]
        following = dict(zip(self.players, [*self.players[1:], turn], strict=True))
        for step in self.steps:
            if step.moves:
                comments[len(moves) + 1] = step.comment
            for waiting in self._batches(step):
                while waiting:
                    if self.rules.turns == "free":
                        turn = next(iter(waiting))
                    if turn in waiting:
                        moves.append(move := waiting[turn].popleft())
                        if not waiting[turn]:
                            del waiting[turn]
                    else:
                        moves.append(move := self.passing(turn, next(iter(waiting))))
                        remarks[len(moves)] = "pass"
                    if isinstance(move, Ask) and not (move.answer and self.rules.ask_again):
                        turn = move.asked if self.asked_moves_next else following[turn]
        return Game(self.players, moves, self.rules, comments=comments, remarks=remarks)

    def _batches(self, step: Step) -> Iterator[dict[str, deque[Move]]]:
        """Moves that may be interleaved, by player."""
        for batch in ([move] for move in step.moves) if step.in_order else [step.moves]:
            queues = defaultdict[str, deque[Move]](deque)
            for move in batch:
                queues[move.player if isinstance(move, LayDown) else move.asker].append(move)
            yield queues
