"""A transcript's text as it streams in: in small blocks, on time, and within the limit on moves."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from qfcore.base.errors import Deadline, InputError
from qfcore.base.limits import MAX_MOVES

_BLOCK_CHARACTERS = 1 << 15
_COUNT_AHEAD_AFTER = 1 << 19
_SHORTEST_MOVE = len("A lays down\n")


def blocks_of(pieces: Iterable[str], deadline: Deadline) -> Iterator[str]:
    """Runs of lines that fit the processor's cache, each without its last line end.

    Each piece ends with a whole line. A text of one block is read however little time is left.
    """
    started = False
    for piece in _counted_ahead(pieces, deadline):
        start, stop = 0, len(piece) - piece.endswith("\n")
        while piece and start <= stop:
            if started:
                deadline.check()
            end = piece.find("\n", start + _BLOCK_CHARACTERS)
            end = stop if end < 0 else end
            yield piece[start:end]
            start, started = end + 1, started or end > 0


def _counted_ahead(pieces: Iterable[str], deadline: Deadline) -> Iterator[str]:
    """Counting moves is far quicker than reading them, so a long text is taken in whole first.

    Its start is passed on at once, since a file of the wrong kind is refused there.
    """
    size = moves = 0
    uncounted: list[str] = []
    waiting = deque[str]()
    for piece in pieces:
        if size < _COUNT_AHEAD_AFTER:
            yield piece
        else:
            deadline.check()
            waiting.append(piece)
        uncounted.append(piece)
        if (size := size + len(piece)) > _SHORTEST_MOVE * MAX_MOVES:
            while uncounted:
                moves += _moves_in(uncounted.pop())
                deadline.check()
            if moves > MAX_MOVES:
                raise InputError(f"the game is over the limit of {MAX_MOVES:,} moves")
    uncounted.clear()
    while waiting:
        yield waiting.popleft()


def _moves_in(text: str) -> int:
    questions, lines = text.count(" asks "), text.count("\n")
    if questions < lines:
        questions += text.count(" lays down") + text.count(" you have any ")
    return min(questions, lines)
