"""A column of numbers as they were written: whole numerators over one denominator."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.engine.arithmetic import Floats, Objects, fractions, rounded

WHOLE_FLOATS = 2**53  # float64 holds every whole number up to here
SHORT = 5_000  # up to this many rows, value-by-value work in Python is quick enough
CHUNK = 32_768  # rows that stay in the processor's cache between passes
POWERS_OF_TEN = 10.0 ** np.arange(23)  # the ones that float64 holds exactly


@dataclass(frozen=True, eq=False)
class Column:
    """`numerators` are float64 where they fit and Python integers where they do not.

    A column that is not `exact` has been rounded somewhere, and its numerators may be any floats.
    """

    numerators: NDArray[Any]
    denominator: int = 1
    exact: bool = True

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, rows: Any) -> "Column":
        return Column(self.numerators[rows], self.denominator, self.exact)

    @cached_property
    def largest(self) -> Any:
        """The size of the largest numerator."""
        size = max(self.numerators.max(initial=0), -self.numerators.min(initial=0))
        return int(size) if self.exact else size

    @cached_property
    def centre(self) -> int | float:
        """A numerator near the mean. Subtracting it is exact, and takes off a large offset."""
        sample = self.numerators[:: 1 + len(self) // 256]
        if sample.dtype == object:
            return int(sample.sum()) // len(sample)
        return float(round(sample.mean()) if self.exact else sample.mean())

    def floats(self) -> Floats:
        if self.numerators.dtype != object and self.denominator <= WHOLE_FLOATS:
            return self.numerators / self.denominator
        integers, denominator = self.integers()
        return np.asarray(integers / denominator, dtype=float)

    def centred(self, centre: int | float, rows: slice = slice(None)) -> Floats:
        """(numerators − centre) / denominator, with no digit lost to the subtraction."""
        if self.numerators.dtype == object:
            return np.asarray((self.numerators[rows] - centre) / self.denominator, dtype=float)
        difference: Floats = self.numerators[rows] - centre
        return difference if self.denominator == 1 else difference / float(self.denominator)

    def integers(self) -> tuple[Objects, int]:
        """Python integers and their denominator. A rounded float counts as its binary value."""
        if self.numerators.dtype == object:
            return self.numerators, self.denominator
        if self.exact:
            return self.numerators.astype(np.int64).astype(object), self.denominator
        mantissas, exponents = np.frexp(self.numerators)
        bits = 53 - int(exponents.min(initial=53))
        whole = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
        return whole << (exponents + (bits - 53)).astype(object), self.denominator << bits

    def fractions(self) -> Objects:
        return np.asarray(fractions(*self.integers()))

    def __neg__(self) -> "Column":
        return Column(-self.numerators, self.denominator, self.exact)

    def __add__(self, other: "Column") -> "Column":
        exact, common = self.exact and other.exact, math.lcm(self.denominator, other.denominator)
        left, right = common // self.denominator, common // other.denominator
        if exact and (self.largest + 1) * left + (other.largest + 1) * right < WHOLE_FLOATS:
            total = self.numerators * left + other.numerators * right
            return Column(rounded(total), common)
        if not exact and max(len(self), len(other)) > SHORT:
            return Column(self.floats() + other.floats(), exact=False)
        (a, da), (b, db) = self.integers(), other.integers()
        common = math.lcm(da, db)
        return Column(a * (common // da) + b * (common // db), common, exact)

    def __sub__(self, other: "Column") -> "Column":
        return self + -other

    def __mul__(self, other: "Column") -> "Column":
        exact = self.exact and other.exact
        if exact and self.largest * other.largest < WHOLE_FLOATS:
            product = self.numerators * other.numerators
            return Column(rounded(product), self.denominator * other.denominator)
        if not exact and max(len(self), len(other)) > SHORT:
            return Column(self.floats() * other.floats(), exact=False)
        (a, da), (b, db) = self.integers(), other.integers()
        return Column(a * b, da * db, exact)

    def reciprocal(self) -> "Column":
        if self.exact and len(self) <= 100:
            column = from_fractions(1 / self.fractions())
            if column.denominator < 2**128 or len(self) == 1:
                return column
        return Column(1 / self.floats(), exact=False)


def ones(n: int) -> Column:
    return Column(np.broadcast_to(1.0, n))


def from_fractions(values: Sequence[Fraction] | Objects, exact: bool = True) -> Column:
    denominator = math.lcm(*(value.denominator for value in values))
    numerators = np.array([v.numerator * (denominator // v.denominator) for v in values], object)
    fits = np.abs(numerators).max(initial=0) < WHOLE_FLOATS
    return Column(numerators.astype(float) if fits else numerators, denominator, exact)


def from_numbers(values: NDArray[Any], reuse: bool = False) -> Column:
    """Finite floats as the decimals that they print as: 0.1 is 1/10. Copies unless told to reuse."""
    if values.dtype.kind != "f":
        column = Column(values.astype(float))
        return column if column.largest < WHOLE_FLOATS else Column(values.astype(object))
    sample = values[:32]
    while (scale := _scale_of(sample)) is not None:
        numerators, misfits = _scaled(values, scale, reuse)
        if numerators is not None:
            return Column(numerators, int(scale))
        sample = np.concatenate([sample, misfits[:32]])
    digits = np.finfo(values.dtype).precision
    short = len(values) <= SHORT and np.isfinite(values).all()
    if short and all(float(f"{v:.{digits}g}") == v for v in values):
        written = [Decimal(f"{value:.{digits}g}") for value in values]
        # A program that saves every digit it can has almost surely rounded to get there.
        exact = all(len(d.as_tuple().digits) < digits or d == int(d) for d in written)
        return from_fractions([Fraction(number) for number in written], exact)
    whole = short and values.dtype == float and (values == np.rint(values)).all()
    exact = bool(whole and np.abs(values).max() < WHOLE_FLOATS)
    return Column(values.astype(float, copy=not reuse), exact=exact)


def _fit(values: NDArray[Any], scale: Any, numerators: Floats) -> NDArray[np.bool_]:
    """Which values are short decimals with these numerators."""
    longest = 1e14 if values.dtype == float else 10 ** (np.finfo(values.dtype).precision + 1)
    fits: NDArray[np.bool_] = (numerators / scale).astype(values.dtype, copy=False) == values
    if numerators.max(initial=0) >= longest or numerators.min(initial=0) <= -longest:
        fits &= np.abs(numerators) < longest
    return fits


def _scale_of(sample: NDArray[Any]) -> np.float64 | None:
    """The least power of ten that makes the sample whole."""
    scales = POWERS_OF_TEN[:, None]
    with np.errstate(over="ignore"):
        works = _fit(sample, scales, np.rint(sample * scales)).all(axis=1)
    return POWERS_OF_TEN[works.argmax()] if works.any() else None


def _scaled(values: NDArray[Any], scale: np.float64, reuse: bool) -> tuple[Floats | None, Any]:
    """All the numerators, or else the first values that this scale does not suit."""
    reuse = reuse and values.dtype == float
    numerators = values if reuse else np.empty(len(values))
    for start in range(0, len(values), CHUNK):
        chunk = values[start : start + CHUNK]
        with np.errstate(over="ignore"):
            whole = np.rint(chunk * scale)
        if not (fits := _fit(chunk, scale, whole)).all():
            if reuse:
                values[:start] /= scale
            return None, chunk[~fits]
        numerators[start : start + CHUNK] = whole
    return numerators, None
