"""Checking a certificate by plain counting.

This is the page for a sceptic. It uses no solver and none of the checker's logic, only the data
types, so it restates the rules on purpose.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from qfcore.base.names import key
from qfcore.game.certificate import Argument, Bound, Certificate, Refutation, Split, Witness
from qfcore.game.game import Game, SuitNames
from qfcore.game.moves import HIDDEN, LAY, NO, OPEN, YES, Step


@dataclass(frozen=True)
class Verification:
    """`reason` says why a certificate is refused; `unproved` lists what it leaves unchecked."""

    valid: bool
    reason: str | None = None
    unproved: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.valid


class _Refused(Exception):
    pass


def _require(condition: object, reason: str) -> None:
    if not condition:
        raise _Refused(reason)


def verify(game: Game, certificate: Certificate) -> Verification:
    """Whether a certificate proves its verdict for this game."""
    if not isinstance(certificate, Certificate):
        return Verification(False, "it is no Certificate; see Certificate.read and from_json")
    try:
        seats, rules = certificate.players, certificate.rules
        _require(seats == len(game.players), f"it is for {seats} players, not {len(game.players)}")
        _require(rules == game.rules, f"it is for the rules '{rules}', not '{game.rules}'")
        prove = {"consistent": _consistent, "contradiction": _contradiction}[certificate.verdict]
        return Verification(True, unproved=prove(game, certificate))
    except _Refused as refusal:
        return Verification(False, str(refusal))


def _consistent(game: Game, claim: Certificate) -> tuple[str, ...]:
    _require(
        claim.move is None and claim.loser is None and claim.refutation is None,
        "a consistent game has no losing move",
    )
    deduction, won_at = game.rules.ending == "deduction", claim.won_at
    _require(won_at is None or 1 <= won_at <= len(game.record), f"there is no move {won_at}")
    _require(
        not claim.win_proof or (deduction and won_at), "it proves a win that it does not claim"
    )
    # Moves after a win are excused only if the win is proved.
    steps = list(game.record.prefix(won_at if won_at and claim.win_proof else len(game.record)))
    winner = _follow_turns(game, steps)
    if deduction and won_at:
        _require(steps[won_at - 1][0] != OPEN, "an open question wins nothing")
        winner = steps[won_at - 1][1]
    else:
        _require(won_at == (None if winner is None else len(steps)), "it has the wrong winner")
    claimed = None if claim.winner is None else _seat(game, claim.winner)
    _require(claimed == winner, "it has the wrong winner")
    _play_out(game, steps, claim.witness)
    if claim.win_proof:
        _check_win(game, steps, claim.witness, claim.win_proof)
        return (f"that nobody won by deduction before move {won_at}",)
    if won_at and deduction:
        return (f"that move {won_at} is the first win by deduction",)
    return ("that nobody has won by deduction",) if deduction else ()


def _check_win(
    game: Game, steps: list[Step], witness: Witness, proofs: Mapping[str, Mapping[str, Refutation]]
) -> None:
    """Refuse unless the counts proved certain give the last asker a suit, or fix the whole deal."""
    refuter, certain = _Refuter(game, steps), set()
    hands = _dealt(game, witness, refuter.suit_of)
    for name, by_suit in proofs.items():
        for label, proof in by_suit.items():
            player, suit = _seat(game, name), refuter.suit_of(label)
            refuter.supposed = player, suit, hands.get(player, Counter())[suit] - 1
            refuter.check(proof, {}, frozenset())
            certain.add((player, suit))
    whole_suit = any(
        hands[player][suit] + refuter.history(player, suit, len(steps) + 1, {})[1]
        == game.rules.hand
        for player, suit in certain
        if player == steps[-1][1]
    )
    whole_deal = certain >= {(player, suit) for player, hand in hands.items() for suit in +hand}
    _require(whole_suit or (whole_deal and not witness.others), "its win is not proved")


def _contradiction(game: Game, claim: Certificate) -> tuple[str, ...]:
    if claim.move is None or claim.loser is None or claim.refutation is None:
        raise _Refused("a contradiction needs a move, a loser and a refutation")
    won = claim.winner, claim.won_at, claim.win_proof
    _require(won == (None, None, None), "a contradiction has no winner")
    _require(1 <= claim.move <= len(game.record), f"there is no move {claim.move}")
    *before, last = game.record.prefix(claim.move)
    _follow_turns(game, [*before, last])
    kind, actor, target, suit = last
    loser, question = _seat(game, claim.loser), (OPEN, actor, target, suit)
    if kind != LAY and loser == actor and game.rules.asker_holds:
        last, fitted = question, before
    else:
        _require(loser == target and kind != OPEN, f"{claim.loser} claims nothing in that move")
        fitted = before if kind == LAY else [*before, question]
    _play_out(game, fitted, claim.witness)
    _Refuter(game, [*before, last]).check(claim.refutation, {}, frozenset())
    deduction = game.rules.ending == "deduction" and claim.move > 1
    return (f"that nobody won by deduction before move {claim.move}",) if deduction else ()


def _seat(game: Game, name: str) -> int:
    seat = game.players.find(name)
    if seat is None:
        raise _Refused(f"the game has no player {name!r}")
    return seat


class _Suits:
    """Numbers for labels. One that the game does not use is a further, unnamed suit."""

    def __init__(self, game: Game) -> None:
        self._named, self._unnamed = SuitNames(game.suits), dict[str, int]()

    def __call__(self, label: str) -> int:
        suit = self._named.find(label)
        if suit is None:
            suit = self._unnamed.setdefault(key(label), len(self._named.names) + len(self._unnamed))
        return suit


def _follow_turns(game: Game, steps: list[Step]) -> int | None:
    """Refuse an illegal move. Gives whoever wins by an empty hand."""
    rules, seats = game.rules, len(game.players)
    gained: Counter[int] = Counter()
    turn, winner, waiting = 0, None, False
    for move, (kind, actor, target, suit) in enumerate(steps, 1):
        legal = (
            winner is None
            and not waiting
            and max(actor, target, suit) < seats
            and (rules.turns == "free" or actor == turn)
            and min(gained.get(actor, 0), gained.get(target, 0)) > -rules.hand
            and (rules.ending != "deduction" if kind == LAY else actor != target)
            and (suit != HIDDEN or rules.face_down)
        )
        if not legal:
            raise _Refused(f"move {move} is not legal")
        waiting = kind == OPEN
        if kind in (YES, LAY):
            gained[actor] += kind == YES
            gained[target] -= 1 if kind == YES else rules.hand
            if gained[target] == -rules.hand and (kind == LAY or rules.ending == "empty-hand"):
                winner = target
        if kind == NO or (kind == YES and not rules.ask_again):
            turn = (actor + 1) % seats
            while gained.get(turn, 0) <= -rules.hand and turn != actor:
                turn = (turn + 1) % seats
    return winner


def _dealt(game: Game, witness: Witness, suit_of: _Suits) -> dict[int, Counter[int]]:
    """The hands of a witness, once they are seen to be a legal deal."""
    rules = game.rules
    hands: dict[int, Counter[int]] = {}
    totals: Counter[int] = Counter()
    for name, listed in witness.deal.items():
        hand = Counter({suit_of(label): count for label, count in listed.items()})
        _require(hands.setdefault(_seat(game, name), hand) is hand, f"{name} is dealt twice")
        _require(len(hand) == len(listed), f"the hand of {name} lists a suit twice")
        _require(
            all(type(count) is int and 0 <= count <= rules.most_dealt for count in hand.values()),
            f"{name} starts with a count outside 0 to {rules.most_dealt}",
        )
        _require(hand.total() == rules.hand, f"{name} does not start with {rules.hand} fingers")
        totals.update(+hand)
    _require(set(totals.values()) <= {rules.hand}, f"a suit does not have {rules.hand} fingers")
    _require(len(hands) + witness.others == len(game.players), "the deal leaves players out")
    # Two or more others can sit in a ring, each with one finger of the next one's suit.
    _require(witness.others != 1 or rules.start_with_set, "one player is left a full set")
    return hands


def _play_out(game: Game, steps: list[Step], witness: Witness) -> None:
    """Deal the witness's hands, and refuse if anything said is untrue of them."""
    rules, suit_of = game.rules, _Suits(game)
    hands = _dealt(game, witness, suit_of)
    dealt_suits = {suit for hand in hands.values() for suit, count in hand.items() if count}
    hidden = {move for move, step in enumerate(steps, 1) if step[3] == HIDDEN}
    _require(hidden == set(witness.face_down), "it does not name exactly the face-down sets")
    lies = []
    for move, (kind, actor, target, suit) in enumerate(steps, 1):
        if suit == HIDDEN:
            suit = suit_of(witness.face_down[move])
        if actor not in hands or target not in hands or suit not in dealt_suits:
            raise _Refused(f"the deal leaves out a player or the suit of move {move}")
        if kind != LAY and rules.asker_holds and not hands[actor][suit]:
            raise _Refused(f"in this deal the asker of move {move} does not hold the suit")
        if kind == NO and hands[target].get(suit):
            lies.append(move)
        elif kind in (YES, LAY):
            hands[target][suit] -= 1 if kind == YES else rules.hand
            hands[actor][suit] += kind == YES
            _require(hands[target][suit] >= 0, f"in this deal move {move} cannot be made")
    for move in sorted(set(lies) ^ set(witness.false_answers)):
        raise _Refused(f"in this deal move {move} is {'' if move in lies else 'not '}a false 'no'")
    _require(len(lies) <= rules.lies, f"it needs {len(lies)} lies; the rules allow {rules.lies}")


class _Refuter:
    """`laid` has the face-down suits assumed so far, and `false` the answers assumed to be lies."""

    supposed: tuple[int, int, int] | None = None
    """A player, a suit and the most she started with: a bound cited as the move after the last."""

    def __init__(self, game: Game, steps: list[Step]) -> None:
        self._game, self._steps, self.suit_of = game, steps, _Suits(game)
        self._named = {step[3] for step in steps} - {HIDDEN}
        self._trades: dict[int, list[int]] = {}
        for move, (kind, actor, target, _) in enumerate(steps, 1):
            if kind in (YES, LAY):
                for player in {actor, target}:
                    self._trades.setdefault(player, []).append(move)

    def check(self, proof: Refutation, laid: dict[int, int], false: frozenset[int]) -> None:
        if isinstance(proof, Split):
            self._check_split(proof, laid, false)
            return
        self._check_counting(proof, laid)
        for bound in proof.bounds:
            self._check_bound(bound, laid, false)
        if len(false) < self._game.rules.lies:
            denials = [bound.moves[-1] for bound in proof.bounds if bound.relation == "at-most"]
            for move in (move for move in denials if move <= len(self._steps)):
                _require(move in proof.unless, f"it ignores that move {move} may be a lie")
                self.check(proof.unless[move], laid, false | {move})

    def _check_split(self, split: Split, laid: dict[int, int], false: frozenset[int]) -> None:
        move = split.move
        face_down = 1 <= move <= len(self._steps) and self._steps[move - 1][3] == HIDDEN
        _require(face_down and move not in laid, f"move {move} is no open face-down set")
        cases = {self.suit_of(label): proof for label, proof in split.cases.items()}
        known, seats = self._named | set(laid.values()), len(self._game.players)
        if self._game.rules.start_with_set:
            # Suits that nothing has mentioned are interchangeable, so one stands for all.
            covered = known <= cases.keys() and (len(known) == seats or cases.keys() - known)
        else:
            # Nobody starts with a set, so she must have gained a finger of its suit.
            player = self._steps[move - 1][1]
            gained = (s for s in known if self.history(player, s, move, laid)[1] > 0)
            covered = all(suit in cases for suit in gained)
        _require(covered, f"the cases for move {move} miss a suit")
        for suit, proof in cases.items():
            self.check(proof, laid | {move: suit}, false)

    def history(
        self, player: int, suit: int, before: int, laid: dict[int, int]
    ) -> tuple[list[int], int, bool]:
        """A cell's transfers, their sum, and whether an unknown set may have lowered it further."""
        moves, change, unsure = [], 0, False
        for move in self._trades.get(player, ()):
            if move >= before:
                break
            kind, actor, _, traded = self._steps[move - 1]
            traded = laid.get(move, traded)
            unsure |= traded == HIDDEN
            if traded == suit:
                moves.append(move)
                change += -self._game.rules.hand if kind == LAY else 1 if actor == player else -1
        return moves, change, unsure

    def _check_bound(self, bound: Bound, laid: dict[int, int], false: frozenset[int]) -> None:
        player, suit = _seat(self._game, bound.player), self.suit_of(bound.suit)
        wrong = f"the bound on {bound.player} and {bound.suit} does not follow from its moves"
        if bound.moves[-1:] == (len(self._steps) + 1,):
            supposed = bound.relation == "at-most" and self.supposed == (player, suit, bound.count)
            _require(supposed, wrong)
            return
        _require(bound.moves and 1 <= bound.moves[-1] <= len(self._steps), wrong)
        *transfers, move = bound.moves
        kind, actor, target, said = self._steps[move - 1]
        moves, change, unsure = self.history(player, suit, move, laid)
        _require(laid.get(move, said) == suit and moves == transfers, wrong)
        if bound.relation == "at-most":
            denied = kind == NO and player == target and move not in false
            _require(denied and not unsure and bound.count >= -change, wrong)
            return
        answered = kind in (YES, LAY) and player == target
        asked = kind != LAY and player == actor and self._game.rules.asker_holds
        shown = self._game.rules.hand if kind == LAY else 1
        _require((answered or asked) and bound.count <= shown - change, wrong)

    def _check_counting(self, proof: Argument, laid: dict[int, int]) -> None:
        rules, seats = self._game.rules, len(self._game.players)
        players = {_seat(self._game, name) for name in proof.players}
        suits = set(map(self.suit_of, proof.suits))
        _require(len(self._named | suits | set(laid.values())) <= seats, "it uses too many suits")
        lower: dict[tuple[int, int], int] = {}
        upper: dict[tuple[int, int], int] = {}
        for bound in proof.bounds:
            cell = _seat(self._game, bound.player), self.suit_of(bound.suit)
            (upper if bound.relation == "at-most" else lower)[cell] = bound.count
        if proof.kind == "cell":
            empty = any(lower.get(c, 0) > upper.get(c, rules.most_dealt) for c in lower | upper)
            _require(empty, "its bounds leave a possible count")
            return
        by_suit = proof.kind == "suits"
        own, other = (suits, players) if by_suit else (players, suits)
        room = rules.hand * len(other) + rules.most_dealt * len(own) * (seats - len(other))
        for (player, suit), count in upper.items():
            if (suit in suits) == by_suit != (player in players):
                room -= rules.most_dealt - count
        for (player, suit), count in lower.items():
            if (player in players) == by_suit != (suit in suits):
                room -= count
        _require(rules.hand * len(own) > room, "its counting argument does not add up")
