"""Saving a game after every move, without ever losing text that somebody else wrote."""

from __future__ import annotations

import os
from itertools import count

import qfcore
from qfcli.output import warn
from qfcore.base.files import read_text, whole_file


def unused_name(path: str) -> str:
    """`game.qf`, or else the first of `game-2.qf`, `game-3.qf`, ... that is free."""
    folder, name = os.path.split(path)
    stem, dot, ending = name.partition(".")
    numbered = (os.path.join(folder, f"{stem}-{number}{dot}{ending}") for number in count(2))
    if not os.path.lexists(path):
        return path
    return next(each for each in numbered if not os.path.lexists(each))


class Autosave:
    """Replaces the file at `path`, after copying it if it holds more than our last save."""

    def __init__(self, path: str, game: qfcore.Game) -> None:
        self.path = path
        self.up_to_date = os.path.exists(path)
        self._ours = str(game)

    def save(self, game: qfcore.Game) -> None:
        """A failure is a warning: the game goes on, and the next move tries again."""
        self.up_to_date = False
        try:
            if not self._safe_to_replace():
                self._keep_a_copy()
            qfcore.write(game, self.path)
        except (qfcore.InputError, OSError) as error:
            warn(f"warning: the game is not saved: {error}")
        else:
            self._ours, self.up_to_date = str(game), True

    def _safe_to_replace(self) -> bool:
        try:
            return not os.path.exists(self.path) or read_text(self.path) in ("", self._ours)
        except qfcore.InputError:
            return False

    def _keep_a_copy(self) -> None:
        copy = unused_name(f"{self.path}.bak")
        with open(self.path, "rb") as original, whole_file(copy) as file:
            file.write(original.read())
        warn(f"saving rewrites {self.path}, so its text as it was is kept in {copy}")
