"""Numbers as they are shown: fractions while they are short, decimals once they are not."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from betahat.display.document import Atom, Fence, Grid, Math, Over, row
from betahat.engine.arithmetic import nearest_float
from betahat.engine.roots import Root
from betahat.language import decimal, decimal_mark

DIGITS = 6
LONGEST_DECIMAL, LARGEST_PART = 13, 10**5
MINUS = Atom("−", "number")

Writer = Callable[[Any], Math]


def number(text: str) -> Atom:
    return Atom(text, "number")


def full_decimal(value: Any, longest: int = LONGEST_DECIMAL) -> str | None:
    """Every digit of a fraction whose decimal ends soon."""
    if (
        not isinstance(value, Rational)
        or 10**longest % value.denominator
        or abs(value) >= 10**longest
    ):
        return None
    digits = (Decimal(int(value.numerator)) / int(value.denominator)).normalize()
    short = len(digits.as_tuple().digits) <= longest
    return f"{digits:f}".replace("-", "−").replace(".", decimal_mark()) if short else None


def is_short(value: Any) -> bool:
    value = value.signed_square if isinstance(value, Root) else value
    if not isinstance(value, Rational):
        return False
    largest = 10**LONGEST_DECIMAL if value.denominator == 1 else LARGEST_PART
    return abs(int(value.numerator)) < 10 * largest and int(value.denominator) < LARGEST_PART


def fraction(value: Any) -> Math:
    if isinstance(value, Root):
        root = Fence(fraction(abs(value.signed_square)), "root")
        return root if value.signed_square > 0 else row(MINUS, root)
    value = Fraction(value)
    if value.denominator == 1:
        return number(str(value).replace("-", "−"))
    size = Over(number(str(abs(value.numerator))), number(str(value.denominator)))
    return size if value > 0 else row(MINUS, size)


def decimals(values: Sequence[Any], digits: int = DIGITS) -> tuple[Writer, bool]:
    """A way to write all these values as decimals, and whether nothing is then rounded."""
    if all(full_decimal(value, digits + 2) for value in values):
        return lambda value: number(str(full_decimal(value))), True
    return lambda value: number(decimal(nearest_float(value), digits)), False


def shortest(
    values: Sequence[Any], data_like: bool = False, digits: int = DIGITS
) -> tuple[Writer, bool]:
    """The clearest way to write all these values, and whether it is exact."""
    if data_like and all(map(full_decimal, values)):
        return lambda value: number(str(full_decimal(value))), True
    if all(map(is_short, values)):
        return fraction, True
    return decimals(values, digits)


def plain_matrix(value: Any) -> Math:
    """A number, a list or a list of rows, without labels."""
    array = np.array(value, object)
    exact = [
        Fraction(repr(float(v))) if isinstance(v, float) and np.isfinite(v) else v
        for v in array.flat
    ]
    write, _ = shortest(exact, data_like=not any(isinstance(v, Fraction) for v in array.flat))
    if not array.ndim:
        return write(exact[0])
    return Grid(
        [list(map(write, line)) for line in np.array(exact, object).reshape(len(array), -1)]
    )


def cell(value: Any, digits: int = 4) -> str:
    """One entry of a table."""
    if isinstance(value, str):
        return value
    return full_decimal(value) or decimal(
        value if isinstance(value, int | np.integer) else nearest_float(value), digits
    )


def probability(p: float) -> str:
    return f"< {decimal(1e-300)}" if 0 <= p < 1e-300 else decimal(p)


def percent(share: Any) -> str:
    share = float(share)
    return decimal(100 * share, 3 if share < 0.999 else 6)


def shortened(text: str, most: int) -> str:
    return text[:most] + "…" * (len(text) > most)
