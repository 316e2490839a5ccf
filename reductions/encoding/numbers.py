"""Whole numbers in CNF: in unary while they are small, which propagates best, else in binary."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from itertools import product

TRUE, FALSE = 1, -1
Digits = Sequence[int]
"""A number as literals, least significant first. No digits is zero."""


class Cnf:
    """Clauses in the making. Variable 1 is the constant `TRUE`, and is simplified away."""

    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[tuple[int, ...]] = [(TRUE,)]

    def fresh(self, count: int) -> list[int]:
        self.variables += count
        return list(range(self.variables - count + 1, self.variables + 1))

    def add(self, *literals: int) -> None:
        if TRUE in literals:
            return
        if FALSE in literals or not literals:
            literals = tuple(each for each in literals if each != FALSE) or (FALSE,)
        self.clauses.append(literals)

    def both(self, one: int, other: int) -> int:
        """A literal equivalent to the conjunction."""
        if TRUE in (one, other):
            return other if one == TRUE else one
        if FALSE in (one, other):
            return FALSE
        (gate,) = self.fresh(1)
        self.add(-gate, one)
        self.add(-gate, other)
        self.add(gate, -one, -other)
        return gate


class Arithmetic(ABC):
    """One way to write numbers. `reading` says how, for the variable map."""

    reading: str

    def __init__(self, cnf: Cnf) -> None:
        self.cnf = cnf

    @abstractmethod
    def number(self, most: int) -> Digits:
        """A new number from 0 to `most`."""

    @abstractmethod
    def weighted(self, literal: int, weight: int) -> Digits:
        """`weight` if the literal is true, else 0."""

    @abstractmethod
    def at_least(self, digits: Digits, bound: int) -> int:
        """A literal that says so."""

    @abstractmethod
    def value(self, digits: Digits, true: Collection[int]) -> int:
        """The number in a model with these true variables."""

    @abstractmethod
    def spelled(self, digits: Digits, value: int) -> list[int]:
        """The literals that give the number this value."""

    @abstractmethod
    def _add(self, one: Digits, other: Digits, most: int) -> Digits:
        """The sum, with no digits beyond those of `most`."""

    def total(self, numbers: Sequence[Digits], most: int) -> Digits:
        """The sum, by a balanced tree, constrained to be at most `most`."""
        layer = [digits for digits in numbers if digits] or [()]
        while len(layer) > 1:
            pairs = zip(layer[::2], layer[1::2], strict=False)
            layer = [self._add(*pair, most) for pair in pairs] + layer[len(layer) // 2 * 2 :]
        self.cnf.add(-self.at_least(layer[0], most + 1))
        return layer[0]


class Unary(Arithmetic):
    """Digit k says "more than k", and sums are totalizers.

    A sum that is only ever bounded from above need not be `exact`, which halves its clauses.
    """

    reading = "how many are true"

    def __init__(self, cnf: Cnf, *, exact: bool = True) -> None:
        super().__init__(cnf)
        self._exact = exact

    def number(self, most: int) -> Digits:
        digits = self.cnf.fresh(most)
        for digit in digits[1:]:
            self.cnf.add(-digit, digit - 1)
        return digits

    def weighted(self, literal: int, weight: int) -> Digits:
        return [literal] * weight

    def at_least(self, digits: Digits, bound: int) -> int:
        return TRUE if bound <= 0 else FALSE if bound > len(digits) else digits[bound - 1]

    def value(self, digits: Digits, true: Collection[int]) -> int:
        return sum(digit in true for digit in digits)

    def spelled(self, digits: Digits, value: int) -> list[int]:
        return [digit if k < value else -digit for k, digit in enumerate(digits)]

    def _add(self, one: Digits, other: Digits, most: int) -> Digits:
        add, digits = self.cnf.add, self.cnf.fresh(min(len(one) + len(other), most))
        left, right, out = ([TRUE, *each, FALSE] for each in (one, other, digits))
        for i in range(min(len(one), most + 1) + 1):
            for j in range(min(len(other), most + 1 - i) + 1):
                add(-left[i], -right[j], out[i + j])
                if self._exact and i + j < len(digits):
                    add(left[i + 1], right[j + 1], -out[i + j + 1])
        return digits


class Binary(Arithmetic):
    """Sums are ripple-carry adders."""

    reading = "binary, lowest bit first"

    def number(self, most: int) -> Digits:
        digits = self.cnf.fresh(most.bit_length())
        self.cnf.add(-self.at_least(digits, most + 1))
        return digits

    def weighted(self, literal: int, weight: int) -> Digits:
        return [literal if weight >> k & 1 else FALSE for k in range(weight.bit_length())]

    def at_least(self, digits: Digits, bound: int) -> int:
        if bound <= 0 or bound >> len(digits):
            return TRUE if bound <= 0 else FALSE
        so_far, both = TRUE, self.cnf.both
        for k, digit in enumerate(digits):
            so_far = both(digit, so_far) if bound >> k & 1 else -both(-digit, -so_far)
        return so_far

    def value(self, digits: Digits, true: Collection[int]) -> int:
        return sum(1 << k for k, digit in enumerate(digits) if digit in true)

    def spelled(self, digits: Digits, value: int) -> list[int]:
        return [digit if value >> k & 1 else -digit for k, digit in enumerate(digits)]

    def _add(self, one: Digits, other: Digits, most: int) -> Digits:
        digits, carry = [], FALSE
        for k in range(max(len(one), len(other))):
            inputs = [bit for bit in (*one[k : k + 1], *other[k : k + 1], carry) if bit != FALSE]
            digit, carry = self._add_bits(inputs)
            digits.append(digit)
        digits += [] if carry == FALSE else [carry]
        for overflow in digits[most.bit_length() :]:
            self.cnf.add(-overflow)
        return digits[: most.bit_length()]

    def _add_bits(self, bits: Sequence[int]) -> tuple[int, int]:
        if len(bits) < 2:
            return (bits[0] if bits else FALSE), FALSE
        digit, carry = self.cnf.fresh(2)
        for signs in product((1, -1), repeat=len(bits)):
            falsified = (-sign * bit for sign, bit in zip(signs, bits, strict=True))
            self.cnf.add(*falsified, digit if signs.count(1) % 2 else -digit)
        a, b, c = (*bits, FALSE)[:3]
        for one, other in ((a, b), (a, c), (b, c)):
            self.cnf.add(-one, -other, carry)
            self.cnf.add(one, other, -carry)
        return digit, carry
