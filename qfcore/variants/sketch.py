"""The public side of a variant's game: what is legal, who said what, and how much is hidden."""

from __future__ import annotations

from collections import defaultdict
from itertools import count

from qfcore.base.errors import NEVER, Deadline, IllegalMove, InputError
from qfcore.game.game import Game
from qfcore.game.legality import Replay, replay
from qfcore.variants.linear import Linear, Number, Truth, total
from qfcore.variants.script import Script
from qfcore.variants.table import Cards, Table

MOST_UNKNOWNS = 2_000_000


class TooLarge(InputError):
    """The game would not fit in memory as a formula."""


def check_size(script: Script, size: int, what: str, most: int) -> None:
    if size > most:
        cause = f"this game of {script.rules.variant} is too large to encode: it would take about"
        raise TooLarge(
            f"{cause} {size:,} {what}, over the limit of {most:,}", script.game.origin.file
        )


class Sketch(Table):
    """The table after the first `legal` moves. `error` is about the next one."""

    def __init__(self, script: Script) -> None:
        super().__init__(script.game.players, script.rules, script.deck)
        self.script = script
        self.error: IllegalMove | None = None
        self.suits_told_apart = len(script.game.suits)
        """The named suits, or all of them if a rule looks at every suit."""
        self.transfers: list[tuple[int, int | None, int | None, Number]] = []
        """Giver, taker, column (None if unseen) and count."""
        self.spoken_of: dict[int | None, set[int]] = defaultdict(set)
        self.hides_choices = False
        self.unknowns = 0
        self._fresh = count()

    @staticmethod
    def of(script: Script, deadline: Deadline = NEVER) -> Sketch:
        sketch = Sketch(script)
        try:
            script.play(sketch, deadline)
        except IllegalMove as error:
            if not sketch._move:
                raise
            sketch = Sketch.of(Script(script.game.prefix(sketch._move - 1)), deadline)
            sketch.error = error
        return sketch

    @property
    def legal(self) -> int:
        return len(self.script.moves)

    @property
    def statements(self) -> list[tuple[int, int]]:
        """The move and the speaker of each."""
        return self._statements

    @property
    def suits(self) -> list[Cards]:
        self.suits_told_apart = self.deck.suits
        return super().suits

    def choose_suit(self) -> dict[Cards, Number]:
        # They must add up to 1 for the sizes of hands to stay public.
        *others, last = self.suits
        chosen = {suit: self._choose(1) for suit in others}
        return chosen | {last: 1 - total(list(chosen.values()))}

    def _holds(self, player: int, cards: Cards) -> Number:
        self.spoken_of[player].update(range(*cards))
        return Linear({next(self._fresh): 1})

    def _choose(self, most: int) -> Number:
        self._grow(1)
        return Linear({next(self._fresh): 1})

    def _give(self, giver: int, taker: int | None, column: int, count: Number) -> None:
        self.transfers.append((giver, taker, column, count))
        for player in (giver, taker):
            self.spoken_of[player].add(column)
        if isinstance(count, Linear):
            self._grow(2)

    def _give_unseen(self, giver: int, taker: int | None, count: Number) -> None:
        self.transfers.append((giver, taker, None, count))
        self.hides_choices = True

    def _grow(self, unknowns: int) -> None:
        self.unknowns += unknowns
        self.hides_choices = True
        if self.unknowns > MOST_UNKNOWNS // 20:
            # Going on to count exactly would be slow, so refuse by the rate so far.
            expected = self.unknowns * len(self.script.moves) // max(1, self._move)
            if expected > 2 * MOST_UNKNOWNS or self.unknowns > MOST_UNKNOWNS:
                check_size(self.script, expected, "unknowns", MOST_UNKNOWNS)

    def _require(self, condition: Truth) -> None:
        """A sketch believes everything."""

    def _spend(self, switch: str, amount: Number, budget: int) -> None:
        """Nor does it keep accounts."""

    def _draw(self, player: int) -> None:
        """The pile's size is all that it knows of a draw."""


def public_side(game: Game) -> Replay | Sketch:
    """How many moves are `legal`, and the `error` of the next, under any rules."""
    return Sketch.of(Script(game)) if game.rules.variant else replay(game)
