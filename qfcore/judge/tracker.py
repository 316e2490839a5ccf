"""The hidden side of a game in progress: a stack of steps that knows whether they fit."""

from __future__ import annotations

from qfcore.base.errors import NEVER
from qfcore.flow.dealer import Dealer
from qfcore.game.claims import Ledger
from qfcore.game.game import assemble
from qfcore.game.moves import LAY, OPEN, Record, Step
from qfcore.game.rules import Rules
from qfcore.game.seats import Seats
from qfcore.judge.solving import fit
from qfcore.named.cell_bounds import collect
from qfcore.named.frame import Frame

_FIRST_SIZE = 64


class Tracker:
    """Solves afresh at each step, which works under any rules."""

    def __init__(self, players: Seats, rules: Rules, fitting: Record) -> None:
        """Start after steps that are known to fit."""
        self._players, self._rules = players, rules
        self._record = fitting.prefix(len(fitting))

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
    """Tightens one cell per statement and mends the deal; a step is undone by loosening it.

    Its record is in rows, given to players as they come up. A dealer is set up from the whole
    record when there is none: at first, when the table must grow, and after an undo to before that.
    """

    def __init__(self, players: Seats, rules: Rules, fitting: Record) -> None:
        super().__init__(players, rules, fitting)
        seats = dict.fromkeys(fitting.actors) | dict.fromkeys(fitting.targets)
        self._rows = {seat: row for row, seat in enumerate(seats)}
        self._record.actors = [self._rows[seat] for seat in fitting.actors]
        self._record.targets = [self._rows[seat] for seat in fitting.targets]
        self._suits = max(fitting.suits, default=0) + 1
        self._dealer: Dealer | None = None
        self._ledger = Ledger(rules)
        self._trail: list[list[tuple[int, int, int, int]]] = []

    def _dealer_with_room(self) -> Dealer:
        # A table twice as large as what is mentioned behaves like the real one.
        needed = min(len(self._players), 2 * max(len(self._rows), self._suits) + 2)
        if self._dealer is None or needed > self._dealer.bounds.size:
            size = min(len(self._players), max(2 * needed, _FIRST_SIZE))
            game = assemble(self._players, (), self._record, self._rules)
            found = collect(Frame(game, self._record, range(size)))
            self._dealer, self._ledger, self._trail = Dealer(found.bounds), found.ledger, []
        return self._dealer

    def push(self, step: Step) -> int | None:
        kind, actor, target, suit = step
        asker, asked = (self._rows.setdefault(seat, len(self._rows)) for seat in (actor, target))
        self._suits = max(self._suits, suit + 1)
        dealer, step = self._dealer_with_room(), (kind, asker, asked, suit)
        claims, before = self._ledger.claims(step), list[tuple[int, int, int, int]]()
        self._ledger.apply(step)
        self._record.append(*step)
        self._trail.append(before)
        for player, _, is_lower, value in claims:
            before.append((player, suit, *dealer.interval(player, suit)))
            if not dealer.tighten(player, suit, is_lower, value) or dealer.settle():
                return actor if player == asker else target
        return None

    def pop(self) -> None:
        step = self._record.pop()
        if self._dealer is None or not self._trail:
            self._dealer = None
            return
        self._ledger.apply(step, -1)
        for interval in reversed(self._trail.pop()):
            self._dealer.set_interval(*interval)

    def asker_has_won(self) -> bool:
        dealer, asker = self._dealer_with_room(), self._record.actors[-1]
        dealer.settle()

        def certain(player: int, suit: int) -> bool:
            return dealer.cycle(player, suit, -1) is None

        held = dealer.hand(asker)
        return any(
            held.get(suit, 0) + self._ledger.change(asker, suit) == self._rules.hand
            and certain(asker, suit)
            for suit in held.keys() | self._ledger.changes.get(asker, {})
        ) or all(certain(player, suit) for player, row in enumerate(dealer.deal()) for suit in row)
