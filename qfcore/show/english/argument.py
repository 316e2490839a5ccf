"""A refutation, read aloud."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from qfcore.base.phrases import counted, indented, listing, move_list, suit_label
from qfcore.game.certificate import Argument, Bound, Refutation, Split
from qfcore.game.game import Game
from qfcore.game.moves import LAY, YES

_BOUNDS_SHOWN = 10
_MOVES_SHOWN = 16
_LINES_SHOWN = 120
_NO_FULL_SET = "nobody starts with a full set"


def refutation_lines(game: Game, proof: Refutation) -> list[str]:
    """A step past the end of `game` is read as a supposition."""
    lines = list(islice(_cases(game, proof), _LINES_SHOWN + 1))
    if len(lines) > _LINES_SHOWN:
        lines[-1] = "... and so on. The certificate has every case."
    moves = sorted(move for move in _cited_moves(proof) if move <= len(game.record))
    if len(moves) > _MOVES_SHOWN:
        lines += ["", f"This rests on {len(moves):,} moves, from {moves[0]:,} to {moves[-1]:,}."]
    elif moves:
        lines += ["", "The moves that matter:"]
        lines += indented([f"{m:>{len(str(moves[-1]))}}. {game.moves[m - 1]}" for m in moves])
    return lines


def _cited_moves(proof: Refutation) -> set[int]:
    if isinstance(proof, Split):
        return {proof.move}.union(*map(_cited_moves, proof.cases.values()))
    own = {move for bound in proof.bounds for move in bound.moves}
    return own.union(*map(_cited_moves, proof.unless.values()))


def _cases(game: Game, proof: Refutation) -> Iterator[str]:
    if isinstance(proof, Argument):
        yield from _argument(game, proof)
        for move, case in proof.unless.items():
            yield f"If the no at move {move} was a lie:"
            yield from indented(list(_cases(game, case)))
        return
    player = game.players[game.record.actors[proof.move - 1]]
    yield f"{player} laid down a set face-down at move {proof.move}."
    if not game.rules.start_with_set:
        suits = listing([suit_label(suit) for suit in proof.cases], "or")
        found = f"so it is {suits}" if proof.cases else "and there is no such suit"
        yield f"As {_NO_FULL_SET}, {player} must have gained a finger of its suit, {found}."
    for suit, case in proof.cases.items():
        yield f"If {player} laid down {'an unnamed suit' if suit.startswith('?') else suit}:"
        yield from indented(list(_cases(game, case)))


def _argument(game: Game, proof: Argument) -> list[str]:
    hand = game.rules.hand
    lower = [bound for bound in proof.bounds if bound.relation == "at-least"]
    upper = [bound for bound in proof.bounds if bound.relation == "at-most"]
    if proof.kind == "cell":
        return _one_cell(game, lower, upper)
    players, suits = listing(proof.players), listing([suit_label(s) for s in proof.suits])
    by_suit = proof.kind == "suits"
    own, other = (proof.suits, proof.players) if by_suit else (proof.players, proof.suits)
    in_hands = f"{players} started with {hand * len(proof.players):,} fingers"
    in_hands += " between them" * (len(proof.players) > 1)
    in_suits = f"There are {hand * len(proof.suits):,} fingers of {suits}"
    taken = sum(bound.count for bound in lower)
    if not own:
        total = f"That makes {taken:,}, which is too many."
        return [f"{in_hands if by_suit else in_suits}, but:", *_bullets(game, lower), total]
    if by_suit:
        lines = [f"{in_suits}, and each started in somebody's hand. But:"]
    else:
        lines = [f"{in_hands}, each of some suit. But:"]
    terms = []
    if other:
        terms.append(hand * len(other) - taken)
        rest = "of other suits" if by_suit else "with other players"
        spoken_for = f", and {taken:,} of them {'were' if by_suit else 'started'} {rest}:"
        lines.append(f"  - {in_hands if by_suit else in_suits}{spoken_for if lower else '.'}")
        lines += indented(_bullets(game, lower))
    lines += _bullets(game, upper)
    terms += [bound.count for bound in upper]
    if free := len(own) * (len(game.players) - len(other)) - len(upper):
        terms.append(free * game.rules.most_dealt)
        lines.append(f"  - {_uncited(game, proof, upper, free)}")
    spelled = " + ".join(map(str, terms)).replace("+ -", "- ")
    working = f"{spelled} = " if 1 < len(terms) <= 6 else ""
    return [
        *lines,
        f"That accounts for at most {working}{sum(terms):,} of the {hand * len(own):,}.",
    ]


def _uncited(game: Game, proof: Argument, upper: list[Bound], cells: int) -> str:
    """The cells that only the rules limit."""
    most = game.rules.most_dealt
    reason = "a hand has no more" if game.rules.start_with_set else _NO_FULL_SET
    if proof.kind == "suits" and len(proof.suits) == 1 and cells == 1:
        cited = {*proof.players, *(bound.player for bound in upper)}
        player = next(name for name in game.players if name not in cited)
        return f"{player} started with at most {most} {suit_label(proof.suits[0])}: {reason}."
    if proof.kind == "players" and len(proof.players) == 1 and cells == 1:
        return f"{proof.players[0]} started with at most {most} of the one suit left: {reason}."
    pairs = counted(cells, "other pair")
    return f"{pairs} of a player and a suit can add at most {most} each: {reason}."


def _one_cell(game: Game, lower: list[Bound], upper: list[Bound]) -> list[str]:
    if lower and upper:
        return ["These cannot both be true:", *_bullets(game, lower + upper)]
    [bound] = lower + upper
    if upper:
        held = f"{bound.player} held at least {-bound.count} {suit_label(bound.suit)}"
        return [f"Whatever the deal, {held}, yet {_history(game, bound, outcome=True)}."]
    too_many = bound.count > game.rules.hand
    reason = f"a hand starts with only {game.rules.hand} fingers" if too_many else _NO_FULL_SET
    return [_sentence(game, [bound]), f"But {reason}."]


def _bullets(game: Game, bounds: Sequence[Bound]) -> list[str]:
    groups: dict[object, list[Bound]] = {}
    for bound in bounds:
        bare_denial = bound.relation == "at-most" and bound.moves[0] == bound.moves[-1]
        grouped = bare_denial and bound.moves[0] <= len(game.record)
        groups.setdefault(bound.player if grouped else bound, []).append(bound)
    listed = list(groups.values())
    if len(listed) <= _BOUNDS_SHOWN:
        return [f"  - {_sentence(game, group)}" for group in listed]
    first, last = listed[:3], listed[-2:]
    skipped = len(bounds) - sum(map(len, first + last))
    return [
        *(f"  - {_sentence(game, group)}" for group in first),
        f"  - ... {skipped:,} more such bounds, all in the certificate ...",
        *(f"  - {_sentence(game, group)}" for group in last),
    ]


def _sentence(game: Game, bounds: list[Bound]) -> str:
    first = bounds[0]
    suits = listing([suit_label(bound.suit) for bound in bounds], "or")
    amount = f"{first.relation.replace('-', ' ')} {first.count}" if first.count else "no"
    amount += " of the" * (first.count == 1 and not first.suit.startswith("?"))
    if len(bounds) > 1:
        because = f"answered no ({move_list([bound.moves[0] for bound in bounds])})"
    else:
        because = _history(game, first)
    return f"{first.player} started with {amount} {suits}: {because}."


def _history(game: Game, bound: Bound, *, outcome: bool = False) -> str:
    """What a player did with a suit, up to the statement that bounds it."""
    seat = game.players.find(bound.player)
    *transfers, statement = bound.moves
    deeds: dict[str, list[int]] = {}
    for move in transfers:
        kind, actor, _, _ = game.record[move - 1]
        verb = "laid down" if kind == LAY else "received" if actor == seat else "gave away"
        deeds.setdefault(verb, []).append(move)
    parts = [
        f"{verb} {'a set' if verb == 'laid down' else len(moves)} ({move_list(moves)})"
        for verb, moves in deeds.items()
    ]
    if statement > len(game.record):
        last = "held what we supposed"
    else:
        kind, actor, _, _ = game.record[statement - 1]
        if kind == LAY:
            said = "laid down the set"
        elif actor == seat:
            said = "asked for one, which claims to hold one"
        else:
            said = "gave one away" if kind == YES else "answered no"
        last = f"{said} (move {statement})"
    if outcome:
        return f"{last}: {bound.player} had {' and '.join(parts)}"
    return f"{', '.join(parts)}, then {last}" if parts else last
