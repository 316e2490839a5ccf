"""Reading text as people save it, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from qfcore.base.errors import InputError
from qfcore.base.limits import MAX_FILE_BYTES

Path = str | os.PathLike[str]

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_UTF8_LETTER = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"


def read_text(path: Path) -> str:
    """A file, or standard input for `-`, unzipped and decoded, with `\\n` ending its lines."""
    name = os.fspath(path)
    try:
        return plain_lines(_decode(_read_bytes(name)))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", name) from None
    except InputError as error:
        raise InputError(error.cause, name, error.line) from None


def plain_lines(text: str) -> str:
    """Text without a byte-order mark, and with one kind of line end."""
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _read_bytes(name: str) -> bytes:
    too_large = InputError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes")
    if name == "-":
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    else:
        with open(name, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_FILE_BYTES:
                raise too_large
            data = file.read() if size else file.read(MAX_FILE_BYTES + 1)
    if data.startswith(b"\x1f\x8b"):
        data = _unzip(data)
    if len(data) > MAX_FILE_BYTES:
        raise too_large
    return data


def _unzip(data: bytes) -> bytes:
    import gzip
    import io
    import zlib

    try:
        with gzip.open(io.BytesIO(data)) as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged or cut short ({error})") from None


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:4096]:
        even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
        if min(even, odd) * 4 < max(even, odd) > len(data[:4096]) // 16:
            encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        broken = InputError("the text is damaged or mixes encodings; save it as UTF-8", line=line)
        # Reading a partly UTF-8 file as Windows-1252 would give one name two spellings.
        if encoding or re.search(_UTF8_LETTER, data):
            raise broken from None
        try:
            text = data.decode("cp1252")
        except UnicodeDecodeError:
            raise broken from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("this is not a text file: it holds a zero byte", line=line)
    return text


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes its name only once complete. `-` is standard output."""
    name = os.fspath(path)
    if name == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    final = os.path.realpath(name)
    partial = os.path.join(os.path.dirname(final), f".qf-{os.urandom(6).hex()}.partial")
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            with open(name, "wb") as device:
                yield device
            return
        with open(partial, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(partial, os.stat(final).st_mode)
        os.replace(partial, final)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror or error}", name) from None
    finally:
        with suppress(OSError):
            os.unlink(partial)


def write_text(path: Path, text: str | Iterable[str]) -> None:
    """Write UTF-8 text, or its pieces, as a whole file; gzipped if the name ends in `.gz`."""
    pieces = (
        piece.encode(errors="backslashreplace")
        for piece in ([text] if isinstance(text, str) else text)
    )
    with whole_file(path) as file:
        if os.fspath(path).endswith(".gz"):
            import gzip

            # No name and no time in the header, so the same text gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
                zipped.writelines(pieces)
        else:
            file.writelines(pieces)
