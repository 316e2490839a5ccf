"""The evidence for a verdict on a variant's game, and its JSON. docs/variants.md defines it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qfcore.base.errors import InputError
from qfcore.game.certificate import Witness
from qfcore.game.certificate_fields import by_number, listed, one_of, typed
from qfcore.game.certificate_search import decode_search, encode_search
from qfcore.game.lemmas import Lrat, Search
from qfcore.game.rules import Rules


@dataclass(frozen=True)
class VariantWitness(Witness):
    """A deal to every player, and what each move hid.

    `hidden[move]` lists, in the order in which the rules ask: each chosen number or suit, and each
    card drawn or given unseen. A number that is left out is 0. A named card is `card of suit`.
    """

    hidden: Mapping[int, Sequence[int | str]] = field(default_factory=dict, kw_only=True)


class Dealt(NamedTuple):
    """How many of the columns from `first` up to `stop` were in a player's first `lots` lots."""

    player: int
    lots: int
    first: int
    stop: int


class Limit(NamedTuple):
    """What a move says about one such count. Move 0 stands for a rule of the deal."""

    dealt: Dealt
    at_least: bool
    number: int
    move: int


@dataclass(frozen=True)
class Shortage:
    """Within these limits, these lots cannot be filled, even with all cards of these columns.

    A lot is (player, index), and the rest of the pile is that of the seat after the last.
    """

    statements: int
    lots: tuple[tuple[int, int], ...]
    columns: tuple[int, ...]
    limits: tuple[Limit, ...]


@dataclass(frozen=True)
class Unsatisfiable:
    """The formula of the game's first statements has no model, whatever some columns do."""

    statements: int
    ignored: tuple[int, ...]
    proof: Lrat


VariantRefutation = Shortage | Unsatisfiable


def encode_variant(rules: Rules, witness: Witness, refutation: object) -> dict[str, Any]:
    """The keys in which a variant's certificate differs from others."""
    hidden = getattr(witness, "hidden", {})
    data: dict[str, Any] = {
        "preset": rules.headers()["rules"],
        "hidden": {str(move): list(values) for move, values in hidden.items()},
    }
    if isinstance(refutation, Shortage):
        limits = [each._asdict() | {"dealt": list(each.dealt)} for each in refutation.limits]
        parts = {"lots": list(map(list, refutation.lots)), "columns": list(refutation.columns)}
        data["refutation"] = {"kind": "shortage", **parts, "limits": limits}
    elif isinstance(refutation, Unsatisfiable):
        lrat = encode_search(Search((), (), refutation.proof))["lrat"]
        data["refutation"] = {"kind": "formula", "ignored": list(refutation.ignored), "lrat": lrat}
    if isinstance(refutation, VariantRefutation):
        data["refutation"] = {"statements": refutation.statements} | data["refutation"]
    return data


def decode_variant(data: dict[str, Any], plain: Witness) -> tuple[Rules, Witness, Any]:
    """The rules, the witness and the refutation of a variant's certificate."""
    rules = Rules.preset(typed(str, data["preset"], "'preset'"))
    rules = rules.replace(**typed(dict, data.get("rules"), "'rules'"))
    hidden = {m: tuple(typed(list, v, "'hidden'")) for m, v in by_number(data, "hidden").items()}
    if not rules.variant or any(type(v) not in (int, str) for vs in hidden.values() for v in vs):
        raise InputError("in a certificate, 'hidden' lists a variant's numbers and names")
    witness = VariantWitness(**vars(plain), hidden=hidden)
    if data.get("refutation") is None:
        return rules, witness, None
    proof = typed(dict, data["refutation"], "a refutation")
    statements = typed(int, proof.get("statements"), "'statements'")
    if one_of(proof, "kind", "shortage", "formula") == "formula":
        lrat = decode_search(proof | {"cores": [], "counts": []}).proof
        return rules, witness, Unsatisfiable(statements, listed(int, proof, "ignored"), lrat)
    lots = tuple(_numbers(lot, 2) for lot in listed(list, proof, "lots"))
    limits = tuple(map(_limit, listed(dict, proof, "limits")))
    return rules, witness, Shortage(statements, lots, listed(int, proof, "columns"), limits)


def _limit(data: dict[str, Any]) -> Limit:
    if type(data.get("at_least")) is not bool:
        raise InputError("in a certificate, 'at_least' must be true or false")
    number, move = (typed(int, data.get(name), repr(name)) for name in ("number", "move"))
    return Limit(Dealt(*_numbers(data.get("dealt"), 4)), data["at_least"], number, move)


def _numbers(value: object, length: int) -> Any:
    if type(value) is not list or list(map(type, value)) != [int] * length:
        raise InputError(f"in a certificate, expected a list of {length} whole numbers")
    return tuple(value)
