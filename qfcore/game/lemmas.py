"""The parts of a refutation by search, as plain data; see docs/refutation-by-search.md.

Everything is a number here: seats count from 0, and so do suits, in the order in which they come
up. A lemma speaks only of the starting deal.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from qfcore.base.errors import InputError

MAX_PROOF_BYTES = 2**30
"""The longest LRAT proof, as text."""
_LONGEST_LINE = 2**26
_PIECE = 2**20
_GZIP = 31

Limit = tuple[int, int, int]
"""(player, suit, count)"""


@dataclass(frozen=True, slots=True)
class Count:
    """No deal meets all these floors and ceilings, and stays within the lies that are spare.

    The proof is a weighted count: each finger weighs what its player and its suit weigh together,
    and each lie weighs `per_lie`. Players who cannot fill their hands weigh -1, and the suits that
    they use up +1. Suits that cannot be placed weigh -1, and the players whom they fill +1.

    Each cell is counted at its lightest. For the players in `hands`, it is the whole hand that is.
    `sets` weighs face-down sets, counted from 0; a set's weight goes to the cell that it is.
    """

    players: Mapping[int, int] = field(default_factory=dict)
    suits: Mapping[int, int] = field(default_factory=dict)
    floors: tuple[Limit, ...] = ()
    ceilings: tuple[Limit, ...] = ()
    per_lie: int = 0
    hands: tuple[int, ...] = ()
    sets: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Core:
    """Every deal exceeds at least `need` of these ceilings, and each pays `price` of its lies.

    The proof is a weighted count in which each ceiling exceeded weighs `per_lie`. With weights of
    1 and -1 and a `need` of 1, the size of a hand will do for that.
    """

    players: Mapping[int, int]
    suits: Mapping[int, int]
    ceilings: tuple[Limit, ...]
    per_lie: int
    need: int = 1
    price: int = 1
    hands: tuple[int, ...] = ()


@dataclass(frozen=True, repr=False)
class Lrat:
    """A proof that a formula is unsatisfiable: LRAT text, kept gzipped and read as a stream."""

    packed: bytes

    @staticmethod
    def of(pieces: Iterable[bytes]) -> Lrat:
        """From the text, in pieces of any size."""
        packer, packed, size = zlib.compressobj(1, wbits=_GZIP), [], 0
        for piece in pieces:
            size += len(piece)
            _within_limits(size)
            packed.append(packer.compress(piece))
        return Lrat(b"".join([*packed, packer.flush()]))

    def lines(self) -> Iterator[bytes]:
        """Raises `InputError` if the text is damaged or too long."""
        unpacker, size, rest = zlib.decompressobj(_GZIP), 0, b""
        try:
            for start in range(0, len(self.packed), _PIECE):
                waiting = self.packed[start : start + _PIECE]
                while piece := unpacker.decompress(waiting, _PIECE):
                    waiting, size = unpacker.unconsumed_tail, size + len(piece)
                    *whole, rest = (rest + piece).split(b"\n")
                    _within_limits(size, len(rest))
                    yield from whole
        except zlib.error:
            raise InputError("the LRAT proof is damaged: it is not gzip") from None
        if not unpacker.eof:
            raise InputError("the LRAT proof is cut short")
        if rest:
            yield rest

    def __repr__(self) -> str:
        return f"<Lrat: {len(self.packed):,} bytes packed>"


def dimacs(clauses: Sequence[Sequence[int]]) -> Iterator[str]:
    """The formula of an LRAT proof, as other checkers read it."""
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    yield f"p cnf {variables} {len(clauses)}\n"
    for clause in clauses:
        yield " ".join([*map(str, clause), "0\n"])


def _within_limits(size: int, line: int = 0) -> None:
    if size > MAX_PROOF_BYTES:
        raise InputError(f"the LRAT proof is longer than the limit of {MAX_PROOF_BYTES:,} bytes")
    if line > _LONGEST_LINE:
        raise InputError(f"a line of the LRAT proof is longer than {_LONGEST_LINE:,} bytes")


@dataclass(frozen=True)
class Search:
    """Lemmas, and a proof that refutes the formula that the verifier builds from them.

    A variant's has no lemmas: there the verifier builds the formula from the variant's rules.
    """

    cores: tuple[Core, ...]
    counts: tuple[Count, ...]
    proof: Lrat
