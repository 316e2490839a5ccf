"""Where the referee's loop differs for a variant: moves are typed as the variant spells them."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from qfcli.live.loop import HELP, LiveGame
from qfcli.live.terminal import Quit
from qfcli.output import say
from qfcore import Ask, InputError, Undecided
from qfcore.base import names
from qfcore.game.rules import no_variants
from qfcore.internal import ANSWERS

if TYPE_CHECKING:
    from qfcore.internal import VariantReferee


class LiveVariant(LiveGame):
    _referee: VariantReferee

    def _help(self) -> str:
        rules: Any = self._referee.rules
        kinds = [f"  {spelling}" for spelling in sorted(map(str, rules.spellings))]
        commands = HELP[HELP.index("undo ") :].splitlines()
        return "\n".join(
            ["The moves, in which you may leave out your own name:", *kinds, *commands]
        )

    def _prompt(self) -> str:
        return f"{self._referee.question or ''} {super()._prompt()}".lstrip()

    def _is_waiting(self) -> bool:
        return self._referee.question is not None

    def _speaker(self) -> str | None:
        return self._referee.speaker

    def _last_by_a_person(self) -> int | None:
        return len(moves) - 1 if (moves := self._referee.game.moves) else None

    def _person_turn(self) -> None:
        if not self._referee.cards_left:
            say("No cards are left: the game is over.")
            raise Quit
        super()._person_turn()

    def _obey(self, command: str) -> None:
        if command == "hint":
            raise Undecided(no_variants(str(self._referee.rules.variant), "the adviser").cause)
        super()._obey(command)

    def _hear(self, text: str, question: Ask | None, speaker: str | None) -> None:
        if waiting := self._referee.question:
            words = text.removeprefix(f"{str(waiting)[:-1]}: ")
            self._referee.answer(ANSWERS.get(words.casefold(), words))
            self._changed()
            return
        move, suits = self._move_in(text, speaker), self._referee.game.suits
        for suit in move.having("suit"):
            near = names.nearest(suit, suits) or suit
            if names.key(near) != names.key(suit) and suit != self._doubted_suit:
                self._doubted_suit = suit
                raise InputError(f"did you mean {near!r}? If it is a new suit, say it again")
        self._play(move)

    def _move_in(self, text: str, mover: str | None) -> Any:
        rules: Any = self._referee.rules
        verb, _, rest = text.partition(" ")
        lines = [text, f"{mover} {text}", f"{mover} {verb}s {rest}"] if mover else [text]
        # An answer without its colon must not become part of a suit's name.
        if ANSWERS.keys().isdisjoint(text.casefold().replace(",", " ").split()[-2:]):
            lines += [f"{line}?" for line in lines]
        for line in lines:
            with suppress(InputError):
                return rules.read_move(line)
        return rules.read_move(text)
