"""Finding the first win under `ending: deduction`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from qfcore.base.errors import NEVER, Deadline
from qfcore.flow.bounds import Cell
from qfcore.flow.dealer import Dealer
from qfcore.game.certificate import Refutation
from qfcore.game.claims import Ledger
from qfcore.game.moves import OPEN
from qfcore.hidden.cases import refute
from qfcore.judge.solving import fit, supposing
from qfcore.named.decision import deal_or_conflict
from qfcore.named.frame import Fit, Frame

Deal = list[dict[int, int]]


def first_win(frame: Frame, known: Fit, deadline: Deadline) -> int | None:
    """The first move after which the asker has won, in consistent steps that `known` fits."""
    answered = len(frame.record) - frame.record.kinds.endswith(bytes([OPEN]))
    deal, win = known.held, None

    def certain_after(length: int) -> Callable[[Cell], bool]:
        return _certainty(frame.prefix(length), deal, deadline)

    def one_deal_after(length: int) -> bool:
        certain = certain_after(length)
        return all(certain((player, suit)) for player, row in enumerate(deal) for suit in row)

    # What is certain stays certain, so both tests can be bisected.
    if answered and one_deal_after(answered):
        win = 1 + bisect_left(range(1, answered), True, key=one_deal_after)
    chances = _complete_suits(frame.prefix(answered if win is None else win - 1), deal)
    while chances:
        cell = max(chances, key=lambda each: chances[each][-1])
        certain = certain_after(chances[cell][-1])
        chances = {each: moves for each, moves in chances.items() if certain(each)}
        if cell in chances:
            moves = chances.pop(cell)
            win = moves[bisect_left(moves[:-1], True, key=lambda m: certain_after(m)(cell))]
            earlier = {each: moves[: bisect_left(moves, win)] for each, moves in chances.items()}
            chances = {each: moves for each, moves in earlier.items() if moves}
    return win


def win_proof(frame: Frame, deal: Deal) -> dict[str, dict[str, Refutation]] | None:
    """For steps that end in a win: why the cells that make it cannot be lower than in `deal`."""
    ledger, certain = _ledger_after(frame), _certainty(frame, deal, NEVER)
    moves = len(frame.record)
    whole = [cell for cell, after in _complete_suits(frame, deal).items() if moves in after]
    every_cell = [(player, suit) for player, row in enumerate(deal) for suit in row]
    proofs: dict[str, dict[str, Refutation]] = {}
    for player, suit in list(filter(certain, whole))[:1] or every_cell:
        fewer = deal[player].get(suit, 0) + ledger.change(player, suit) - 1
        proof = refute(supposing(frame, (player, suit), fewer, at_least=False), NEVER)
        if proof is None:
            return None
        proofs.setdefault(frame.player_name(player), {})[frame.suit_name(suit)] = proof
    return proofs


def _ledger_after(frame: Frame) -> Ledger:
    ledger = Ledger(frame.rules)
    for step in frame.record:
        ledger.apply(step)
    return ledger


def _certainty(frame: Frame, deal: Deal, deadline: Deadline) -> Callable[[Cell], bool]:
    """A test of whether every deal that fits has at least as many in a cell as `deal` has."""
    if frame.has_choices:
        ledger = _ledger_after(frame)

        def no_fit_has_fewer(cell: Cell) -> bool:
            fewer = deal[cell[0]].get(cell[1], 0) + ledger.change(*cell) - 1
            return fit(supposing(frame, cell, fewer, at_least=False), deadline) is None

        return no_fit_has_fewer
    dealer = deal_or_conflict(frame, deadline)
    assert isinstance(dealer, Dealer)

    def cannot_be_lowered(cell: Cell) -> bool:
        deadline.check()
        player, suit = cell
        while dealer.held[player].get(suit, 0) >= deal[player].get(suit, 0):
            if (cycle := dealer.cycle(player, suit, -1)) is None:
                return True
            dealer.push(cycle, frame.rules.hand)
        return False

    return cannot_be_lowered


def _complete_suits(frame: Frame, deal: Deal) -> dict[Cell, list[int]]:
    """The moves after which, in this deal, the asker holds a whole suit."""
    hand, ledger = frame.rules.hand, Ledger(frame.rules)
    whole = [{suit for suit, count in row.items() if count == hand} for row in deal]
    chances: dict[Cell, list[int]] = {}
    for move, step in enumerate(frame.record, 1):
        _, asker, _, suit = step
        for player in ledger.apply(step):
            holds = deal[player].get(suit, 0) + ledger.change(player, suit)
            (whole[player].add if holds == hand else whole[player].discard)(suit)
        for complete in whole[asker]:
            chances.setdefault((asker, complete), []).append(move)
    return chances
