"""The value of a variable in a formula: `x`, `log(x)`, `I(x^2)`, `factor(g)`."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add, mul, sub

import numpy as np

from betahat import limits
from betahat.data.frame import Frame
from betahat.data.syntax import Call, Chain, Name, Node, Number, names_in
from betahat.data.variables import Factor, Variable, as_factor
from betahat.engine.arithmetic import Floats
from betahat.engine.column import Column, from_fractions, from_numbers, ones
from betahat.errors import DataError, FormulaError, LimitError

ELEMENTWISE: dict[str, np.ufunc] = {
    f.__name__: f for f in (np.log, np.log2, np.log10, np.sqrt, np.exp, np.sin, np.cos)
}
ELEMENTWISE["abs"] = np.abs
FUNCTIONS = ("I", "factor", *ELEMENTWISE)


def evaluate(node: Node, frame: Frame) -> Variable:
    if not names_in(node):
        raise FormulaError("formula_number", number=str(node))
    match node:
        case Call("factor" | "as.factor", Name(name)):
            return as_factor(frame.variables[name])
        case Call("factor" | "as.factor", argument):
            return as_factor(number_column(argument, frame))
        case Name(name) if isinstance(factor := frame.variables[name], Factor):
            if factor.objection:
                raise factor.objection
            return factor
    return number_column(node, frame)


def number_column(node: Node, frame: Frame) -> Column:
    if isinstance(node, Name):
        if isinstance(variable := frame.variables[node.text], Column):
            return variable
        if set(variable.levels) <= {"FALSE", "TRUE"}:
            return Column((np.array(variable.levels) == "TRUE")[variable.codes].astype(float))
        raise variable.objection or DataError("text_not_numbers", name=node.text)
    if _degree(node) > limits.EXPONENT:
        raise LimitError("power_too_high", term=str(node), limit=limits.EXPONENT)
    with np.errstate(all="ignore"):
        column = _arithmetic(node, frame)
    if column.numerators.dtype != object:
        _require_finite(column.numerators, node, frame)
    return column


def _arithmetic(node: Node, frame: Frame) -> Column:
    match node:
        case Number(text) if text != ".":
            return from_fractions([Fraction(text)])
        case Call("I" | "", argument):
            return number_column(argument, frame)
        case Call("-", argument):
            return -number_column(argument, frame)
        case Call(function, argument) if function in ELEMENTWISE:
            return _rounded(ELEMENTWISE[function], number_column(argument, frame), node, frame)
        case Call(function, _):
            raise FormulaError("unknown_function", name=function, known=FUNCTIONS)
        case Chain(base, (("^", exponent),)):
            return _power(number_column(base, frame), exponent, node, frame)
        case Chain(first, rest) if rest[0][0] != ":":
            column = number_column(first, frame)
            for operator, operand in rest:
                other = number_column(operand, frame)
                if operator == "/":
                    other = _reciprocal(other, node, frame)
                column = {"+": add, "-": sub}.get(operator, mul)(column, other)
            return column
    raise FormulaError("formula_unexpected", token=str(node))


def _power(base: Column, exponent: Node, node: Node, frame: Frame) -> Column:
    powers = number_column(exponent, frame).floats()
    if names_in(exponent) or powers[0] % 1:
        return _rounded(lambda values: values**powers, base, node, frame)
    result = reduce(mul, [base] * abs(int(powers[0]))) if powers[0] else ones(len(base))
    return _reciprocal(result, node, frame) if powers[0] < 0 else result


def _reciprocal(column: Column, node: Node, frame: Frame) -> Column:
    _require_finite(np.where(column.numerators == 0, np.inf, 0), node, frame)
    return column.reciprocal()


def _rounded(
    function: Callable[[Floats], Floats], column: Column, node: Node, frame: Frame
) -> Column:
    _require_finite(values := function(column.floats()), node, frame)
    result = from_numbers(values, reuse=True)  # √4 is still exactly 2
    return replace(result, exact=result.exact and column.exact)


def _require_finite(values: Floats, node: Node, frame: Frame) -> None:
    if not (finite := np.isfinite(values)).all():
        raise DataError(
            "undefined_value", term=str(node), row=frame.row_number(int(finite.argmin()))
        )


def _degree(node: Node) -> float:
    """A bound on how many times over the digits of the data are multiplied."""
    match node:
        case Chain(base, (("^", exponent),)) if not names_in(exponent):
            power = number_column(exponent, Frame({}, np.arange(1))).floats()[0]
            return max(1.0, _degree(base)) * max(1.0, abs(float(power)))
        case Chain(first, rest):
            degrees = [_degree(first), *(_degree(operand) for _, operand in rest)]
            return sum(degrees) if rest[0][0] in "*/" else max(degrees)
        case Call(_, argument):
            return _degree(argument)
    return isinstance(node, Name)
