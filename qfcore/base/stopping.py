"""Stopping work that polls no deadline, in a way that lets it tidy up."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from qfcore.base.errors import Undecided

_GRACE_SECONDS, _LONGEST_ALARM = 0.2, 10**8


class _Expired(BaseException):
    """Not `Undecided`, which a solver on the way would take for its own and carry on."""


@contextmanager
def stoppable(seconds: float | None) -> Iterator[None]:
    """Raises `Undecided` a moment after so long. Solvers watch the clock themselves; this stops
    the rest, such as reading, waiting for a pipe, and building a game."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if seconds is None or not on_main_thread or not hasattr(signal, "setitimer"):
        yield
        return

    def ring(*_: object) -> None:
        # It rings again, since a ring inside a finaliser is lost; but not while the work tidies up.
        handled = sys.exception()
        while handled and not isinstance(handled, _Expired):
            handled = handled.__context__
        if handled is None:
            raise _Expired

    before = signal.signal(signal.SIGALRM, ring)
    try:
        try:
            first = min(seconds + _GRACE_SECONDS, _LONGEST_ALARM)
            signal.setitimer(signal.ITIMER_REAL, first, _GRACE_SECONDS)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
    except _Expired:
        raise Undecided("the time limit ran out") from None


@contextmanager
def tidy_when_killed() -> Iterator[None]:
    """Turns a plain `kill` into an exit, so that half-written files are removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    before = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
