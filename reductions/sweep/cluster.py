"""A Dask cluster as an executor."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from qfcore import InputError

_SECONDS_TO_CONNECT = 10


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at `address`, and how many runs its workers take at a time."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a cluster needs Dask; install it with: pip install distributed") from None
    # Dask would take a missing address as a wish for a new cluster.
    if not address.strip():
        raise InputError("the scheduler's address is empty; it looks like tcp://HOST:8786")
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    # On losing its scheduler, Dask logs several tracebacks of its own. The sweep says it in a line.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with client:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
    finally:
        log.setLevel(level)
