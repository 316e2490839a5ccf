"""A refutation by search as JSON."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Mapping
from itertools import chain
from typing import Any

from qfcore.base.errors import InputError
from qfcore.game.certificate_fields import by_number, listed, typed
from qfcore.game.lemmas import Core, Count, Limit, Lrat, Search

_PIECE = 3 * 2**14


def encode_search(search: Search) -> dict[str, Any]:
    packed = search.proof.packed
    pieces = (packed[start : start + _PIECE] for start in range(0, len(packed), _PIECE))
    return {
        "kind": "search",
        "cores": [_encode(core, need=core.need, price=core.price) for core in search.cores],
        "counts": [
            _encode(count, floors=list(map(list, count.floors)), sets=_keyed(count.sets))
            for count in search.counts
        ],
        "lrat": [b64encode(piece).decode() for piece in pieces],
    }


def _encode(lemma: Core | Count, **own: object) -> dict[str, Any]:
    return {
        "players": _keyed(lemma.players),
        "suits": _keyed(lemma.suits),
        "per_lie": lemma.per_lie,
        "hands": list(lemma.hands),
        **own,
        "ceilings": list(map(list, lemma.ceilings)),
    }


def _keyed(weights: Mapping[int, int]) -> dict[str, int]:
    return {str(member): weight for member, weight in sorted(weights.items())}


def decode_search(data: dict[str, Any]) -> Search:
    cores = tuple(
        Core(**_shared(core), need=_whole(core, "need"), price=_whole(core, "price"))
        for core in listed(dict, data, "cores")
    )
    counts = tuple(
        Count(**_shared(count), floors=_limits(count, "floors"), sets=_weights(count, "sets"))
        for count in listed(dict, data, "counts")
    )
    pieces = listed(str, data, "lrat")
    try:
        return Search(cores, counts, Lrat(b"".join(b64decode(p, validate=True) for p in pieces)))
    except ValueError:
        raise InputError("in a certificate, each of 'lrat' must be base64") from None


def _shared(data: dict[str, Any]) -> dict[str, Any]:
    return {
        "players": _weights(data, "players"),
        "suits": _weights(data, "suits"),
        "per_lie": _whole(data, "per_lie"),
        "hands": listed(int, data, "hands"),
        "ceilings": _limits(data, "ceilings"),
    }


def _weights(data: dict[str, Any], name: str) -> dict[int, int]:
    return {member: typed(int, w, "a weight") for member, w in by_number(data, name).items()}


def _whole(data: dict[str, Any], name: str) -> int:
    return typed(int, data.get(name), repr(name))


def _limits(data: dict[str, Any], name: str) -> tuple[Limit, ...]:
    items = listed(list, data, name)
    if set(map(len, items)) - {3} or set(map(type, chain.from_iterable(items))) - {int}:
        raise InputError(f"in a certificate, each of {name!r} must be three whole numbers")
    return tuple(map(tuple, items))
