"""Files and folders that are still being written, and those that a killed run left behind.

Each has a hidden name, and its writer holds a lock on it. So one that nobody locks is a leftover.
"""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_NAME = r"\.qf-\w{8,12}\.partial"
_SECONDS_TO_LOCK = 60
_tidied: set[str] = set()


@contextmanager
def partial(parent: str, *, folder: bool = False) -> Iterator[str]:
    """A new, empty file or folder in `parent`. It is removed unless it has been renamed."""
    if folder or parent not in _tidied:
        _tidied.add(parent)
        _remove_leftovers(parent)
    path = os.path.join(parent, f".qf-{os.urandom(6).hex()}.partial")
    try:
        if folder:
            os.mkdir(path)
        else:
            open(path, "xb").close()
        with _locked(path):
            yield path
    finally:
        _remove(path)


@contextmanager
def _locked(path: str) -> Iterator[bool]:
    """Whether the lock was had. Some systems and disks have none, and keep their leftovers."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            had = True
        except OSError:
            had = False
        yield had
    finally:
        os.close(descriptor)


def _remove_leftovers(parent: str) -> None:
    with suppress(OSError):
        for name in [name for name in os.listdir(parent) if re.fullmatch(_NAME, name)]:
            path = os.path.join(parent, name)
            with suppress(OSError):
                begun = os.listdir(path) if os.path.isdir(path) else os.path.getsize(path)
                # One that is empty and new may be just about to get its lock.
                if begun or time.time() - os.path.getmtime(path) > _SECONDS_TO_LOCK:
                    with _locked(path) as abandoned:
                        if abandoned:
                            _remove(path)


def _remove(path: str) -> None:
    if os.path.isdir(path):
        from shutil import rmtree

        rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            os.unlink(path)
