"""t tests, tests of linear restrictions, and the test of a correlation."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from betahat.analysis.result import (
    Columns,
    Result,
    as_written,
    checked_level,
    in_arithmetic_of,
    matrix_as_written,
)
from betahat.data.syntax import PLAIN, Call, Chain, Name, Node, Number, Parser, normal
from betahat.engine.arithmetic import Objects
from betahat.engine.graph import Graph, Step
from betahat.errors import BetahatError, FormulaError, one_of
from betahat.model import Model
from betahat.textbook import anova, inference, scalar
from betahat.textbook.elimination import gauss_jordan


def column_number(model: Model, column: str) -> int:
    name = str(Name(normal(column))) if normal(column) not in model.names else normal(column)
    return model.names.index(one_of(name, model.names, "column"))


class TTest(Result):
    """H₀: βⱼ = value."""

    kind = "t_test"
    t: Step[float] = Step(inference.t_statistic)
    p_value: Step[float] = Step(inference.t_test_p)
    critical: Step[float] = Step(inference.t_critical)
    df: Step[int] = Step(anova.df_error)

    def __init__(self, model: Model, column: str, value: Any, alternative: str, level: Any) -> None:
        j, self.alternative = column_number(model, column), alternative
        self.column, graph = model.names[j], model.best
        rules = inference.ALTERNATIVES[one_of(alternative, inference.ALTERNATIVES, "alternative")]
        given = {
            "estimate": graph["beta"][j],
            "se_estimate": graph["se"][j],
            "hypothesis": in_arithmetic_of(model, as_written(value, "value")),
        }
        super().__init__(model, graph.where(rules, level=checked_level(level), **given))

    def columns(self) -> Columns:
        numbers = {"estimate": [self._value("estimate")], "se": [self._value("se_estimate")]}
        return {"term": [self.column], **numbers, **self._row("t", "df", "critical", "p_value")}


class CorrelationTest(Result):
    """H₀: the correlation in the population is 0."""

    kind = "correlation_test"
    r: Step[float] = Step(scalar.r)
    t: Step[float] = Step(scalar.r_t)
    p_value: Step[float] = Step(inference.t_test_p)
    critical: Step[float] = Step(inference.t_critical)
    df: Step[int] = Step(anova.df_error)

    def __init__(self, model: Model, alternative: str, level: Any) -> None:
        self.alternative = one_of(alternative, inference.ALTERNATIVES, "alternative")
        rules = {**inference.ALTERNATIVES[alternative], "t_statistic": lambda r_t: r_t}
        super().__init__(model, scalar_graph(model, 1).where(rules, level=checked_level(level)))

    def columns(self) -> Columns:
        return self._row("r", "t", "df", "critical", "p_value")


def scalar_graph(model: Model, k: int) -> Graph:
    """The exact graph, with the plain sums that the formulas for one or two predictors start from."""
    if model.system.constant is None or len(model.slopes) != k:
        raise BetahatError("scalar_form", k=k)
    model.exact["beta"]  # raises if the columns are dependent
    order = [model.system.constant, *model.slopes, model.system.p]
    sums = model.exact_solution.sums[np.ix_(order, order)]
    if k == 1:
        totals = {"sum_x": sums[0, 1], "sum_y": sums[0, 2], "sum_xx": sums[1, 1]}
        return model.exact.where(**totals, sum_xy=sums[1, 2], sum_yy=sums[2, 2])
    n = model.system.n
    S = sums - np.outer(sums[0], sums[0]) / n
    centred = {"S11": S[1, 1], "S22": S[2, 2], "S12": S[1, 2], "S1y": S[1, 3], "S2y": S[2, 3]}
    return model.exact.where(**centred, x1_bar=sums[0, 1] / n, x2_bar=sums[0, 2] / n)


class FTest(Result):
    """A partial F test."""

    F: Step[float] = Step(inference.partial_F)
    p_value: Step[float] = Step(inference.partial_p)
    extra_SS: Step[float] = Step(inference.extra_SS)
    df_extra: Step[int] = Step(inference.df_extra)
    df_error: Step[int] = Step(anova.df_error)

    def columns(self) -> Columns:
        return self._row("extra_SS", "df_extra", "df_error", "F", "p_value")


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
