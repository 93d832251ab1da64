"""Numbers that a user passes as arguments, taken exactly as they are written."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np

from betahat.engine.arithmetic import Objects, as_fraction, rounded
from betahat.errors import BetahatError
from betahat.model import Model


def as_written(number: Any, argument: str) -> Fraction:
    """A number passed as an argument, exactly: 0.1 is 1/10."""
    if isinstance(number, Rational) or (
        isinstance(number, Real | Decimal) and math.isfinite(number)
    ):
        return as_fraction(number)
    raise BetahatError("not_numeric", argument=argument, value=str(number)[:60])


def matrix_as_written(values: Any, argument: str) -> Objects:
    array = np.array(values.tolist() if hasattr(values, "tolist") else values, object, ndmin=1)
    return np.array([as_written(v, argument) for v in array.flat], object).reshape(array.shape)


def checked_level(level: Any) -> Fraction:
    if not 0 < (exact := as_written(level, "level")) < 1:
        raise BetahatError("level", value=level)
    return exact


def in_arithmetic_of(model: Model, value: Any) -> Any:
    """An exact argument as an operand for `model.best`."""
    return value if model.is_exact else rounded(value)
