"""Exact square roots of fractions, so that s, se and t stay exact without loading SymPy."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any


def root(signed_square: Fraction) -> "Fraction | Root":
    """√|a| with the sign of a; a plain fraction where the root comes out even."""
    a = signed_square
    even = Fraction(math.isqrt(abs(a.numerator)), math.isqrt(a.denominator))
    return Root(a) if even * even != abs(a) else even if a >= 0 else -even


@dataclass(frozen=True)
class Root:
    """Products and quotients stay exact. A sum is no longer a root, and becomes a float."""

    signed_square: Fraction

    def __float__(self) -> float:
        square = abs(self.signed_square)
        # Take an even power of two out first: the square may be past the range of floats.
        half = (square.numerator.bit_length() - square.denominator.bit_length()) // 2
        size = math.ldexp(math.sqrt(square / Fraction(4) ** half), half)
        return size if self.signed_square > 0 else -size

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Root):
            return root(self.signed_square * other.signed_square)
        if isinstance(other, int | Fraction):
            return root(self.signed_square * other * abs(Fraction(other)))
        return float(self) * other if isinstance(other, Real) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        return Root(1 / self.signed_square) * other

    def __pow__(self, exponent: int) -> Any:
        return math.prod([self] * exponent)

    def __neg__(self) -> "Root":
        return Root(-self.signed_square)

    def __abs__(self) -> "Root":
        return Root(abs(self.signed_square))

    def __add__(self, other: Any) -> Any:
        return float(self) + other

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return float(self) - other

    def __rsub__(self, other: Any) -> Any:
        return other - float(self)
