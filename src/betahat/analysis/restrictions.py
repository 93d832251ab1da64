"""Tests of linear restrictions, given as equations or as Cβ = d."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from betahat.analysis.arguments import (
    in_arithmetic_of,
    matrix_as_written,
)
from betahat.analysis.hypotheses import FTest
from betahat.data.syntax import PLAIN, Call, Chain, Name, Node, Number, Parser, normal
from betahat.engine.arithmetic import Objects
from betahat.errors import BetahatError, FormulaError, one_of
from betahat.model import Model
from betahat.textbook import inference
from betahat.textbook.elimination import gauss_jordan


class RestrictionTest(FTest):
    """H₀: Cβ = d."""

    kind = "restrictions"

    def __init__(self, model: Model, restrictions: Any, values: Any) -> None:
        system = _restriction_rows(model, restrictions, values)
        reduced = [system, *(M for _, M in gauss_jordan(system, model.system.p))][-1]
        if not all(any(row[:-1]) for row in reduced):
            raise BetahatError("restrictions_redundant")
        self.rows, C, d = system, system[:, :-1], system[:, -1]
        given = {
            "C": in_arithmetic_of(model, C),
            "d": in_arithmetic_of(model, d),
            "df_extra": len(C),
        }
        super().__init__(model, model.best.where({"extra_SS": inference.restriction_SS}, **given))


def _restriction_rows(model: Model, restrictions: Any, values: Any) -> Objects:
    """[C d], from equations in the column names or from the two arrays."""
    equations = [restrictions] if isinstance(restrictions, str) else restrictions
    if isinstance(equations, Sequence) and equations and all(isinstance(e, str) for e in equations):
        return np.vstack([row for text in equations for row in _equations(text, model.names)])
    C = np.atleast_2d(matrix_as_written(restrictions, "restrictions"))
    d = matrix_as_written([0] * len(C) if values is None else values, "values").ravel()
    if C.shape != (len(d), model.system.p):
        raise BetahatError("restrictions_shape", p=model.system.p)
    return np.column_stack([C, d])


def _equations(text: str, names: list[str]) -> list[Objects]:
    # Names such as factor(g)b are not words of the formula language, so number them first.
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<!{PLAIN})(?:{any_name})(?!{PLAIN})"
    parser = Parser(re.sub(pattern, lambda m: f"`{names.index(m[0])}`", normal(text)))
    rows = []
    while True:
        left = _linear(parser.chain(), names)
        if parser.peek() != "=":
            raise FormulaError("restriction_form", names=names)
        while parser.peek() == "=":
            parser.expect("=")
            right = _linear(parser.chain(), names)
            rows.append(np.append((left - right)[:-1], (right - left)[-1]))
            left = right
        if not parser.peek():
            return rows
        parser.expect(",")


def _linear(node: Node, names: list[str]) -> Objects:
    """The weight of each coefficient in a linear expression, and last its constant."""
    weights = np.full(len(names) + 1, Fraction(0))
    match node:
        case Name(text) if text.isdecimal() and int(text) < len(names):
            weights[int(text)] = Fraction(1)
        case Name(text):
            one_of(text, names, "restrictions")
        case Number(text) if text != ".":
            weights[-1] = Fraction(text)
        case Call("" | "-" as sign, inner):
            weights = _linear(inner, names) * (-1 if sign else 1)
        case Chain(first, rest):
            weights = _linear(first, names)
            for operator, operand in rest:
                other = _linear(operand, names)
                if operator == "*" and any(other[:-1]):
                    weights, other = other, weights
                if operator in "+-":
                    weights = weights + other * (1 if operator == "+" else -1)
                elif any(other[:-1]) or operator not in "*/" or (operator == "/" and not other[-1]):
                    raise FormulaError("restriction_form", names=names)
                else:
                    weights = weights * other[-1] if operator == "*" else weights / other[-1]
        case _:
            raise FormulaError("restriction_form", names=names)
    return weights
