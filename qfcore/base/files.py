"""Reading text as people save it, and writing files whole or not at all."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO

from qfcore.base.archives import packed, packing_for, unpacked
from qfcore.base.decoding import Damaged, decoded
from qfcore.base.errors import CannotWrite, InputError
from qfcore.base.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH

Path = str | os.PathLike[str]


def read_text(path: Path) -> str:
    """A file, or standard input for `-`, unpacked and decoded, with `\\n` ending its lines."""
    return "".join(read_blocks(path))


def read_blocks(path: Path) -> Generator[str, None, None]:
    """The text of `read_text` as it streams in, in blocks of whole lines."""
    name = os.fspath(path)
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            if name != "-":
                _refuse_large(os.fstat(file.fileno()).st_size)
            yield from _whole_lines(decoded(_within_limit(unpacked(file))))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", name) from None
    except InputError as error:
        raise InputError(error.cause, name, error.line) from None


def plain_lines(text: str) -> str:
    """Text without a byte-order mark, and with one kind of line end."""
    return _one_line_end(text.removeprefix("\ufeff"))


def _one_line_end(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _refuse_large(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes")


def _within_limit(blocks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for block in blocks:
        _refuse_large(size := size + len(block))
        yield block


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    unended: list[str] = []
    line, length, last = 1, 0, ""
    try:
        for piece in filter(None, pieces):
            # A Windows line end may fall across two pieces.
            text = piece.removeprefix({"": "\ufeff", "\r": "\n"}.get(last, ""))
            text, last = _one_line_end(text), piece[-1]
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise InputError("this is not a text file: it holds a zero byte", line=line)
            if end := text.rfind("\n") + 1:
                yield "".join([*unended, text[:end]])
                unended, length, line = [], 0, line + text.count("\n")
            unended.append(text[end:])
            if (length := length + len(text) - end) > MAX_LINE_LENGTH:
                cause = f"this line is over the limit of {MAX_LINE_LENGTH:,} characters"
                raise InputError(cause, line=line)
    except Damaged as error:
        raise InputError(error.cause, line=line + plain_lines(error.before).count("\n")) from None
    if length:
        yield "".join(unended)


def refuse_read_only(name: str) -> None:
    """Renaming over a file would get round its permissions, as would being root."""
    if os.path.isfile(name) and not (os.stat(name).st_mode & 0o222 and os.access(name, os.W_OK)):
        raise InputError("it is read-only, so it is not replaced", name)


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes its name only once complete. `-` is standard output."""
    from qfcore.base.partial import partial

    name = os.fspath(path)
    if name == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    final = os.path.realpath(name)
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            with open(name, "wb") as device:
                yield device
            return
        refuse_read_only(name)
        with partial(os.path.dirname(final)) as hidden:
            with open(hidden, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                os.chmod(hidden, os.stat(final).st_mode)
            os.replace(hidden, final)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CannotWrite(f"cannot write it: {error.strerror or error}", name) from None


def write_text(path: Path, text: str | Iterable[str]) -> None:
    """Write UTF-8 text, or its pieces, as a whole file; packed if named `.gz`, `.xz` or `.bz2`."""
    pieces = [text] if isinstance(text, str) else text
    packing = packing_for(os.fspath(path))
    with whole_file(path) as file, packed(file, packing) as packer:
        packer.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
