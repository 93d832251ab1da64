"""The operations that steps use besides + − × ÷ and @. The operands decide the arithmetic."""

import math
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from betahat.engine.recording import recorded
from betahat.engine.roots import Root, root

# Floats, fractions, SymPy symbols or records: a step is written once for all of them.
Matrix: TypeAlias = Any
Vector: TypeAlias = Any
Scalar: TypeAlias = Any

Floats: TypeAlias = NDArray[np.float64]
Objects: TypeAlias = NDArray[Any]

fractions = np.frompyfunc(Fraction, 2, 1)


def nearest_float(number: Any) -> float:
    try:
        return number.numerator / number.denominator if type(number) is Fraction else float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def rounded(value: Any) -> Any:
    """Numbers and arrays of numbers as float64; anything else as it is."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        return np.reshape([nearest_float(entry) for entry in value.flat], value.shape)
    return np.float64(nearest_float(value)) if isinstance(value, Rational | Root | float) else value


def as_fraction(number: Any) -> Fraction:
    """A finite number as it is written: 0.1 is 1/10."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(str(number))


def as_floats(value: Any) -> Floats:
    """A number, or nested lists of numbers, as a float64 array."""
    if isinstance(value, Fraction | int | float):  # by far the commonest, in marking
        return np.array(nearest_float(value))
    return np.asarray(rounded(np.array(value, object)))


def is_exact(value: Any) -> bool:
    return all(isinstance(entry, Rational | Root) for entry in np.ravel(np.array(value, object)))


def eliminate(A: Objects) -> tuple[Fraction, Objects | None]:
    """The determinant and the inverse of a matrix of fractions, by Bareiss's elimination."""
    size, scale = len(A), math.lcm(*(int(a.denominator) for a in A.flat))
    whole = [[int(a.numerator) * (scale // int(a.denominator)) for a in row] for row in A]
    M = np.hstack([np.array(whole, object).reshape(size, size), np.eye(size, dtype=object)])
    previous, sign = 1, 1
    for j in range(size):
        i = next((i for i in range(j, size) if M[i, j]), None)
        if i is None:
            return Fraction(0), None
        if i != j:
            M[[i, j]], sign = M[[j, i]], -sign
        row = M[j]
        M = (M * row[j] - np.outer(M[:, j], row)) // previous  # always divides evenly
        M[j], previous = row, row[j]
    return Fraction(sign * previous, scale**size), fractions(M[:, size:] * scale, previous)


@recorded
def determinant(A: Matrix) -> Scalar:
    return eliminate(A)[0] if is_exact(A) else np.linalg.det(rounded(A))


@recorded
def inverse(A: Matrix) -> Matrix:
    if A.dtype != object or not is_exact(A):
        return np.linalg.inv(rounded(A))
    if (result := eliminate(A)[1]) is None:
        raise np.linalg.LinAlgError
    return result


@recorded
def sqrt(a: Any) -> Any:
    if isinstance(a, np.ndarray) and a.dtype == object:
        return np.frompyfunc(sqrt, 1, 1)(a)
    if hasattr(a, "free_symbols"):
        return a ** Fraction(1, 2)
    return root(Fraction(a)) if isinstance(a, Rational) and not a < 0 else np.sqrt(rounded(a))


@recorded
def log(a: Any) -> Any:
    return np.log(rounded(a))


@recorded
def total(v: Vector) -> Scalar:
    return v.sum()


@recorded
def sum_of_squares(v: Vector) -> Scalar:
    return v.T @ v


@recorded
def diagonal(A: Matrix) -> Vector:
    return A.diagonal().copy()


@recorded
def plus_minus(centre: Any, margin: Any) -> Matrix:
    """The lower and the upper limit, side by side."""
    centre, margin = rounded(centre), rounded(margin)
    return np.stack([centre - margin, centre + margin], axis=-1)
