"""Taking lines from the keyboard or a pipe, and telling commands from moves."""

from __future__ import annotations

import io
import sys
from contextlib import suppress

from qfcli.output import say
from qfcore.base import names
from qfcore.internal import split_line

_COMMANDS = ("hint", "undo", "state", "moves", "help", "quit")
_OTHER_WORDS = {"?": "help", "q": "quit", "exit": "quit", "table": "state", "take back": "undo"}


class Quit(Exception):
    """The players have left."""


def at_a_terminal() -> bool:
    """Whether people are typing. If so, they see the output even through `tee`."""
    return sys.stdin.isatty()


def prepare() -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing and history)
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")  # a stray byte is one bad line


def command_in(text: str) -> str | None:
    word = text.casefold().lstrip("/:").rstrip(".!?") or text
    return word if word in _COMMANDS else _OTHER_WORDS.get(word)


def near_command(word: str) -> str | None:
    return names.nearest(word, _COMMANDS)


def listen(prompt: str) -> str:
    """A line without its comment. Piped input is echoed, so that the output reads as a game."""
    try:
        line = input(names.printable(prompt))
    except EOFError:
        say()
        raise Quit from None
    except KeyboardInterrupt:
        say()
        raise
    if not sys.stdin.isatty():
        say(line)
    return split_line(line.removeprefix("\ufeff"))[0]
