"""When a typed number counts as a value."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from betahat.engine.arithmetic import as_floats, nearest_float

RELATIVE, SIGNIFICANT_DIGITS = Fraction(1, 1000), 3
MOST_MOVED = 0.05  # by rounding that is allowed, but that we cannot follow


def _fraction(value: Any) -> Fraction:
    return (
        value
        if isinstance(value, Fraction)
        else Fraction(int(value) if isinstance(value, int | np.integer) else float(value))
    )


def agrees(typed: Any, value: Any, decimals: int | None = None, exactly: bool = False) -> bool:
    """Within 0.1%, or rounded to three or more digits or to at least the decimals asked for."""
    a, b = nearest_float(typed), nearest_float(value)
    if not math.isfinite(a - b):
        return a == b or (math.isnan(a) and math.isnan(b))
    if abs(a - b) > abs(b) / 100 + (0 if decimals is None else 10.0**-decimals) + 1e-11:
        return False  # most candidates are far off, and floats are quicker at saying so
    typed, value = _fraction(typed), _fraction(value)
    gap = abs(typed - value)
    if exactly or not value:
        return not gap or (not exactly and gap < 1e-11)  # 0 computed in floats is 1e-15
    if gap <= RELATIVE * abs(value):
        return True
    places = SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(abs(b) or 1))
    for allowed in range(min(places, places if decimals is None else decimals), places + 1):
        unit = Fraction(10) ** -allowed
        if not typed % unit and gap <= unit / 2 * (1 + Fraction(1, 10**9)):  # a tie goes either way
            return True
    return False


def is_rounding_of(typed: Any, value: Any) -> bool:
    """Whether it is the value rounded to some number of decimals, however few."""
    if not isinstance(typed, Fraction) or not typed or not math.isfinite(nearest_float(value)):
        return False
    places = next((d for d in range(16) if not 10**d % typed.denominator), None)
    return places is not None and 2 * 10**places * abs(typed - nearest_float(value)) <= 1 + 1e-9


def is_near(value: Any, truth: Any) -> bool:
    a, b = as_floats(value), as_floats(truth)
    return a.shape == b.shape and bool(np.all(np.abs(a - b) <= MOST_MOVED * np.abs(b)))


def rounded_to(value: Any, decimals: int) -> Any:
    """Half away from zero, as people round."""
    if isinstance(value, np.ndarray) and value.dtype == float:
        return value.round(decimals)
    if isinstance(value, np.ndarray):
        return np.frompyfunc(lambda entry: rounded_to(entry, decimals), 1, 1)(value)
    if isinstance(value, Fraction) and not 10**decimals % value.denominator:
        return value
    if isinstance(value, int) or not math.isfinite(value):
        return value
    size = Fraction(math.floor(abs(_fraction(value)) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return size if float(value) > 0 else -size
