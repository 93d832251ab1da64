"""The steps as SymPy objects: exact numbers, letters for entries, or matrix symbols."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from betahat import limits
from betahat.engine.graph import Graph, Rules
from betahat.engine.roots import Root
from betahat.errors import BetahatError, LimitError
from betahat.textbook import anova
from betahat.textbook.steps import Steps

if TYPE_CHECKING:
    import sympy  # noqa: F401  (named in the base class of Symbolic)

    from betahat.textbook.proofs import LeastSquares


def to_sympy(value: Any) -> Any:
    import sympy

    if isinstance(value, np.ndarray):
        rows, columns = (*value.shape, 1)[:2]
        return sympy.Matrix(rows, columns, [to_sympy(entry) for entry in value.flat])
    if isinstance(value, Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    if isinstance(value, Root):
        square = to_sympy(abs(value.signed_square))
        # Looking for square factors is slow in long numbers, and does not make them readable.
        size = sympy.sqrt(square, evaluate=square.p * square.q < 10**40)
        return size if value.signed_square > 0 else sympy.Mul(-1, size, evaluate=size.is_Mul)
    if isinstance(value, float):
        return sympy.nan if math.isnan(value) else sympy.Float(value)
    return value


class Symbolic(Steps["sympy.Matrix", "sympy.Expr"]):
    """The steps in letters. `constant` says which column, if any, is the ones."""

    def __init__(self, graph: Graph, constant: int | None) -> None:
        self._graph, self._constant = graph, constant

    def _value(self, name: str) -> Any:
        return to_sympy(self._graph[name])

    def least_squares(self) -> "LeastSquares":
        """SSE as a function of the coefficients, and what SymPy derives from it."""
        from betahat.textbook.proofs import LeastSquares

        if not isinstance(self.n, int):
            raise BetahatError("symbolic_needs_sizes")
        return LeastSquares(self.XtX, self.Xty, self._value("yty"), self.n, self._constant)


def symbolic(n: int | None = None, k: int | None = None, *, intercept: bool = True) -> Symbolic:
    """The steps in the letters xᵢⱼ and yᵢ; without n and k, in the matrix symbols X and y."""
    import sympy

    rules = {**_NO_LETTERS, **({} if intercept else anova.UNCENTRED)}
    constant = 0 if intercept else None
    if n is None and k is None:
        rows, columns = sympy.symbols("n p", integer=True, positive=True)
        X, y = sympy.MatrixSymbol("X", rows, columns), sympy.MatrixSymbol("y", rows, 1)
        return Symbolic(
            Graph({**rules, **_matrix_rules(intercept)}, X=X, y=y, n=rows, p=columns), constant
        )
    k = 1 if k is None else k
    if not (isinstance(n, int) and isinstance(k, int) and n > 0 and k >= 0 and k + intercept):
        raise BetahatError("symbolic_sizes")
    if n > limits.SYMBOLIC_ROWS or k > limits.SYMBOLIC_PREDICTORS:
        raise LimitError("symbolic_too_large", n=limits.SYMBOLIC_ROWS, k=limits.SYMBOLIC_PREDICTORS)
    entries = [[sympy.Symbol(f"x_{i + 1}{j + 1}") for j in range(k)] for i in range(n)]
    X = np.array([[sympy.S.One] * intercept + row for row in entries], object)
    y = np.array(sympy.symbols(f"y_1:{n + 1}"), object)
    no_df = {"MSE": sympy.nan} if n == k + intercept else {}
    return Symbolic(Graph({**rules, **_ENTRY_RULES}, X=X, y=y, **no_df), constant)


def _refusal(key: str) -> Any:
    def refuse() -> None:
        raise BetahatError(key)

    return refuse


def _small(XtX: Any, n: int) -> Any:
    import sympy

    most_rows, most_columns = limits.SYMBOLIC_INVERSE_ROWS, limits.SYMBOLIC_INVERSE_COLUMNS
    if len(XtX) > most_columns or n > most_rows:
        raise LimitError("symbolic_inverse", n=most_rows, p=most_columns)
    # The determinant is found in stand-ins for the sums, which SymPy would otherwise multiply out.
    stand_ins = sympy.Matrix(*XtX.shape, lambda i, j: sympy.Symbol(f"a{min(i, j)}{max(i, j)}"))
    return stand_ins, dict(zip(stand_ins, XtX.flat, strict=True))


def _entry_inverse(small: Any, det: Any, n: int, p: int) -> Any:
    if n < p:
        raise BetahatError("too_few_rows", n=n, p=p)
    return np.array(small[0].adjugate().xreplace(small[1])) / det


def _matrix_rules(intercept: bool) -> Rules:
    import sympy
    from sympy.matrices.expressions.matexpr import MatrixElement

    def centred(v: Any, y: Any) -> Any:
        n = y.shape[0]
        return v - sympy.MatrixSymbol("J", n, n) @ y / n if intercept else v

    def squares(v: Any) -> Any:
        return MatrixElement(sympy.MatMul(sympy.Transpose(v), v), 0, 0)

    per_entry = (
        "se",
        "t",
        "leverage",
        "rstandard",
        "rstudent",
        "cooks_distance",
        "dffits",
        "PRESS",
    )
    return {
        "rank": lambda p: p,
        "det": lambda XtX: sympy.Determinant(XtX),
        "XtX_inv": lambda XtX: sympy.Inverse(XtX),
        "cov": lambda XtX_inv: sympy.Symbol("s", positive=True) ** 2 * XtX_inv,
        "SSE": lambda residuals: squares(residuals),
        "SSR": lambda fitted, y: squares(centred(fitted, y)),
        "SSTO": lambda y: squares(centred(y, y)),
        **dict.fromkeys(per_entry, _refusal("symbolic_needs_sizes")),
    }


_ENTRY_RULES: Rules = {
    "rank": lambda n, p: min(n, p),
    "small": _small,
    "det": lambda small: small[0].det().xreplace(small[1]),
    "XtX_inv": _entry_inverse,
}

_NO_LETTERS = dict.fromkeys(
    ("p_value", "t_p_values", "log_likelihood", "vif"), _refusal("symbolic_needs_numbers")
)
