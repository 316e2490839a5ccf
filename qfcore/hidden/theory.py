"""The flow side of the search: bounds that switch with the choices, and cuts as their reasons."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from qfcore.flow.bounds import Cell
from qfcore.flow.dealer import Cut, Dealer
from qfcore.hidden.choices import Choices


@dataclass(eq=False, slots=True)
class Switch:
    """A bound that is on or off: a ceiling from a denial, or a floor from a face-down set."""

    cell: Cell
    value: int
    is_floor: bool
    on: bool
    moves: tuple[int, ...]
    """The face-down move that sets this floor, or those that would lift this ceiling."""
    price: int | None = None
    """The lies that lifting a ceiling still costs. None if no lie can."""


@dataclass(slots=True)
class _Switches:
    low: int
    high: int
    floors: list[Switch] = field(default_factory=list)
    ceilings: list[Switch] = field(default_factory=list)


class Theory:
    """Starts with every floor off and every ceiling on. Call `update` on `special` cells first."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._rows: list[dict[int, _Switches]] = [{} for _ in choices.plain]
        self._columns: list[dict[int, _Switches]] = [{} for _ in choices.plain]
        self._plain_columns: dict[int, list[int]] = {}
        self.plain_can_lift = choices.budget > 0
        bounds, self.special = choices.trusting()
        for cell in self.special:
            switches = self.switches(cell)
            bounds.restrict(*cell, switches.low, switches.high)
        self.dealer = Dealer(bounds, choices.spent)

    def switches(self, cell: Cell) -> _Switches:
        """A cell's switches. Most cells never matter, so they are made on first use."""
        player, suit = cell
        found = self._rows[player].get(suit)
        if found is None:
            fixed = self._choices.bounds
            found = _Switches(fixed.low(player, suit), fixed.high(player, suit))
            for denial, repeats in sorted(self._choices.denials_of(player, suit).items()):
                price = repeats if denial.may_lie else None
                found.ceilings.append(
                    Switch(cell, denial.limit, False, True, denial.excuses, price)
                )
            self._rows[player][suit] = self._columns[suit][player] = found
        return found

    def add_floor(self, cell: Cell, need: int, move: int) -> Switch:
        floor = Switch(cell, need, True, False, (move,))
        floors = self.switches(cell).floors
        floors.append(floor)
        floors.sort(key=lambda switch: -switch.value)
        return floor

    def ceilings(self) -> list[Switch]:
        """Those made so far."""
        return [each for row in self._rows for cell in row.values() for each in cell.ceilings]

    def fix_unliftable(self) -> None:
        """Make ceilings that nothing can lift part of their cells, so that no reason lists them."""
        for player, row in enumerate(self._rows):
            for suit, cell in list(row.items()):
                fixed = [each for each in cell.ceilings if each.price is None and not each.moves]
                cell.high = min([cell.high, *(each.value for each in fixed)])
                cell.ceilings = [each for each in cell.ceilings if each not in fixed]
                if not (cell.ceilings or cell.floors or self.plain_can_lift):
                    del row[suit], self._columns[suit][player]

    def update(self, cell: Cell) -> list[Switch] | None:
        """Pass a cell's switches to the dealer; or give those that leave it no number."""
        switches = self.switches(cell)
        floor = next((each for each in switches.floors if each.on), None)
        ceiling = next((each for each in switches.ceilings if each.on), None)
        low = max(switches.low, floor.value) if floor else switches.low
        high = min(switches.high, ceiling.value) if ceiling else switches.high
        if low <= high:
            self.dealer.set_interval(*cell, low, high)
            return None
        if ceiling and ceiling.value < switches.low:
            return [ceiling]
        if floor and floor.value > switches.high:
            return [floor]
        return [each for each in (floor, ceiling) if each]

    def area(self, cut: Cut) -> int:
        """How many cells a cut needs ceilings on."""
        own, other = (cut.suits, cut.players) if cut.by_suit else (cut.players, cut.suits)
        return len(own) * (len(self._rows) - len(other))

    def reason(self, cut: Cut, margin: int) -> list[Switch]:
        """Switches that cannot all stay on, leaving out those that the cut's margin can spare."""
        ladders = [
            (steps, cell.high if is_upper else cell.low)
            for cell, is_upper in self._crossing(cut)
            if (
                steps := [s for s in cell.ceilings if s.on and s.value < cell.high]
                if is_upper
                else [s for s in cell.floors if s.on and s.value > cell.low]
            )
        ]
        ladders.sort(key=lambda ladder: abs(ladder[0][0].value - ladder[1]))
        needed = []
        for steps, loosest in ladders:
            for switch, then in zip(steps, [*(s.value for s in steps[1:]), loosest], strict=True):
                if abs(then - switch.value) >= margin:
                    needed.append(switch)
                    break
                margin -= abs(then - switch.value)
        return needed

    def _crossing(self, cut: Cut) -> Iterator[tuple[_Switches, bool]]:
        """Each cell that crosses the cut, and whether by its upper bound."""
        if self.plain_can_lift:
            for cell in self._plain_crossing(cut):
                self.switches(cell)
        for player in cut.players:
            for suit, switches in self._rows[player].items():
                if suit not in cut.suits and suit not in self._choices.spent:
                    yield switches, not cut.by_suit
        for suit in cut.suits:
            for player, switches in self._columns[suit].items():
                if player not in cut.players:
                    yield switches, cut.by_suit

    def _plain_crossing(self, cut: Cut) -> Iterable[Cell]:
        plain = self._choices.plain
        if not cut.by_suit:
            inside = cut.suits | self._choices.spent
            return [
                (player, suit) for player in cut.players for suit in plain[player].keys() - inside
            ]
        for suit in cut.suits - self._plain_columns.keys():
            self._plain_columns[suit] = [p for p, row in enumerate(plain) if suit in row]
        return [(p, s) for s in cut.suits for p in self._plain_columns[s] if p not in cut.players]
