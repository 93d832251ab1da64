"""The steps as attributes, under the same names in every arithmetic."""

from typing import Any, Generic, TypeVar

from betahat.engine.graph import Step
from betahat.textbook import anova, design, diagnostics, estimation, inference

Array = TypeVar("Array")
Number = TypeVar("Number")


class Steps(Generic[Array, Number]):
    X: Step[Array] = Step(design.X)
    y: Step[Array] = Step(design.y)
    n: Step[int] = Step(design.n)
    k: Step[int] = Step(design.k)
    p: Step[int] = Step(design.p)
    rank: Step[int] = Step(design.rank)

    XtX: Step[Array] = Step(estimation.XtX)
    Xty: Step[Array] = Step(estimation.Xty)
    det: Step[Number] = Step(estimation.det)
    XtX_inv: Step[Array] = Step(estimation.XtX_inv)
    beta: Step[Array] = Step(estimation.beta)
    fitted: Step[Array] = Step(estimation.fitted)
    residuals: Step[Array] = Step(estimation.residuals)
    H: Step[Array] = Step(estimation.H)

    SSE: Step[Number] = Step(anova.SSE)
    SSR: Step[Number] = Step(anova.SSR)
    SSTO: Step[Number] = Step(anova.SSTO)
    df_model: Step[int] = Step(anova.df_model)
    df_error: Step[int] = Step(anova.df_error)
    df_total: Step[int] = Step(anova.df_total)
    MSR: Step[Number] = Step(anova.MSR)
    MSE: Step[Number] = Step(anova.MSE)
    s: Step[Number] = Step(anova.s)
    R2: Step[Number] = Step(anova.R2)
    R2_adj: Step[Number] = Step(anova.R2_adj)
    F: Step[Number] = Step(anova.F)
    p_value: Step[Number] = Step(anova.p_value)
    log_likelihood: Step[Number] = Step(anova.log_likelihood)
    AIC: Step[Number] = Step(anova.AIC)
    BIC: Step[Number] = Step(anova.BIC)

    cov: Step[Array] = Step(inference.cov)
    se: Step[Array] = Step(inference.se)
    t: Step[Array] = Step(inference.t)
    t_p_values: Step[Array] = Step(inference.t_p_values)

    leverage: Step[Array] = Step(diagnostics.leverage)
    rstandard: Step[Array] = Step(diagnostics.rstandard)
    rstudent: Step[Array] = Step(diagnostics.rstudent)
    cooks_distance: Step[Array] = Step(diagnostics.cooks_distance)
    dffits: Step[Array] = Step(diagnostics.dffits)
    vif: Step[Array] = Step(diagnostics.vif)
    PRESS: Step[Number] = Step(diagnostics.PRESS)
    loo_error: Step[Number] = Step(diagnostics.loo_error)

    def _value(self, name: str) -> Any:
        raise NotImplementedError


STEP_NAMES = tuple(name for name, value in vars(Steps).items() if isinstance(value, Step))
