"""The analysis of variance: SSTO = SSR + SSE, and what follows from it."""

from math import pi

from betahat.engine.arithmetic import Scalar, Vector, log, sqrt, sum_of_squares, total
from betahat.engine.distributions import F_tail
from betahat.engine.graph import Rules, step


@step
def y_bar(y: Vector, n: int) -> Scalar:
    """The mean response ȳ."""
    return total(y) / n


@step
def SSE(residuals: Vector) -> Scalar:
    """The error sum of squares: SSE = Σeᵢ² = eᵀe."""
    return sum_of_squares(residuals)


@step
def SSR(fitted: Vector, y_bar: Scalar) -> Scalar:
    """The regression sum of squares: SSR = Σ(ŷᵢ − ȳ)²."""
    return sum_of_squares(fitted - y_bar)


@step
def SSTO(y: Vector, y_bar: Scalar) -> Scalar:
    """The total sum of squares: SSTO = Σ(yᵢ − ȳ)²."""
    return sum_of_squares(y - y_bar)


@step
def df_model(k: int) -> int:
    """Degrees of freedom of SSR: one for each column besides the constant."""
    return k


@step
def df_error(n: int, p: int) -> int:
    """Degrees of freedom of SSE: each coefficient uses up one observation."""
    return n - p


@step
def df_total(n: int) -> int:
    """Degrees of freedom of SSTO: the mean uses up one observation."""
    return n - 1


@step
def MSR(SSR: Scalar, df_model: int) -> Scalar:
    """The regression mean square."""
    return SSR / df_model


@step
def MSE(SSE: Scalar, df_error: int) -> Scalar:
    """The error mean square s², the unbiased estimate of σ²."""
    return SSE / df_error


@step
def s(MSE: Scalar) -> Scalar:
    """The residual standard error, the estimate of σ."""
    return sqrt(MSE)


@step
def R2(SSR: Scalar, SSTO: Scalar) -> Scalar:
    """The share of the total sum of squares that the model accounts for."""
    return SSR / SSTO


@step
def R2_adj(MSE: Scalar, SSTO: Scalar, df_total: int) -> Scalar:
    """R² with each sum of squares divided by its degrees of freedom."""
    return 1 - MSE / (SSTO / df_total)


@step
def F(MSR: Scalar, MSE: Scalar) -> Scalar:
    """The statistic that tests whether all slopes are zero."""
    return MSR / MSE


@step
def p_value(F: Scalar, df_model: int, df_error: int) -> Scalar:
    """The chance of an F at least this large if all slopes are zero."""
    return F_tail(F, df_model, df_error)


@step
def log_likelihood(SSE: Scalar, n: int) -> Scalar:
    """The greatest log-likelihood under normal errors."""
    return -n * (log(SSE / n * 2 * pi) + 1) / 2


@step
def AIC(log_likelihood: Scalar, p: int) -> Scalar:
    """Akaike's criterion. As in R, σ counts as a parameter."""
    return 2 * (p + 1) - 2 * log_likelihood


@step
def BIC(log_likelihood: Scalar, p: int, n: int) -> Scalar:
    """Schwarz's criterion, which charges ln n for each parameter."""
    return (p + 1) * log(n) - 2 * log_likelihood


# Without a constant the model is compared with ŷ = 0, not with ŷ = ȳ, as in R.
UNCENTRED: Rules = {
    "k": lambda p: p,
    "SSR": lambda fitted: sum_of_squares(fitted),
    "SSTO": lambda y: sum_of_squares(y),
    "df_total": lambda n: n,
}
