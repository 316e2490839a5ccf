"""From bytes to text, as it streams in: UTF-8, UTF-16, UTF-32 or Windows-1252."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from qfcore.base.errors import InputError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_UTF8_RUN = rb"(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+"
_MOST_HELD_BLOCKS = 64


class Damaged(InputError):
    """`before` is the text that leads up to the fault, since the last that was given."""

    def __init__(self, before: str) -> None:
        super().__init__("the text is damaged or mixes encodings; save it as UTF-8")
        self.before = before


def decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    rest = iter(blocks)
    start = next(rest, b"")
    if encoding := _declared(start[:4096]):
        return _as(encoding, chain([start], rest))
    return _undeclared(chain([start], rest))


def _declared(start: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    even, odd = start[::2].count(0), start[1::2].count(0)
    if encoding is None and min(even, odd) * 4 < max(even, odd) > len(start) // 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    return encoding


def _as(encoding: str, blocks: Iterable[bytes]) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        yield from map(decoder.decode, blocks)
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise Damaged(error.object[: error.start].decode(encoding, "replace")) from None


def _undeclared(blocks: Iterator[bytes]) -> Iterator[str]:
    """UTF-8, unless some bytes cannot be. Blocks that could be either wait for one that tells."""
    held: list[bytes] = []
    trial = codecs.getincrementaldecoder("utf-8")()
    try:
        for block in blocks:
            if not held and block.isascii():
                yield block.decode()
                continue
            held.append(block)
            trial.decode(block)
            if _surely_utf8(block) is not None or len(held) > _MOST_HELD_BLOCKS:
                break
        else:
            trial.decode(b"", final=True)
    except UnicodeDecodeError:
        yield from _windows(chain([b"".join(held)], blocks))
    else:
        yield from _as("utf-8", chain(held, blocks))


def _windows(blocks: Iterable[bytes]) -> Iterator[str]:
    """Reading a partly UTF-8 file as Windows-1252 would give one name two spellings."""
    alone: set[int] = set()
    for block in blocks:
        alone.update(b"" if block.isascii() else re.sub(_UTF8_RUN, b"", block))
        if (place := _surely_utf8(block, alone)) is not None:
            invalid = re.sub(_UTF8_RUN, lambda run: bytes(len(run[0])), block)
            later = re.search(rb"[\x80-\xff]", invalid)
            raise Damaged(block[: max(place, later.start() if later else 0)].decode("latin-1"))
        yield from _as("cp1252", [block])


def _surely_utf8(block: bytes, alone: Iterable[int] = ()) -> int | None:
    """Where a block has UTF-8 that no Windows text would hold by chance, as `ß“` does.

    That is a word of it, or a Western letter: inside a word, or also met `alone` as a single byte.
    """
    for run in () if block.isascii() else re.finditer(_UTF8_RUN, block):
        letters = run[0].decode(errors="ignore")
        western = letters.encode("cp1252", "ignore")
        beside = block[run.start() - 1 : run.start()] + block[run.end() : run.end() + 1]
        in_a_word = re.search(rb"[a-z]", beside) or len(run[0]) == 3
        if len(letters) > 1 or (western and (in_a_word or western[0] in alone)):
            return run.start()
    return None
