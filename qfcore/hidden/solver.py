"""The exact solver for face-down sets and lies.

A SAT solver picks only the hidden choices. The dealer tries each pick, and every counting
inequality that it violates comes back as a clause. Before that, conflicts that need separate lies
are counted by flow alone, which often spends the whole budget and fixes most answers as true.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from qfcore.base.errors import Deadline
from qfcore.base.sat import SatSolver
from qfcore.flow.bounds import Cell
from qfcore.flow.small_cuts import parts
from qfcore.hidden.choices import Choices, fit_of, gather
from qfcore.hidden.formula import ChoiceFormula
from qfcore.hidden.local import LocalSearch
from qfcore.hidden.theory import Switch, Theory
from qfcore.named.frame import Fit, Frame

_LITERALS_PER_GUESS = 40


@dataclass(frozen=True)
class _Core:
    """Ceilings of which one must be lifted, at a price that no other core has counted."""

    ceilings: list[Switch]
    price: int


def solve_hidden(frame: Frame, deadline: Deadline) -> Fit | None:
    choices = gather(frame, deadline)
    if choices is None or not all(choices.options.values()):
        return None
    _confine_layers(choices, frame.record.targets)
    theory = Theory(choices)
    cores = _count_needed_lies(theory, choices.budget, deadline)
    if cores is None:
        return None
    with SatSolver() as sat:
        formula = ChoiceFormula(sat, choices.budget - sum(core.price for core in cores))
        guesses: Iterator[list[dict[int, int]] | None] = iter(())
        guessed_sets, rounds = (
            None,
            _Search(frame, choices, theory, formula, cores).rounds(deadline),
        )
        for number, (face_down, work) in enumerate(rounds, 1):
            if not work:
                assert theory.dealer.settle() is None
                return fit_of(frame, theory.dealer.deal(), face_down)
            # The local search gets a share of the work, and new sets ever more rarely.
            if choices.budget and face_down != guessed_sets and number.bit_count() == 1:
                guesses = LocalSearch(choices, frame.record.targets, face_down).steps(deadline)
                guessed_sets = face_down
            if guessed_sets is not None and (
                held := next(filter(None, islice(guesses, work)), None)
            ):
                return fit_of(frame, held, guessed_sets)
    return None


def _confine_layers(choices: Choices, players: list[int]) -> None:
    """A player whose sets take up her whole hand, whichever they are, holds no other suit.

    Without this, every cut would have to cite what each such player chose.
    """
    bounds = choices.bounds
    reserved: Counter[int] = Counter()
    possible: dict[int, set[int]] = {}
    for move, needs in choices.options.items():
        player = players[move]
        reserved[player] += max(0, min(need - bounds.low(player, s) for s, need in needs.items()))
        possible.setdefault(player, set()).update(needs)
    for player, suits in possible.items():
        lows = bounds.lower.get(player, {})
        if reserved[player] + sum(lows.values()) >= bounds.hand:
            bounds.bar(player, bounds.everything.difference(suits, lows))
            for suit in lows.keys() - suits:
                bounds.restrict(player, suit, lows[suit], lows[suit])


def _reasons(theory: Theory, deadline: Deadline) -> list[list[Switch]]:
    """Why no deal fits, from the smallest cuts of both sides. Large ones make weak clauses."""
    dealer = theory.dealer
    cuts = list(dealer.player_cuts(deadline))
    if cuts:
        cuts += dealer.suit_cuts(deadline)
    largest = 4 * max(1, min(map(theory.area, cuts), default=0))
    small = [cut for cut in cuts if theory.area(cut) <= largest]
    return [theory.reason(*part) for cut in small for part in parts(dealer, cut)]


def _count_needed_lies(theory: Theory, budget: int, deadline: Deadline) -> list[_Core] | None:
    """Lift conflicting ceilings until a deal exists. None if that exceeds the budget."""
    for ceiling in theory.ceilings():
        ceiling.on = not ceiling.moves
    cores: list[_Core] = []
    changed: Iterable[Cell] = theory.special
    while True:
        clashes = {cell: clash for cell in sorted(changed) if (clash := theory.update(cell))}
        reasons = list(clashes.values()) or _reasons(theory, deadline)
        if not reasons:
            return cores
        changed = set(clashes)
        for reason in sorted(reasons, key=len):
            if not all(ceiling.on for ceiling in reason):
                continue
            price = min((ceiling.price or 0 for ceiling in reason), default=budget + 1)
            budget -= price
            if budget < 0:
                return None
            cores.append(_Core(reason, price))
            for ceiling in reason:
                ceiling.price = (ceiling.price or 0) - price
                if not ceiling.price:
                    ceiling.on = False
                    changed.add(ceiling.cell)


class _Search:
    def __init__(
        self,
        frame: Frame,
        choices: Choices,
        theory: Theory,
        formula: ChoiceFormula,
        cores: list[_Core],
    ) -> None:
        self._theory, self._formula = theory, formula
        self._laid: dict[tuple[int, int], int] = {}
        self._literals: dict[Switch, list[int]] = {}
        self._lies: dict[Switch, int] = {}
        self._watchers: dict[int, list[Switch]] = {}
        self._choose_suits(frame, choices)
        theory.plain_can_lift = formula.spare > 0
        for ceiling in theory.ceilings():
            if ceiling.price is not None and ceiling.price > formula.spare:
                ceiling.price = None
        theory.fix_unliftable()
        for core in cores:
            for ceiling in core.ceilings:
                self._ways_off(ceiling)
            lies = [self._lies[ceiling] for ceiling in core.ceilings if ceiling in self._lies]
            formula.sat.add(lies)
            formula.charge_beyond_first(lies, core.price)
        self._stale: set[Cell] = set()
        for ceiling in theory.ceilings():
            if not ceiling.on:
                self._ways_off(ceiling)
                ceiling.on = True
                self._stale.add(ceiling.cell)

    def _choose_suits(self, frame: Frame, choices: Choices) -> None:
        formula = self._formula
        by_suit: dict[int, list[int]] = {}
        for move, needs in choices.options.items():
            for suit, need in needs.items():
                laid = self._laid[move, suit] = formula.variable()
                floor = self._theory.add_floor((frame.record.targets[move], suit), need, move)
                self._literals[floor], self._watchers[laid] = [-laid], [floor]
                by_suit.setdefault(suit, []).append(laid)
            suits = [self._laid[move, suit] for suit in needs]
            formula.sat.add(suits)
            formula.at_most_one(suits)
        for sets in by_suit.values():
            formula.at_most_one(sets)

    def _ways_off(self, switch: Switch) -> list[int]:
        """The literals that turn a switch off. A lie gets its variable when first wanted."""
        if switch not in self._literals:
            literals = [self._laid[move, switch.cell[1]] for move in switch.moves]
            if switch.price is not None and switch.price <= self._formula.spare:
                lie = self._lies[switch] = self._formula.variable()
                self._formula.charge(lie, switch.price)
                literals.append(lie)
            self._literals[switch] = literals
            for literal in literals:
                self._watchers.setdefault(literal, []).append(switch)
        return self._literals[switch]

    def rounds(self, deadline: Deadline) -> Iterator[tuple[dict[int, int], int]]:
        """Each pick's face-down suits, and a measure of the work that refuting it took.

        The work is 0 for a pick that fits, whose deal is then in the dealer. With none, it ends.
        """
        theory, formula = self._theory, self._formula
        previous: set[int] = set()
        while True:
            formula.enforce_charges()
            model = formula.sat.solve(deadline=deadline)
            if model is None:
                return
            model.intersection_update(self._watchers)
            for variable in model ^ previous:
                for switch in self._watchers[variable]:
                    chosen = not model.isdisjoint(map(abs, self._literals[switch]))
                    switch.on = chosen == switch.is_floor
                    self._stale.add(switch.cell)
            previous = model
            clashes = {
                cell: clash
                for cell in sorted(self._stale)
                if (clash := theory.update(cell)) is not None
            }
            self._stale = set(clashes)
            reasons = list(clashes.values()) or _reasons(theory, deadline)
            for reason in reasons:
                formula.sat.add([way for switch in reason for way in self._ways_off(switch)])
            sets = {move: suit for (move, suit), laid in self._laid.items() if laid in model}
            literals = sum(map(len, reasons))
            yield sets, bool(reasons) + literals // _LITERALS_PER_GUESS
