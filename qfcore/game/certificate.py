"""The evidence behind a verdict, as plain data. Names are as in the game; moves count from 1."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from qfcore.base.files import Path
from qfcore.base.showing import drawn, written
from qfcore.game.rules import Rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from qfcore.game.lemmas import Search


@dataclass(frozen=True)
class Witness:
    """A way in which the game could have happened.

    `deal[player][suit]` is a starting count, zero where absent. A label that the game does not
    use stands for a suit that nobody has named. `others` players are left out of the deal: nobody
    mentions them, and they share as many unlisted suits among themselves.
    """

    deal: Mapping[str, Mapping[str, int]]
    face_down: Mapping[int, str] = field(default_factory=dict)
    false_answers: tuple[int, ...] = ()
    others: int = 0

    def until(self, move: int) -> Witness:
        """The same, for the game that stops after this move."""
        sets = {each: suit for each, suit in self.face_down.items() if each <= move}
        lies = tuple(each for each in self.false_answers if each <= move)
        return replace(self, face_down=sets, false_answers=lies)

    def plot(self, path: Path | None = None) -> Figure:
        """The starting hands as bars, saved if a path is given."""
        return drawn(self, path)

    def _repr_html_(self) -> str:
        return written(self, "html")


@dataclass(frozen=True)
class Bound:
    """A limit on how many of a suit a player started with.

    The last of `moves` is the statement; the rest moved that suit into or out of her hand before.
    """

    player: str
    suit: str
    relation: Literal["at-least", "at-most"]
    count: int
    moves: tuple[int, ...]


@dataclass(frozen=True)
class Argument:
    """Why no deal meets some bounds.

    - `cell`: the bounds on one player and suit leave no number.
    - `players`: these players cannot fill their hands, even with all they can get of these suits.
    - `suits`: these suits cannot be placed, even with all the room that these players have.

    While lies remain, `unless` refutes the game again for each cited "no" being false.
    """

    kind: Literal["cell", "players", "suits"]
    players: tuple[str, ...]
    suits: tuple[str, ...]
    bounds: tuple[Bound, ...]
    unless: Mapping[int, Refutation] = field(default_factory=dict)


@dataclass(frozen=True)
class Split:
    """A refutation for each suit that the face-down set of `move` could be."""

    move: int
    cases: Mapping[str, Refutation]


Refutation = Argument | Split
"""A refutation by cases. One by search is a `Search`."""


@dataclass(frozen=True)
class Rival:
    """A witness for the first `moves` moves. Its deal lists only hands unlike the last rival's."""

    moves: int
    witness: Witness


@dataclass(frozen=True, kw_only=True)
class Certificate:
    """A verdict with its proof.

    For a contradiction, `witness` fits everything said before the statement by `loser` in `move`,
    and `refutation` shows that nothing fits once it is made. To prove the verdict alone, it has no
    `move`, `loser` or deal, and refutes the first `within` moves.

    For a win by deduction, `win_proof[player][suit]` refutes that she started with fewer than the
    witness deals her. The `rivals` show that nobody won before the game's end; without them
    (None, as in version 1) that is left unproved.
    """

    verdict: Literal["consistent", "contradiction"]
    players: int
    rules: Rules
    witness: Witness
    move: int | None = None
    loser: str | None = None
    refutation: Refutation | Search | None = None
    winner: str | None = None
    won_at: int | None = None
    win_proof: Mapping[str, Mapping[str, Refutation | Search]] | None = None
    rivals: tuple[Rival, ...] | None = None
    within: int | None = None

    def to_json(self) -> dict[str, Any]:
        """The certificate as its file has it."""
        from qfcore.game.certificate_format import encode

        return encode(self)

    @staticmethod
    def from_json(data: object) -> Certificate:
        """Raises `InputError` on anything that is not a certificate."""
        from qfcore.game.certificate_format import decode

        return decode(data)

    @staticmethod
    def read(path: Path) -> Certificate:
        from qfcore.game.certificate_format import load

        return load(path)

    def write(self, path: Path) -> None:
        from qfcore.game.certificate_format import save

        save(self, path)

    def __repr__(self) -> str:
        at = "" if self.move is None else f" at move {self.move}"
        return f"<Certificate: {self.verdict}{at}, {self.players:,} players>"
