"""Diagnostics that start from the residuals."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np

from betahat.analysis.arguments import checked_level
from betahat.analysis.result import Columns, Result
from betahat.engine.arithmetic import Floats
from betahat.engine.graph import Step
from betahat.engine.system import ROUNDING
from betahat.errors import BetahatError, RankError
from betahat.model import Model
from betahat.textbook import anova, diagnostics


def real_residuals(model: Model, what: str) -> Floats:
    if not model.value("SSE"):
        raise BetahatError("needs_error", what=what)
    return np.asarray(model.value("residuals"))


def require_constant(model: Model, what: str) -> None:
    if model.system.constant is None:
        raise RankError("needs_constant", what=what)


class ResidualIntervals(Result):
    """MATLAB's `rint`. `flagged` numbers, from 1, the rows of the data whose interval misses 0."""

    kind = "residual_intervals"
    intervals: Step[Floats] = Step(diagnostics.residual_intervals)

    def __init__(self, model: Model, level: Any) -> None:
        known = {name: model.influence[name] for name in ("residuals", "leverage", "s_deleted")}
        super().__init__(model, model.default.where(**known, level=checked_level(level)))

    def columns(self) -> Columns:
        lower, upper = self.intervals.T
        return {
            "row": self.model.design.frame.rows + 1,
            "residuals": self.graph["residuals"],
            "lower": lower,
            "upper": upper,
            "flagged": (lower > 0) | (upper < 0),
        }

    @property
    def flagged(self) -> list[int]:
        columns = self.columns()
        return list(columns["row"][columns["flagged"]].tolist())


class BreuschPagan(Result):
    """H₀: the error variance does not change with the predictors."""

    kind = "breusch_pagan"
    statistic: Step[float] = Step(diagnostics.breusch_pagan)
    df: Step[int] = Step(anova.df_model)
    p_value: Step[float] = Step(diagnostics.breusch_pagan_p)

    def __init__(self, model: Model, studentize: bool = True) -> None:
        require_constant(model, "breusch_pagan()")
        squares = real_residuals(model, "breusch_pagan()") ** 2
        u = squares - squares.mean()
        u *= np.abs(u).max() > ROUNDING * squares.max()
        explained = u @ model.default["Q"]
        rules = {} if studentize else {"breusch_pagan": diagnostics.classic_breusch_pagan}
        sums = {"SSR_squares": explained @ explained, "SSTO_squares": u @ u}
        super().__init__(model, model.default.where(rules, **sums))

    def columns(self) -> Columns:
        return self._row("statistic", "df", "p_value")


class DurbinWatson(Result):
    """Correlation between neighbouring residuals, in the order of the rows."""

    kind = "durbin_watson"
    statistic: Step[float] = Step(diagnostics.durbin_watson)

    def __init__(self, model: Model) -> None:
        changes = np.diff(real_residuals(model, "durbin_watson()"))
        super().__init__(model, model.default.where(residual_changes=changes))

    @cached_property
    def usual_range(self) -> tuple[float, float]:
        """The mean ± 2 standard deviations of the statistic for this X, with independent errors."""
        n, df = self.graph["n"], self.graph["df_error"]
        DQ = np.diff(self.model.default["Q"], axis=0)
        AQ = np.diff(DQ, axis=0, prepend=0, append=0)
        trace = 2 * (n - 1) - np.sum(DQ**2)
        trace_of_square = 2 * (3 * n - 4) - 2 * np.sum(AQ**2) + np.sum((DQ.T @ DQ) ** 2)
        sd = np.sqrt(max(0, 2 * (trace_of_square - trace**2 / df) / (df * (df + 2)))) + 1e-9
        return float(max(0, trace / df - 2 * sd)), float(min(4, trace / df + 2 * sd))

    def columns(self) -> Columns:
        return self._row("statistic")


class ShapiroWilk(Result):
    """H₀: the errors are normal."""

    kind = "shapiro_wilk"
    CALIBRATED_ROWS = 5_000

    def __init__(self, model: Model) -> None:
        from scipy.stats import shapiro

        super().__init__(model, model.default)
        residuals = real_residuals(model, "shapiro_wilk()")
        with warnings.catch_warnings(action="ignore"):  # the display words these cases itself
            self.statistic, self.p_value = map(float, shapiro(residuals / model.value("s")))

    def columns(self) -> Columns:
        return self._row("statistic", "p_value")
