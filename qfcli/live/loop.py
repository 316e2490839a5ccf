"""The referee's loop: prompt, listen, rule, save."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import qfcore
from qfcli.live import typed
from qfcli.live.saving import Autosave
from qfcli.output import NO, YES, say
from qfcore import Ask, InputError, Move
from qfcore.base import names
from qfcore.strategy import Adviser
from qfcore.transcript.grammar import ANSWERS, split_line

HELP = """\
A question:  ask Ben for owls   or   Ben, do you have any owls?
An answer:   yes   or   no
A set:       lay down owls
Any move:    Ann asks Ben for owls: no
hint   rank the moves           undo   take back a person's last move
state  show who can hold what   moves  show the game so far
help   show this                quit   stop; every move is already saved"""
BOT_MOVES_IN_A_ROW = 100
"""Bots that make no mistakes can play for ever."""
_COMMANDS = ("hint", "undo", "state", "moves", "help", "quit")
_OTHER_WORDS = {"?": "help", "q": "quit", "exit": "quit", "table": "state", "take back": "undo"}


class _Quit(Exception):
    """The players have left."""


class LiveGame:
    def __init__(
        self,
        referee: qfcore.Referee,
        autosave: Autosave,
        adviser: Adviser,
        bots: Sequence[str],
        seed: int,
    ) -> None:
        self._referee = referee
        self._autosave = autosave
        self._adviser = adviser
        self._bots = bots
        self._seed = seed
        self._bot_moves = 0
        self._shown: qfcore.Game | None = None
        self._doubted_suit: str | None = None

    def run(self) -> int:
        """Play until the game ends or the players leave. Gives the exit code."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives input() line editing and history)
        elif isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="surrogateescape")  # a stray byte is one bad line
        self._welcome()
        with suppress(_Quit):
            while True:
                if self._referee.over:
                    self._ending()
                elif self._speaker() in self._bots:
                    self._bot_turn()
                else:
                    self._person_turn()
        return NO if qfcore.check(self._referee.game).loser else YES

    def _welcome(self) -> None:
        game = self._referee.game
        bots = f" Bots: {', '.join(self._bots)}." if self._bots else ""
        say(f"Players: {game.players.header()}. Rules: {game.rules}.{bots}")
        if game.moves:
            say(f"Resuming {self._autosave.path} after move {len(game.moves)}: {game.moves[-1]}")
        if len(self._bots) < len(game.players):
            say(f"\n{HELP}")
            if game.rules.turns == "free":
                say("Anyone may move, so start with the name: Ann asks ..., or Ann lays down ...")

    def _open_question(self) -> Ask | None:
        last = self._referee.game.moves[-1:]
        return last[0] if last and isinstance(last[0], Ask) and last[0].answer is None else None

    def _speaker(self) -> str | None:
        """Who must speak next; None if anyone may."""
        if question := self._open_question():
            return question.asked
        return self._referee.turn if self._referee.game.rules.turns == "seated" else None

    def _bot_turn(self) -> None:
        if self._bot_moves >= BOT_MOVES_IN_A_ROW and not self._open_question():
            say(f"The bots have made {self._bot_moves} moves in a row, and nobody has won.")
            raise _Quit
        move = self._adviser.move(self._referee.game, seed=self._seed)
        if self._open_question():
            assert isinstance(move, Ask)
            self._answer(bool(move.answer))
        else:
            self._bot_moves += 1
            self._play(move)

    def _person_turn(self) -> None:
        self._bot_moves = 0
        question, speaker = self._open_question(), self._speaker()
        if self._shown != self._referee.game and (not question or question.asker in self._bots):
            self._show_state()
        prompt = f"{speaker or 'Anyone'}> "
        if question:
            prompt = f"{question.asker} asks: {speaker}, do you have any {question.suit}? (y/n) "
        text = _listen(prompt)
        try:
            if word := _command_in(text):
                self._obey(word)
            elif text:
                self._hear(text, question, speaker)
        except InputError as error:
            say(f"Not played: {error.cause}{'' if error.cause.endswith('?') else '.'}")
        except qfcore.Undecided as reason:
            say(f"No hint: {reason}.")

    def _obey(self, command: str) -> None:
        game = self._referee.game
        if command == "quit":
            raise _Quit
        if command == "hint":
            try:
                say(self._adviser.advise(game))
            except InputError as error:
                raise qfcore.Undecided(error.cause) from None
        elif command == "undo":
            self._undo()
        elif command == "state":
            self._show_state()
        elif command == "moves":
            numbered = (f"{number:3}. {move}" for number, move in enumerate(game.moves, 1))
            say("\n".join(numbered) or "No moves yet.")
        else:
            say(HELP)

    def _hear(self, text: str, question: Ask | None, speaker: str | None) -> None:
        if question:
            answer = typed.answer_in(text, question.asked)
            with suppress(InputError):
                if answer is None:
                    answer = typed.answers(typed.move_in(text, question.asker), question)
            if answer is None:
                raise InputError(f"{question.asked} must first say yes or no (or hint, undo, quit)")
            self._answer(answer)
            return
        if text.casefold() in ANSWERS:
            raise InputError("no question is open")
        if " " not in text and (near := names.nearest(text, _COMMANDS)):
            raise InputError(f"cannot read {text!r}; did you mean {near!r}?")
        move, game = typed.move_in(text, speaker), self._referee.game
        meant = typed.suit_meant(move, game.suits)
        if meant and move.suit != self._doubted_suit and len(game.suits) < len(game.players):
            self._doubted_suit = move.suit
            raise InputError(
                f"did you mean {meant!r}? If {move.suit!r} is a new suit, say it again"
            )
        if isinstance(move, Ask) and move.answer is not None:
            asked = game.players[game.players.seat(move.asked)]
            if asked in self._bots:
                say(f"{asked} is a bot, and gives her own answer.")
                move = replace(move, answer=None)
        self._play(move)

    def _play(self, move: Move) -> None:
        self._referee.play(move)
        self._changed()

    def _answer(self, answer: bool) -> None:
        self._referee.answer(answer)
        self._changed()

    def _changed(self) -> None:
        game = self._referee.game
        self._doubted_suit = None
        self._autosave.save(game)
        if not self._open_question():
            say(f"{len(game.moves):3}. {game.moves[-1]}")

    def _show_state(self) -> None:
        self._shown = self._referee.game
        if self._shown.suits:
            say(f"\n{qfcore.state(self._shown)}")
        say()

    def _ending(self) -> None:
        result = qfcore.check(self._referee.game)
        say(f"\n{result.explain()}\n" if result.loser else f"\n{result.winner} wins!")
        if self._last_by_a_person() is None:
            raise _Quit
        if result.winner:
            if _command_in(_listen("Press Enter to finish, or type undo: ")) != "undo":
                raise _Quit
            self._undo()
            return
        wanted = None
        while wanted is None:
            reply = _listen("Take it back? (y/n) ")
            command = _command_in(reply)
            wanted = (
                command == "undo" if command in ("undo", "quit") else typed.answer_in(reply, "")
            )
        if not wanted:
            say(f"{result.loser} loses.")
            raise _Quit
        self._undo(only_the_answer=True)

    def _last_by_a_person(self) -> int | None:
        """The index of the last move in which a person spoke."""
        moves = self._referee.game.moves
        for index in reversed(range(len(moves))):
            move = moves[index]
            if isinstance(move, Ask):
                spoke = [move.asker] if move.answer is None else [move.asker, move.asked]
            else:
                spoke = [move.player]
            if any(name not in self._bots for name in spoke):
                return index
        return None

    def _undo(self, *, only_the_answer: bool = False) -> None:
        """Go back to where a person last spoke. A bot's question to her is asked again."""
        index, game = self._last_by_a_person(), self._referee.game
        if index is None:
            say("There is nothing to take back.")
            return
        move, blamed = game.moves[index], qfcore.check(game).loser
        for undone in reversed(game.moves[index:]):
            self._referee.undo()
            say(f"Taken back: {undone}")
        if isinstance(move, Ask) and (
            move.asker in self._bots
            or (only_the_answer and blamed == move.asked and blamed not in self._bots)
        ):
            self._referee.play(replace(move, answer=None))
        self._shown = None
        self._autosave.save(self._referee.game)


def _command_in(text: str) -> str | None:
    word = text.casefold().lstrip("/:").rstrip(".!?") or text
    return word if word in _COMMANDS else _OTHER_WORDS.get(word)


def _listen(prompt: str) -> str:
    """A line without its comment. Piped input is echoed, so that the output reads as a game."""
    try:
        line = input(names.printable(prompt))
    except EOFError:
        say()
        raise _Quit from None
    except KeyboardInterrupt:
        say()
        raise
    if not sys.stdin.isatty():
        say(line)
    return split_line(line.removeprefix("\ufeff"))[0]
