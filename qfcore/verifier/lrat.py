"""Checking an LRAT proof (Cruz-Filipe and others, 2017) without RAT steps, in linear time.

Each line adds a clause. With all its literals false, each clause that it cites must leave just one
literal open, which is then true, until one leaves none.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from qfcore.base.errors import InputError
from qfcore.game.lemmas import Lrat
from qfcore.verifier.refusal import Refused


def check_lrat(clauses: Iterable[Sequence[int]], proof: Lrat) -> None:
    """Refuse unless the proof derives the empty clause. The clauses are numbered from 1."""
    known = dict(enumerate(map(frozenset, clauses), 1))
    try:
        for place, line in enumerate(proof.lines(), 1):
            try:
                if _derives_empty(known, line.split()):
                    return
            except (ValueError, KeyError):
                raise Refused(f"line {place:,} of its LRAT proof does not follow") from None
    except InputError as error:
        raise Refused(error.cause) from None
    raise Refused("its LRAT proof does not reach the empty clause")


def _derives_empty(known: dict[int, frozenset[int]], words: list[bytes]) -> bool:
    """Carry out one line. Raises `ValueError` or `KeyError` if it is wrong."""
    if words[1:2] == [b"d"]:
        for word in words[2:]:
            known.pop(int(word), None)
        return False
    number, *rest = map(int, words)
    end = rest.index(0)
    clause, false = frozenset(rest[:end]), set(rest[:end])
    for cited in rest[end + 1 : -1]:
        left = known[cited] - false
        if not left:
            known[number] = clause
            return not clause
        [forced] = left
        false.add(-forced)
    raise ValueError
