"""The hidden side of a game in progress: a stack of steps that knows whether they fit."""

from __future__ import annotations

from qfcore.base.errors import NEVER
from qfcore.flow.bounds import Bounds
from qfcore.flow.dealer import Dealer
from qfcore.game.claims import Ledger
from qfcore.game.game import assemble
from qfcore.game.moves import LAY, OPEN, Record, Step
from qfcore.game.rules import Rules
from qfcore.game.seats import Seats
from qfcore.judge.solving import fit
from qfcore.named.frame import Frame

_FIRST_SIZE = 64


class Tracker:
    """Solves afresh at each step, which works under any rules."""

    def __init__(self, players: Seats, rules: Rules) -> None:
        self._players, self._rules = players, rules
        self._record = Record()

    def push(self, step: Step) -> int | None:
        """Add a step to steps that fit. Gives the seat that loses by it, if any."""
        kind, actor, target, _ = step
        self._record.append(*step)
        frame = self._frame()
        if fit(frame, NEVER):
            return None
        question = frame.edited(kinds={len(self._record) - 1: OPEN})
        return actor if kind != LAY and fit(question, NEVER) is None else target

    def pop(self) -> None:
        self._record.pop()

    def asker_has_won(self) -> bool:
        """Whether the last step wins by deduction, given that no earlier one did."""
        from qfcore.judge.deduction import first_win

        frame = self._frame()
        known = fit(frame, NEVER)
        return known is not None and first_win(frame, known, NEVER) is not None

    def _frame(self) -> Frame:
        suits = map(str, range(max(self._record.suits) + 1))
        return Frame.of(assemble(self._players, suits, self._record, self._rules))


class NamedTracker(Tracker):
    """Tightens one cell per statement and mends the deal; a step is undone by loosening it."""

    def __init__(self, players: Seats, rules: Rules) -> None:
        super().__init__(players, rules)
        self._rows: dict[int, int] = {}
        self._start(min(len(players), _FIRST_SIZE))

    def _start(self, size: int) -> None:
        self._dealer = Dealer(Bounds(size, self._rules.hand, self._rules.most_dealt))
        self._ledger = Ledger(self._rules)
        self._trail: list[tuple[Step, list[tuple[int, int, int, int]]]] = []

    def push(self, step: Step) -> int | None:
        kind, actor, target, suit = step
        asker, asked = (self._rows.setdefault(seat, len(self._rows)) for seat in (actor, target))
        # A table twice as large as what is mentioned behaves like the real one.
        needed = min(len(self._players), 2 * max(len(self._rows), suit + 1) + 2)
        if needed > self._dealer.bounds.size:
            earlier = [step for step, _ in self._trail]
            self._start(min(len(self._players), 2 * needed))
            for each in earlier:
                self._tighten(each)
        loser = self._tighten((kind, asker, asked, suit))
        return None if loser is None else actor if loser == asker else target

    def _tighten(self, step: Step) -> int | None:
        bounds, before = self._dealer.bounds, list[tuple[int, int, int, int]]()
        claims = self._ledger.claims(step)
        self._ledger.apply(step)
        self._trail.append((step, before))
        for player, suit, is_lower, value in claims:
            low, high = bounds.low(player, suit), bounds.high(player, suit)
            before.append((player, suit, low, high))
            low, high = (max(low, value), high) if is_lower else (low, min(high, value))
            if low > high:
                return player
            self._dealer.set_interval(player, suit, low, high)
            if self._dealer.settle():
                return player
        return None

    def pop(self) -> None:
        step, before = self._trail.pop()
        self._ledger.apply(step, -1)
        for interval in reversed(before):
            self._dealer.set_interval(*interval)

    def asker_has_won(self) -> bool:
        dealer, (_, asker, _, _) = self._dealer, self._trail[-1][0]
        dealer.settle()

        def certain(player: int, suit: int) -> bool:
            return dealer.cycle(player, suit, -1) is None

        held = dealer.held[asker]
        return any(
            held.get(suit, 0) + self._ledger.change(asker, suit) == self._rules.hand
            and certain(asker, suit)
            for suit in held.keys() | self._ledger.changes.get(asker, {})
        ) or all(certain(player, suit) for player, row in enumerate(dealer.held) for suit in row)
