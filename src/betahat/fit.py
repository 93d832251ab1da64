"""A fitted model: its steps, and everything that can be asked of it."""

from fractions import Fraction
from functools import cached_property
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from betahat import limits
from betahat.analysis import prediction
from betahat.analysis.anova import Anova, SequentialAnova
from betahat.analysis.arguments import checked_level
from betahat.analysis.assumptions import Assumptions
from betahat.analysis.box_cox import BoxCox
from betahat.analysis.coefficients import Robust, coefficient_columns
from betahat.analysis.collinearity import Collinearity
from betahat.analysis.hypotheses import TTest
from betahat.analysis.residual_checks import (
    BreuschPagan,
    DurbinWatson,
    ResidualIntervals,
    ShapiroWilk,
)
from betahat.analysis.restrictions import RestrictionTest
from betahat.analysis.result import Shown, data_frame, plain
from betahat.analysis.selection import Selection
from betahat.data.frame import Frame
from betahat.engine.arithmetic import Floats
from betahat.engine.graph import Graph
from betahat.errors import LimitError, RankError, in_language
from betahat.model import PER_ROW, Model
from betahat.symbols import Symbolic
from betahat.textbook.steps import Steps

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from betahat.display.explanation import Explanation


class Fit(Steps[Floats, float], Shown):
    """Made by `regress` or `from_arrays`. Each step is computed when it is first asked for."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def _value(self, name: str) -> Any:
        return plain(self.model.value(name))

    @cached_property
    def exact(self) -> "Exact":
        """The same steps as SymPy fractions."""
        return Exact(self.model)

    @cached_property
    def naive(self) -> "Naive":
        """The same steps with the textbook's formulas run literally in float64."""
        return Naive(self.model)

    @property
    def columns(self) -> list[str]:
        """The names of the columns of X, as R gives them."""
        return list(self.model.names)

    @property
    def formula(self) -> str:
        return str(self.model.design.formula)

    @property
    def route(self) -> str:
        """How the fit was computed: "exact" or "qr"."""
        return self.model.solution.route

    @property
    def dropped_rows(self) -> list[int]:
        """The rows left out for a missing value, counted from 1."""
        return list((self.model.design.frame.missing + 1).tolist())

    @property
    def dropped_columns(self) -> list[str]:
        """The columns that `drop_dependent=True` left out."""
        return list(self.model.dropped_columns)

    def explain(
        self,
        step: str | None = None,
        *,
        entry: int | tuple[int, ...] | None = None,
        level: float = 0.95,
        new: Any = None,
        simultaneous: bool = False,
        lang: str | None = None,
    ) -> "Explanation":
        """The working of one step, of one entry (counted from 1), or of the whole fit."""
        from betahat.display import explain_fit

        with in_language(lang):
            return explain_fit(self.model, step, entry, level, new, simultaneous)

    def plot(self, kind: str = "fit", ax: "Axes | None" = None, **options: Any) -> "Axes":
        """`fit`, `residuals`, `histogram`, `qq`, `leverage`, `residual_intervals`, `F` or `t`."""
        from betahat.display.plots import plot

        with in_language(options.pop("lang", None)):
            return plot(self.model, kind, ax, **options)

    def _at(self, level: float) -> Graph:
        return self.model.default.where(level=checked_level(level))

    def conf_int(self, level: float = 0.95) -> Floats:
        """The lower and upper confidence limit of each coefficient: p × 2."""
        return np.asarray(self._at(level)["conf_int"])

    def t_critical(self, level: float = 0.95) -> float:
        return float(self._at(level)["t_critical"])

    def F_critical(self, level: float = 0.95) -> float:
        return float(self._at(level)["F_critical"])

    def t_test(
        self,
        column: str,
        value: float | Fraction = 0,
        alternative: str = "two-sided",
        level: float = 0.95,
    ) -> TTest:
        """Test βⱼ = value against "two-sided", "greater" or "less"."""
        return TTest(self.model, column, value, alternative, level)

    def f_test(self, restrictions: Any, values: Any = None) -> RestrictionTest:
        """Test linear restrictions: equations such as "x1 = x2, x3 = 0", or C and d of Cβ = d."""
        return RestrictionTest(self.model, restrictions, values)

    def anova(self, sequential: bool = False) -> Anova | SequentialAnova:
        """The ANOVA table; if sequential, with a row for each term, as R's `anova`."""
        return SequentialAnova(self.model) if sequential else Anova(self.model, self.model.default)

    def step(self, direction: str = "backward", criterion: str = "AIC") -> "Selection[Fit]":
        """Stepwise selection among this model's terms: "backward", "forward" or "both"."""
        return Selection(self.model, direction, criterion, Fit)

    def predict(
        self,
        new: Any = None,
        interval: str = "mean",
        level: float = 0.95,
        simultaneous: bool = False,
    ) -> "pd.DataFrame":
        """fit, se, lower and upper, for the "mean" response or for a "new" observation."""
        design = self.model.design
        columns, frame = (
            (design.system.columns, design.frame) if new is None else design.new_rows(new)
        )
        return _per_row(
            prediction.predict(self.model, columns, interval, level, simultaneous), frame
        )

    def residual_intervals(self, level: float = 0.95) -> ResidualIntervals:
        return ResidualIntervals(self.model, level)

    def collinearity(self) -> Collinearity:
        return Collinearity(self.model)

    def breusch_pagan(self, studentize: bool = True) -> BreuschPagan:
        return BreuschPagan(self.model, studentize)

    def durbin_watson(self) -> DurbinWatson:
        return DurbinWatson(self.model)

    def shapiro_wilk(self) -> ShapiroWilk:
        return ShapiroWilk(self.model)

    def box_cox(self, level: float = 0.95) -> BoxCox:
        return BoxCox(self.model, level)

    def robust(self, kind: str = "HC3", level: float = 0.95) -> Robust:
        """Standard errors that allow unequal variances: "HC0" to "HC3"."""
        return Robust(self.model, kind, level)

    def assumptions(self) -> Assumptions:
        """For each of the five assumptions: its meaning, this fit's evidence, and the remedy."""
        return Assumptions(self.model)

    def coefficients(self, level: float = 0.95) -> "pd.DataFrame":
        """A row per column of X."""
        return data_frame(coefficient_columns(self.model, self._at(level)))

    def observations(self) -> "pd.DataFrame":
        """A row per observation."""
        names = (
            "y",
            "fitted",
            "residuals",
            "leverage",
            "rstandard",
            "rstudent",
            "cooks_distance",
            "dffits",
        )
        return _per_row({name: self._value(name) for name in names}, self.model.design.frame)

    def statistics(self) -> "pd.DataFrame":
        """One row for the whole model."""
        names = ("n", "p", "df_error", "SSE", "s", "R2", "R2_adj", "F", "p_value", "AIC", "BIC")
        return data_frame({name: [self._value(name)] for name in names})


def _per_row(columns: dict[str, Any], frame: Frame) -> "pd.DataFrame":
    """Indexed like the user's table, so that it can be joined back to it."""
    if frame.index is None:
        return data_frame(columns, frame.rows)
    labels = frame.index if hasattr(frame.index, "take") else np.array(frame.index, object)
    return data_frame(columns, labels.take(frame.rows))


class Exact(Symbolic):
    def __init__(self, model: Model) -> None:
        super().__init__(model.exact, model.system.constant)
        self._n, self._p = model.system.n, model.system.p

    def _value(self, name: str) -> Any:
        n, p = self._n, self._p
        if name == "H" and n > (most := min(limits.EXACT_HAT_ROWS, isqrt(limits.EXACT_CELLS // p))):
            raise LimitError("hat_too_large", n=n, limit=most)
        if name in ("PRESS", "loo_error"):  # a sum over n unlike denominators
            work = n * n * p
        else:
            work = n * p if name in ("X", "y", "fitted", "residuals") else n * p * p
        if name in PER_ROW and work > limits.EXACT_CELLS:
            raise LimitError("exact_too_long", step=name, n=n)
        return super()._value(name)


class Naive(Steps[Floats, float]):
    def __init__(self, model: Model) -> None:
        self._model = model

    def _value(self, name: str) -> Any:
        self._model.require_size_for(name)
        try:
            return plain(self._model.naive[name])
        except np.linalg.LinAlgError:
            self._model.value("beta")  # names the dependent columns, if that is the cause
            raise RankError("naive_singular") from None
