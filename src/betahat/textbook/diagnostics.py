"""Which observations matter, and whether the assumptions look plausible."""

from betahat.engine.arithmetic import (
    Matrix,
    Scalar,
    Vector,
    diagonal,
    plus_minus,
    sqrt,
    sum_of_squares,
)
from betahat.engine.distributions import chi2_tail, t_quantile
from betahat.engine.graph import Rules, step


@step
def leverage(H: Matrix) -> Vector:
    """The diagonal of H: the weight of each observation in its own fitted value."""
    return diagonal(H)


@step
def rstandard(residuals: Vector, s: Scalar, leverage: Vector) -> Vector:
    """Each residual over its own standard error."""
    return residuals / (s * sqrt(1 - leverage))


@step
def s_deleted(SSE: Scalar, residuals: Vector, leverage: Vector, df_error: int) -> Vector:
    """What s would be without each observation in turn. No refit is needed."""
    return sqrt((SSE - residuals**2 / (1 - leverage)) / (df_error - 1))


@step
def rstudent(residuals: Vector, s_deleted: Vector, leverage: Vector) -> Vector:
    """Each residual, judged by the s of the other observations."""
    return residuals / (s_deleted * sqrt(1 - leverage))


@step
def cooks_distance(rstandard: Vector, leverage: Vector, p: int) -> Vector:
    """How far all the fitted values move when an observation is left out."""
    return rstandard**2 / p * (leverage / (1 - leverage))


@step
def dffits(rstudent: Vector, leverage: Vector) -> Vector:
    """How far an observation's own fitted value moves without it, in standard errors."""
    return rstudent * sqrt(leverage / (1 - leverage))


@step
def residual_intervals(
    residuals: Vector, s_deleted: Vector, leverage: Vector, level: Scalar, df_error: int
) -> Matrix:
    """MATLAB's `rint`. An interval that misses 0 marks an observation to look at."""
    t = t_quantile((1 + level) / 2, df_error - 1)
    return plus_minus(residuals, t * s_deleted * sqrt(1 - leverage))


@step
def PRESS(residuals: Vector, leverage: Vector) -> Scalar:
    """The sum of squared errors in predicting each observation from the others."""
    return sum_of_squares(residuals / (1 - leverage))


@step
def loo_error(PRESS: Scalar, n: int) -> Scalar:
    """The root mean square of the leave-one-out errors."""
    return sqrt(PRESS / n)


@step
def vif(slope_variances: Vector, spreads: Vector) -> Vector:
    """Variance inflation, 1 / (1 − Rⱼ²): the slopes' diagonal of (XᵀX)⁻¹ times each Sⱼⱼ."""
    return slope_variances * spreads


@step
def durbin_watson(residual_changes: Vector, SSE: Scalar) -> Scalar:
    """Near 2 if neighbouring residuals are uncorrelated; near 0 if they move together."""
    return sum_of_squares(residual_changes) / SSE


@step
def breusch_pagan(n: int, SSR_squares: Scalar, SSTO_squares: Scalar) -> Scalar:
    """n times the R² of the squared residuals on X (Koenker's studentised form)."""
    return n * (SSR_squares / SSTO_squares)


def classic_breusch_pagan(SSR_squares: Scalar, SSE: Scalar, n: int) -> Scalar:
    """The original form, which leans on normal errors."""
    return SSR_squares / (2 * (SSE / n) ** 2)


@step
def breusch_pagan_p(breusch_pagan: Scalar, df_model: int) -> Scalar:
    """The chance of a statistic at least this large if the variance is constant."""
    return chi2_tail(breusch_pagan, df_model)


@step
def robust_cov(XtX_inv: Matrix, meat: Matrix) -> Matrix:
    """The sandwich (XᵀX)⁻¹ XᵀΩX (XᵀX)⁻¹, where Ω holds a variance for each observation."""
    return XtX_inv @ meat @ XtX_inv


@step
def robust_se(robust_cov: Matrix) -> Vector:
    """Standard errors that do not assume equal variances."""
    return sqrt(diagonal(robust_cov))


# The diagonal of Ω
ROBUST_VARIANCES: Rules = {
    "HC0": lambda residuals: residuals**2,
    "HC1": lambda residuals, n, df_error: residuals**2 * n / df_error,
    "HC2": lambda residuals, leverage: residuals**2 / (1 - leverage),
    "HC3": lambda residuals, leverage: residuals**2 / (1 - leverage) ** 2,
}
