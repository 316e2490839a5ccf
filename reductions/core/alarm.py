"""A time limit for code that does not watch the clock itself, such as a user's own solver."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from qfcore.base.errors import Undecided

_GRACE_SECONDS, _LONGEST = 0.2, 10**8


@contextmanager
def alarm(seconds: float | None) -> Iterator[None]:
    """Raise `Undecided` in the block, soon after the time is up. Only the main thread can."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if seconds is None or not on_main_thread or not hasattr(signal, "setitimer"):
        yield
        return

    def ring(*_: object) -> None:
        raise Undecided("the time limit ran out")

    before = signal.signal(signal.SIGALRM, ring)
    # It rings again, in case the code in the block swallows exceptions.
    signal.setitimer(signal.ITIMER_REAL, min(seconds + _GRACE_SECONDS, _LONGEST), 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
