"""The value of typed arithmetic. The text is parsed here and never evaluated as Python."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from betahat import limits
from betahat.data.numerals import AS_ASCII, readings
from betahat.engine.arithmetic import inverse, sqrt
from betahat.engine.roots import Root
from betahat.language.numerals import LOWERED, RAISED

NUMBER = r"(?:[0-9]|[.,](?=[0-9]))(?:[0-9.,]|[ '](?=[0-9]{3}(?![0-9])))*(?:[eE][-+]?[0-9]+)?"
SIGNS = str.maketrans("×·∙⋅@÷:⁄′[]{}ㅡ—", "*****///'()()--")
PLAIN_DIGITS = {lowered: digit for digit, lowered in LOWERED.items()}
UNRAISED = {raised: digit for digit, raised in RAISED.items()}
FUNCTIONS = {"sqrt": sqrt, "√": sqrt, "inv": lambda A: _power(A, Fraction(-1))}


class Unreadable(Exception):
    """`reason` is a key under `practice.unreadable`."""

    def __init__(self, reason: str = "number") -> None:
        self.reason = reason


def normalised(text: str) -> str:
    text = text.replace("’", "'").translate(AS_ASCII).translate(SIGNS).translate(PLAIN_DIGITS)
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda raised: f"^({raised[0].translate(UNRAISED)})", text)
    text = re.sub(
        r"\^\(?[Tt]\)?(?![a-z])|\.T\b|[ᵀᵗ]", "'", text.replace("**", "^").replace("_", "")
    )
    return re.sub(r"(?<=[0-9]) *([.,]) *(?=[0-9])", r"\1", re.sub(r"\s+", " ", text)).strip()


def evaluate(text: str, symbols: Mapping[str, Any], mark: str = ".") -> Any:
    """The value of arithmetic in numbers and these symbols, which may stand for matrices."""
    if len(text) > limits.ANSWER_LENGTH:
        raise Unreadable("too_long")
    symbols = {normalised(name): value for name, value in symbols.items()}
    names = "|".join(map(re.escape, sorted([*symbols, *FUNCTIONS], key=len, reverse=True)))
    parser = _Arithmetic(re.findall(rf"{names}|{NUMBER}|\S", normalised(text)), symbols, mark)
    try:
        with np.errstate(all="raise"):
            value = parser.sum()
    except (ArithmeticError, np.linalg.LinAlgError):
        raise Unreadable("undefined") from None
    except (ValueError, TypeError):
        raise Unreadable("shapes") from None
    if parser.ahead:
        raise Unreadable("symbols" if symbols else "number")
    return value


class _Arithmetic:
    def __init__(self, tokens: list[str], symbols: Mapping[str, Any], mark: str) -> None:
        self.ahead, self.symbols, self.mark, self.depth = tokens[::-1], symbols, mark, 0

    def take(self, *tokens: str) -> str:
        return self.ahead.pop() if self.ahead and self.ahead[-1] in tokens else ""

    def sum(self) -> Any:
        value = self.product()
        while sign := self.take("+", "-"):
            other = self.product()
            if np.shape(value) != np.shape(other):
                raise ValueError
            value = _bounded(value + other if sign == "+" else value - other)
        return value

    def product(self) -> Any:
        value = self.signed()
        while True:
            sign = self.take("*", "/")
            if not sign and (
                not self.ahead or self.ahead[-1] not in ("(", *FUNCTIONS, *self.symbols)
            ):
                return value
            other = self.signed()
            if sign == "/" and np.ndim(other):
                raise ValueError
            both_matrices = np.ndim(value) and np.ndim(other)
            value = _bounded(
                value / other if sign == "/" else value @ other if both_matrices else value * other
            )

    def signed(self) -> Any:
        self.depth += 1
        if self.depth > limits.ANSWER_DEPTH:
            raise Unreadable("too_long")
        if sign := self.take("+", "-"):
            value = self.signed() * (-1 if sign == "-" else 1)
        else:
            value = self.atom()
            while sign := self.take("'", "^", "%"):
                if sign == "^":
                    value = _power(value, self.signed())
                else:
                    value = value / 100 if sign == "%" else value.T if np.ndim(value) else value
        self.depth -= 1
        return value

    def atom(self) -> Any:
        token = self.ahead.pop() if self.ahead else ""
        if token == "(":
            value = self.sum()
            if not self.take(")"):
                raise Unreadable("brackets")
            return value
        if token in self.symbols:
            return self.symbols[token]
        if token in FUNCTIONS and self.ahead[-1:] != [token]:
            return FUNCTIONS[token](self.atom())
        if not (ways := readings(token)):
            raise Unreadable("symbols" if self.symbols else "number")
        if re.search(r"[eE][-+]?0*[1-9][0-9]{3}", token):
            raise Unreadable("too_long")
        return _bounded(Fraction(ways.get(self.mark) or next(iter(ways.values()))))


def bits(value: Any) -> int:
    parts = (entry.signed_square if isinstance(entry, Root) else entry for entry in np.ravel(value))
    return max(
        max(abs(p.numerator), p.denominator).bit_length() if isinstance(p, Fraction) else 64
        for p in parts
    )


def _bounded(value: Any) -> Any:
    if bits(value) > limits.ANSWER_BITS:
        raise Unreadable("too_long")
    return value[0, 0] if np.shape(value) == (1, 1) else value


def _power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, Fraction) or abs(exponent) * bits(base) > limits.ANSWER_BITS:
        raise Unreadable("too_long")
    if np.ndim(base):
        if exponent.denominator != 1 or abs(exponent) > 4 or base.shape[0] != base.shape[1]:
            raise ValueError
        return np.linalg.matrix_power(inverse(base) if exponent < 0 else base, abs(int(exponent)))
    if exponent.denominator == 2:
        return _power(sqrt(base), 2 * exponent)
    if exponent.denominator > 2:
        return math.pow(base, exponent)
    return base ** int(exponent) if exponent > 0 else Fraction(1) / base ** -int(exponent)
