"""Stopping work that polls no deadline, in a way that lets it tidy up."""

from __future__ import annotations

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from qfcore import Undecided

_TERMINATED = 128 + signal.SIGTERM


@contextmanager
def stoppable(seconds: float | None) -> Iterator[None]:
    """Raises `Undecided` after so long, and turns a `kill` into an exit."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        _thread.interrupt_main(signal.SIGTERM)

    def stop(*_: object) -> None:
        # Not `Undecided`, which a solver on the way would take for its own.
        raise SystemExit(_TERMINATED)

    timer = threading.Timer(min(seconds or 0, threading.TIMEOUT_MAX), expire)
    before = signal.signal(signal.SIGTERM, stop)
    try:
        try:
            if seconds is not None:
                timer.start()
            yield
        finally:
            timer.cancel()
            signal.signal(signal.SIGTERM, before or signal.SIG_DFL)
    except SystemExit:
        if expired.is_set():
            raise Undecided("the time limit ran out") from None
        raise
