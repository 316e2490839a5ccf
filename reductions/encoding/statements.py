"""What a game says about each cell of the deal, for the reductions out of a game."""

from __future__ import annotations

from collections import Counter, defaultdict

from qfcore.game.moves import HIDDEN, LAY, NO, YES
from reductions.encoding.deal_table import DealTable

Cell = tuple[int, int]
"""A row and a column of a `DealTable`."""


class Statements:
    """The moves of a legal game, with repeats merged.

    `least` is the starting count that the moves prove, and a line's room is what that leaves of
    its fingers. `gained` is the public net change, in which face-down sets do not count.
    """

    def __init__(self, table: DealTable) -> None:
        self.least: Counter[Cell] = Counter()
        self.gained: Counter[Cell] = Counter()
        self.last_held: dict[int, int] = {}
        self.face_down: defaultdict[int, list[int]] = defaultdict(list)
        # (row, column, the most she started with if it is true, her face-down sets so far)
        self.denials: Counter[tuple[int, int, int, int]] = Counter()
        rules, row_of, gained = table.game.rules, table.row_of, self.gained
        for move, (kind, actor, target, suit) in enumerate(table.game.record, 1):
            mover, answerer = (row_of[actor], suit), (row := row_of[target], suit)
            if kind != LAY and rules.asker_holds:
                self._holds(mover, 1, move)
            if kind == NO:
                laid = len(self.face_down.get(row, ()))
                self.denials[row, suit, -gained.get(answerer, 0), laid] += 1
            elif kind == YES:
                self._holds(answerer, 1, move)
                gained[answerer] -= 1
                gained[mover] += 1
            elif suit == HIDDEN:
                self.face_down[row].append(move)
            elif kind == LAY:
                self._holds(mover, rules.hand, move)
                gained[mover] -= rules.hand

        self.row_room, self.column_room = [rules.hand] * table.size, [rules.hand] * table.size
        for (row, column), least in self.least.items():
            self.row_room[row] -= least
            self.column_room[column] -= least
        self._most_dealt = rules.most_dealt

    @property
    def overfull(self) -> bool:
        """Whether the least counts alone are too many for a cell, a hand or a suit."""
        largest = max(self.least.values(), default=0)
        return min(self.row_room + self.column_room) < 0 or largest > self._most_dealt

    def most(self, cell: Cell) -> int:
        """The most that a cell can hold, before any denial."""
        room = min(self.row_room[cell[0]], self.column_room[cell[1]])
        return min(self._most_dealt, self.least[cell] + room)

    def open_lines(self) -> tuple[list[int], list[int]]:
        """The rows and the columns that have fingers beyond their least counts."""
        rows = [row for row, room in enumerate(self.row_room) if room > 0]
        return rows, [column for column, room in enumerate(self.column_room) if room > 0]

    def open_cells(self, lies: int) -> int:
        """About how many cells can hold more than their least count."""
        rows, columns = self.open_lines()
        denied = {
            (row, column)
            for (row, column, _, _), times in self.denials.items()
            if times > lies and self.row_room[row] > 0 and self.column_room[column] > 0
        }
        return len(rows) * len(columns) - len(denied)

    def _holds(self, cell: Cell, fingers: int, move: int) -> None:
        self.least[cell] = max(self.least[cell], fingers - self.gained[cell])
        self.last_held[cell[1]] = move
