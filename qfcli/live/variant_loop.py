"""The referee's loop for a variant, whose moves are typed as the variant spells them."""

from __future__ import annotations

from contextlib import suppress
from typing import cast

import qfcore
from qfcli.live.saving import Autosave
from qfcli.live.terminal import Quit, command_in, listen, prepare
from qfcli.live.typed import yes_or_no
from qfcli.live.view import View
from qfcli.output import NO, YES, say
from qfcore import InputError
from qfcore.game.variant_rules import VariantRules
from qfcore.judge.variants.referee import VariantReferee
from qfcore.transcript.talk.suits import DoubtfulSuit, SuitsInPlay
from qfcore.variants import VariantMove

_COMMANDS = """\
Leave out your own name if you like. A question may wait for its answer.
undo   take back the last move    state  show who can hold what
moves  show the game so far       quit   stop; every move is already saved"""


class LiveVariant:
    def __init__(self, referee: qfcore.Referee, autosave: Autosave, view: View) -> None:
        self._referee = cast(VariantReferee, referee)
        self._rules = cast(VariantRules, referee.rules)
        self._autosave, self._view = autosave, view
        self._doubted: str | None = None

    def run(self) -> int:
        """Play until the game ends or the players leave. Gives the exit code."""
        prepare()
        referee = self._referee
        say(f"Players: {referee.players.header()}. Rules: {referee.rules}.")
        if moves := referee.game.moves:
            say(f"Resuming {self._autosave.path} after move {len(moves)}: {moves[-1]}")
        self._obey("help")
        with suppress(Quit):
            while referee.over or referee.cards_left:
                if referee.over:
                    self._ending()
                else:
                    self._turn()
            say("No cards are left: the game is over.")
        return NO if referee.outcome.loser else YES

    def _turn(self) -> None:
        referee, question = self._referee, self._referee.question
        if not question:
            self._view.update(referee.game)
        text = listen(f"{question or ''} {referee.speaker or 'Anyone'}> ".lstrip())
        try:
            if command := command_in(text):
                self._obey(command)
            elif text:
                self._hear(text, question)
        except InputError as error:
            say(f"Not played: {error.cause}{'' if error.cause.endswith('?') else '.'}")

    def _hear(self, text: str, question: VariantMove | None) -> None:
        referee = self._referee
        if question:
            words = text.removeprefix(f"{str(question)[:-1]}: ")
            referee.answer({True: "yes", False: "no", None: words}[yes_or_no(words)])
        else:
            referee.play(self._move_in(text))
        self._autosave.save(referee.game)
        if not referee.question:
            say(f"{len(referee.game.moves):3}. {referee.game.moves[-1]}")

    def _move_in(self, text: str) -> VariantMove:
        verb, _, rest = text.partition(" ")
        mover, game = self._referee.speaker, self._referee.game
        lines = [text, f"{mover} {text}", f"{mover} {verb}s {rest}"] if mover else [text]
        # An answer without its colon must not become part of a suit's name.
        if not {"yes", "no", "y", "n"} & set(text.casefold().replace(",", " ").split()):
            lines += [f"{line}?" for line in lines]
        for line in lines:
            try:
                move = self._rules.read_move(line)
            except InputError:
                continue
            for suit in move.having("suit"):
                self._refuse_a_slip(suit, game)
            return move
        return self._rules.read_move(text)

    def _refuse_a_slip(self, suit: str, game: qfcore.Game) -> None:
        if suit == self._doubted:
            return
        try:
            SuitsInPlay(game.suits).exactly(suit)
        except DoubtfulSuit as error:
            self._doubted = suit
            raise InputError(f"{error.doubt} If it is a new suit, say it again") from None

    def _obey(self, command: str) -> None:
        game = self._referee.game
        if command == "quit":
            raise Quit
        if command == "hint":
            say(f"No hint: strategy takes no variant, and this game is {game.rules.variant}.")
        elif command == "undo":
            say(f"Taken back: {self._referee.undo()}")
            self._view.forget()
            self._autosave.save(self._referee.game)
        elif command == "state":
            self._view.table(game)
        elif command == "moves":
            numbered = (f"{number:3}. {move}" for number, move in enumerate(game.moves, 1))
            say("\n".join(numbered) or "No moves yet.")
        else:
            kinds = "".join(
                f"  {spelling}\n" for spelling in sorted(map(str, self._rules.spellings))
            )
            say(f"\nThe moves:\n{kinds}{_COMMANDS}")

    def _ending(self) -> None:
        result = qfcore.check(self._referee.game)
        say(f"\n{result.explain()}\n" if result.loser else f"\n{result.winner} wins!")
        reply = listen("Take it back? (y/n) ")
        if command_in(reply) != "undo" and not yes_or_no(reply):
            if result.loser:
                say(f"{result.loser} loses.")
            raise Quit
        self._obey("undo")
