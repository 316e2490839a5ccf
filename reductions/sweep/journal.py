"""A table on disk that one sweep at a time adds rows to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO

from qfcore import InputError
from qfcore.base.files import Path
from reductions.sweep import table_format
from reductions.sweep.plan import Plan
from reductions.sweep.table_format import Row


class Journal:
    """`rows` are those that were there, and then those added. With no file they stay in memory."""

    def __init__(self, plan: Plan, file: FileIO | None, name: str = "") -> None:
        self.rows: list[Row] = []
        self._file, self._name = file, name
        if file is not None:
            self._resume(plan, file)

    def _resume(self, plan: Plan, file: FileIO) -> None:
        """Change nothing until the whole file is known to belong to this sweep."""
        header = table_format.line(table_format.columns(plan.grid.family))
        file.seek(0)
        data = file.readall()
        if header.startswith(data):
            self._write(header[len(data) :])
            return
        self.rows, whole = table_format.parse(data, self._name)
        if not self.rows and not data.startswith(header):
            raise InputError("it holds another sweep's columns; choose another file", self._name)
        plan.require_own(self.rows, self._name)
        if whole < len(data):
            file.truncate(whole)
        if not data[:whole].endswith(b"\n"):
            self._write(b"\n")

    def add(self, row: Row) -> None:
        self._write(table_format.line(row.values()))
        self.rows.append(row)

    def _write(self, data: bytes) -> None:
        if self._file is None:
            return
        try:
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", self._name) from None


@contextmanager
def open_journal(plan: Plan, path: Path | None) -> Iterator[Journal]:
    """A new file that gets no row is removed again."""
    import fcntl

    if path is None:
        yield Journal(plan, None)
        return
    name = os.fspath(path)
    is_new = not os.path.lexists(name)
    if name == "-" or name.endswith(".gz") or not (is_new or os.path.isfile(name)):
        raise InputError("a table grows row by row, so it needs a plain file such as t.csv", name)
    try:
        file = FileIO(name, "a+")
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", name) from None
    with file:
        try:
            # Unlike flock, this lock does not live on in the forked workers of a killed sweep.
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise InputError("another sweep is writing to it", name) from None
        except OSError as error:
            raise InputError(f"cannot lock it: {error.strerror}; use a local disk", name) from None
        journal = Journal(plan, file, name)
        try:
            yield journal
        finally:
            if is_new and not journal.rows:
                os.unlink(name)
