"""The ways to make a fit, and the functions that take fits or plain numbers."""

from collections.abc import Callable
from typing import Any

from betahat.analysis.arguments import as_written, checked_level
from betahat.analysis.comparison import Comparison
from betahat.analysis.hypotheses import CorrelationTest
from betahat.analysis.surfaces import Surfaces, polynomial_formula, surface_formula
from betahat.data.arrays import design_from_arrays
from betahat.data.design import build
from betahat.data.formula import Formula, parse
from betahat.data.frame import Source
from betahat.data.syntax import quoted_names
from betahat.errors import BetahatError, one_of
from betahat.fit import Fit
from betahat.language import Message
from betahat.model import Model
from betahat.textbook import inference


def _model(
    text: str, data: Any, widen: Callable[[Formula], Formula] | None = None, **file_options: Any
) -> Model:
    source = Source(data, quoted_names(text), **file_options)
    formula = parse(text, source.keys)
    with source.naming_lines():
        design = build(widen(formula) if widen else formula, source.frame(formula.names))
    return Model(design, tuple(source.notes))


def regress(
    formula: str,
    data: Any,
    *,
    drop_dependent: bool = False,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Fit:
    """Fit a formula in R's notation to a DataFrame, a dict of columns, or a CSV, TSV or Excel file.

    `drop_dependent` leaves out each column that the earlier ones determine, as R does.
    `encoding`, `decimal` and `sheet` settle what a file leaves ambiguous.
    """
    model = _model(formula, data, encoding=encoding, decimal=decimal, sheet=sheet)
    return Fit(model.without_dependent_columns() if drop_dependent else model)


def from_arrays(X: Any, y: Any, intercept: bool = True, *, drop_dependent: bool = False) -> Fit:
    """Fit y to the columns of X. A column of ones is added, unless X has one or `intercept` is off."""
    design = design_from_arrays(X, y, intercept)
    constant = design.system.constant
    own = constant is not None and not design.formula.intercept
    notes = (Message("notes.own_ones", name=design.names[constant or 0]),) if own else ()
    model = Model(design, notes)
    return Fit(model.without_dependent_columns() if drop_dependent else model)


def polynomial(formula: str, data: Any, degree: int, **file_options: Any) -> Fit:
    """Fit "y ~ x" with the powers of x up to `degree`. The constant comes first in `beta`."""
    return Fit(_model(formula, data, lambda line: polynomial_formula(line, degree), **file_options))


def surface(formula: str, data: Any, kind: str = "quadratic", **file_options: Any) -> Fit:
    """Fit "y ~ x1 + x2" as a "linear", "pure_quadratic", "interaction" or "quadratic" surface."""
    return Fit(_model(formula, data, lambda plane: surface_formula(plane, kind), **file_options))


def compare_surfaces(formula: str, data: Any, **file_options: Any) -> Surfaces:
    """The four response surfaces in one table, with their leave-one-out errors."""
    return Surfaces(_model(formula, data, **file_options))


def compare(reduced: Fit, full: Fit) -> Comparison:
    """The partial F test of two nested fits, on the rows that both use."""
    if not isinstance(reduced, Fit) or not isinstance(full, Fit):
        raise BetahatError("needs_fits")
    return Comparison(reduced.model, full.model)


def correlation_test(
    x: Any, y: Any, alternative: str = "two-sided", level: float = 0.95
) -> CorrelationTest:
    """Pearson's r and its t test."""
    return CorrelationTest(from_arrays(x, y).model, alternative, level)


def _df(df: float) -> Any:
    if as_written(df, "df") <= 0:
        raise BetahatError("df_not_positive")
    return df


def t_critical(df: float, level: float = 0.95, alternative: str = "two-sided") -> float:
    """The critical value of t."""
    rules = inference.ALTERNATIVES[one_of(alternative, inference.ALTERNATIVES, "alternative")]
    return float(rules.get("t_critical", inference.t_critical)(checked_level(level), _df(df)))


def F_critical(df1: float, df2: float, level: float = 0.95) -> float:
    """The critical value of F."""
    return float(inference.F_critical(checked_level(level), _df(df1), _df(df2)))
