"""What the reductions out of a game share: which moves count, and a deal as a small table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from qfcore import Game, Witness
from qfcore.base import names
from qfcore.game.moves import HIDDEN
from reductions.problems.common.deals import false_answers

Counts = dict[tuple[int, int], int]
"""Starting counts by row and column, zero where absent."""


def completed(block: Mapping[tuple[int, int], int], used: int, size: int, hand: int) -> Counts:
    """A deal for `size >= 2 * used + 2` players whose first `used` rows and columns are `block`.

    No row or column of the block may sum to more than `hand`. No full set is added to it.
    """
    table, row_sums, column_sums = dict(block), [0] * used, [0] * used
    for (row, column), fingers in block.items():
        table[used + column, used + row] = fingers
        row_sums[row] += fingers
        column_sums[column] += fingers
    rest = {(used + column, column): hand - each for column, each in enumerate(column_sums)}
    rest |= {(row, used + row): hand - each for row, each in enumerate(row_sums)}
    rest |= {(row, row): hand for row in range(2 * used, size)}
    full = [cell for cell, fingers in rest.items() if fingers == hand]
    for (row, column), (_, next_column) in zip(full, [*full[1:], full[0]], strict=True):
        rest[row, column], rest[row, next_column] = hand - 1, 1
    return {cell: fingers for cell, fingers in (table | rest).items() if fingers}


class DealTable:
    """A square table that stands for the deals of a game, however many players it has.

    The game bears on the first `used` rows and columns only. It is `roomy` if there are enough
    other players to complete any such block, and then the table leaves most of them out.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        record, players = game.record, len(game.players)
        mentioned = {*record.actors, *record.targets}
        # Only a full set from the start can go face-down in a suit that nobody names.
        nameless = record.suits.count(HIDDEN) if game.rules.start_with_set else 0
        self.used = min(players, max(len(mentioned), len(game.suits) + nameless))
        self.roomy = players >= 2 * self.used + 2
        # One player left out would have to hold the one suit left out.
        self.size = 2 * self.used + 2 if players >= 2 * self.used + 4 else players
        silent = (seat for seat in range(players) if seat not in mentioned)
        self.seats = [*sorted(mentioned), *islice(silent, self.size - len(mentioned))]
        self.row_of = {seat: row for row, seat in enumerate(self.seats)}
        self.suits = [*game.suits, *(f"?{i + 1}" for i in range(len(game.suits), self.size))]

    def player(self, row: int) -> str:
        return self.game.players[self.seats[row]]

    def witness(self, table: Counts, hidden: Mapping[int, int]) -> Witness:
        """From a whole table, and the column of each face-down move."""
        deal: dict[str, dict[str, int]] = {self.game.players[s]: {} for s in sorted(self.seats)}
        for (row, column), fingers in sorted(table.items()):
            if fingers:
                deal[self.player(row)][self.suits[column]] = fingers
        by_seat = {(self.seats[row], column): each for (row, column), each in table.items()}
        return Witness(
            deal,
            {move: self.suits[column] for move, column in hidden.items()},
            false_answers(self.game, by_seat, dict(hidden)),
            others=len(self.game.players) - self.size,
        )

    def counts(self, witness: Witness) -> tuple[Counts, dict[int, int]]:
        """A whole table that agrees with a witness on the used block, and its hidden columns."""
        known = {names.key(suit): column for column, suit in enumerate(self.game.suits)}
        hand = self.game.rules.hand

        def column_of(suit: str) -> int:
            return known.setdefault(names.key(suit), len(known))

        hidden = {move: column_of(suit) for move, suit in witness.face_down.items()}
        table: Counter[tuple[int, int]] = Counter()
        for player, held in witness.deal.items():
            row = self.row_of.get(self.game.players.seat(player), self.size)
            table.update({(row, column_of(suit)): n for suit, n in held.items() if n})
        if self.roomy:
            block = {cell: fingers for cell, fingers in table.items() if max(cell) < self.used}
            return completed(block, self.used, self.size, hand), hidden
        rows = sorted(set(range(self.size)) - {row for row, _ in table})
        columns = sorted(set(range(self.size)) - {column for _, column in table})
        for i, row in enumerate(rows):
            table[row, columns[i]] += hand - 1
            table[row, columns[i - 1]] += 1
        return dict(table), hidden
