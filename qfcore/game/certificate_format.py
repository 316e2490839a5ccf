"""Certificates as JSON."""

from __future__ import annotations

import json
import os
from typing import Any, TypeVar

from qfcore.base.errors import InputError
from qfcore.base.files import Path, read_text, write_text
from qfcore.game.certificate import Argument, Bound, Certificate, Refutation, Split, Witness
from qfcore.game.rules import SWITCHES, Rules

FORMAT, VERSION = "quantum-fingers-certificate", 1
_DEEPEST_SPLIT = 200
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}

T = TypeVar("T")


def encode(certificate: Certificate) -> dict[str, Any]:
    witness, refutation = certificate.witness, certificate.refutation
    return {
        "format": FORMAT,
        "version": VERSION,
        "players": certificate.players,
        "rules": certificate.rules.switches(),
        "verdict": certificate.verdict,
        "move": certificate.move,
        "loser": certificate.loser,
        "winner": certificate.winner,
        "won_at": certificate.won_at,
        "deal": {player: dict(hand) for player, hand in witness.deal.items()},
        "others": witness.others,
        "face_down": {str(move): suit for move, suit in witness.face_down.items()},
        "false_answers": list(witness.false_answers),
        "refutation": refutation and _encode_refutation(refutation),
        "win_proof": certificate.win_proof
        and {
            player: {suit: _encode_refutation(proof) for suit, proof in proofs.items()}
            for player, proofs in certificate.win_proof.items()
        },
    }


def _encode_refutation(proof: Refutation) -> dict[str, Any]:
    if isinstance(proof, Split):
        cases = {suit: _encode_refutation(case) for suit, case in proof.cases.items()}
        return {"kind": "split", "move": proof.move, "cases": cases}
    return {
        "kind": proof.kind,
        "players": list(proof.players),
        "suits": list(proof.suits),
        "bounds": [vars(bound) | {"moves": list(bound.moves)} for bound in proof.bounds],
        "unless": {str(move): _encode_refutation(case) for move, case in proof.unless.items()},
    }


def save(certificate: Certificate, path: Path) -> None:
    write_text(path, _layout(encode(certificate), "") + "\n")


def _layout(value: object, indent: str) -> str:
    """JSON with a hand or a bound on each line."""
    inner = indent + "  "
    if isinstance(value, dict) and "relation" not in value and dict in map(type, value.values()):
        lines = (f"{inner}{_compact(k)}: {_layout(v, inner)}" for k, v in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and dict in map(type, value):
        return "[\n" + ",\n".join(inner + _compact(item) for item in value) + f"\n{indent}]"
    return _compact(value)


_compact = json.JSONEncoder(ensure_ascii=False).encode


def load(path: Path) -> Certificate:
    text, file = read_text(path), os.fspath(path)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
        # `qf solve --json` and `qf decode --json` give a game's certificate under this key.
        return decode(data.get("solution", data) if isinstance(data, dict) else data)
    except InputError as error:
        raise InputError(error.cause, file) from None
    except json.JSONDecodeError as error:
        cause = f"not a certificate, as it is not JSON: {error.msg}"
        raise InputError(cause, file, error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not a certificate: a value is too deep or too long", file) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in pairs:
        if name in data:
            raise InputError(f"the certificate has the key {name!r} twice in one object")
        data[name] = value
    return data


def _as(kind: type[T], value: object, what: str) -> T:
    if type(value) is not kind:
        raise InputError(f"in a certificate, {what} must be {_KINDS[kind]}")
    return value


def _optional(kind: type[T], data: dict[str, Any], name: str) -> T | None:
    return None if data.get(name) is None else _as(kind, data[name], repr(name))


def _list(kind: type[T], data: dict[str, Any], name: str) -> tuple[T, ...]:
    return tuple(_as(kind, item, f"each of {name!r}") for item in _as(list, data.get(name), name))


def _by_move(data: dict[str, Any], name: str) -> dict[int, Any]:
    items = _as(dict, data.get(name), repr(name)).items()
    if not all(isinstance(k, str) and k.isdecimal() and k == str(int(k[:20])) for k, _ in items):
        raise InputError(f"in a certificate, the keys of {name!r} must be move numbers")
    return {int(move): value for move, value in items}


def _one_of(data: dict[str, Any], name: str, *choices: str) -> Any:
    if data.get(name) not in choices:
        raise InputError(f"in a certificate, {name!r} must be one of {', '.join(choices)}")
    return data[name]


def decode(data: object) -> Certificate:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"not a certificate: its 'format' is not {FORMAT!r}")
    if (version := _as(int, data.get("version"), "'version'")) != VERSION:
        raise InputError(f"the certificate has version {version}; this qf reads {VERSION}: upgrade")
    switches = _as(dict, data.get("rules"), "'rules'")
    if set(switches) != set(SWITCHES):
        raise InputError(f"in a certificate, 'rules' must give {', '.join(SWITCHES)}")
    deal = {
        player: {suit: _as(int, n, "a count") for suit, n in _as(dict, hand, "a hand").items()}
        for player, hand in _as(dict, data.get("deal"), "'deal'").items()
    }
    witness = Witness(
        deal,
        {move: _as(str, suit, "a suit") for move, suit in _by_move(data, "face_down").items()},
        _list(int, data, "false_answers"),
        _as(int, data.get("others"), "'others'"),
    )
    refutation = data.get("refutation")
    win_proof = {
        player: {s: _decode_refutation(p, 0) for s, p in _as(dict, proofs, "a win proof").items()}
        for player, proofs in (_optional(dict, data, "win_proof") or {}).items()
    }
    return Certificate(
        verdict=_one_of(data, "verdict", "consistent", "contradiction"),
        players=_as(int, data.get("players"), "'players'"),
        rules=Rules().replace(**switches),
        witness=witness,
        move=_optional(int, data, "move"),
        loser=_optional(str, data, "loser"),
        refutation=None if refutation is None else _decode_refutation(refutation, 0),
        winner=_optional(str, data, "winner"),
        won_at=_optional(int, data, "won_at"),
        win_proof=win_proof or None,
    )


def _decode_refutation(value: object, depth: int) -> Refutation:
    if depth > _DEEPEST_SPLIT:
        raise InputError(f"the certificate nests its cases more than {_DEEPEST_SPLIT} deep")
    data = _as(dict, value, "a refutation")
    kind = _one_of(data, "kind", "split", "cell", "players", "suits")
    if kind == "split":
        cases = _as(dict, data.get("cases"), "'cases'").items()
        move = _as(int, data.get("move"), "'move'")
        return Split(move, {suit: _decode_refutation(case, depth + 1) for suit, case in cases})
    bounds = tuple(
        Bound(
            _as(str, bound.get("player"), "'player'"),
            _as(str, bound.get("suit"), "'suit'"),
            _one_of(bound, "relation", "at-least", "at-most"),
            _as(int, bound.get("count"), "'count'"),
            _list(int, bound, "moves"),
        )
        for bound in _list(dict, data, "bounds")
    )
    unless = {m: _decode_refutation(c, depth + 1) for m, c in _by_move(data, "unless").items()}
    return Argument(kind, _list(str, data, "players"), _list(str, data, "suits"), bounds, unless)
