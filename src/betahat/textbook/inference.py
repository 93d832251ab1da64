"""How sure the estimates are: standard errors, tests, intervals and predictions."""

from betahat.engine.arithmetic import Matrix, Scalar, Vector, diagonal, inverse, plus_minus, sqrt
from betahat.engine.distributions import F_quantile, F_tail, t_quantile, t_tail
from betahat.engine.graph import Rules, step


@step
def cov(MSE: Scalar, XtX_inv: Matrix) -> Matrix:
    """The estimated covariance matrix of β̂: s²(XᵀX)⁻¹."""
    return MSE * XtX_inv


@step
def se(cov: Matrix) -> Vector:
    """Standard errors: the square roots of the diagonal of s²(XᵀX)⁻¹."""
    return sqrt(diagonal(cov))


@step
def t(beta: Vector, se: Vector) -> Vector:
    """Each coefficient, counted in its own standard errors."""
    return beta / se


@step
def t_p_values(t: Vector, df_error: int) -> Vector:
    """Two-sided p-values for the hypotheses βⱼ = 0."""
    return 2 * t_tail(abs(t), df_error)


@step
def t_critical(level: Scalar, df_error: int) -> Scalar:
    """The t that leaves (1 − level)/2 in each tail."""
    return t_quantile((1 + level) / 2, df_error)


@step
def F_critical(level: Scalar, df_model: int, df_error: int) -> Scalar:
    """The F that leaves 1 − level in the upper tail."""
    return F_quantile(level, df_model, df_error)


@step
def conf_int(beta: Vector, t_critical: Scalar, se: Vector) -> Matrix:
    """Confidence intervals for the coefficients: β̂ ± t·se."""
    return plus_minus(beta, t_critical * se)


# One coefficient against any value


@step
def t_statistic(estimate: Scalar, hypothesis: Scalar, se_estimate: Scalar) -> Scalar:
    """The distance from the hypothesis, in standard errors."""
    return (estimate - hypothesis) / se_estimate


@step
def t_test_p(t_statistic: Scalar, df_error: int) -> Scalar:
    """The chance of a t at least this far out if the hypothesis holds."""
    return 2 * t_tail(abs(t_statistic), df_error)


ALTERNATIVES: dict[str, Rules] = {
    "two-sided": {},
    "greater": {
        "t_test_p": lambda t_statistic, df_error: t_tail(t_statistic, df_error),
        "t_critical": lambda level, df_error: t_quantile(level, df_error),
    },
    "less": {
        "t_test_p": lambda t_statistic, df_error: t_tail(-t_statistic, df_error),
        "t_critical": lambda level, df_error: -t_quantile(level, df_error),
    },
}


# A full against a reduced model


@step
def extra_SS(SSE_reduced: Scalar, SSE: Scalar) -> Scalar:
    """How much of the reduced model's error the full model removes."""
    return SSE_reduced - SSE


@step
def df_extra(df_reduced: int, df_error: int) -> int:
    """The number of restrictions that turn the full model into the reduced one."""
    return df_reduced - df_error


@step
def partial_F(extra_SS: Scalar, df_extra: int, MSE: Scalar) -> Scalar:
    """The error removed per restriction, over the full model's MSE."""
    return extra_SS / df_extra / MSE


def partial_F_from_R2(R2: Scalar, R2_reduced: Scalar, df_extra: int, df_error: int) -> Scalar:
    return (R2 - R2_reduced) / df_extra / ((1 - R2) / df_error)


@step
def partial_p(partial_F: Scalar, df_extra: int, df_error: int) -> Scalar:
    """The chance of an F at least this large if the reduced model is true."""
    return F_tail(partial_F, df_extra, df_error)


@step
def discrepancy(C: Matrix, beta: Vector, d: Vector) -> Vector:
    """How far β̂ is from meeting the restrictions Cβ = d."""
    return C @ beta - d


def restriction_SS(discrepancy: Vector, C: Matrix, XtX_inv: Matrix) -> Scalar:
    """The extra sum of squares, without fitting the restricted model."""
    return discrepancy.T @ inverse(C @ XtX_inv @ C.T) @ discrepancy


# Prediction at a new row x₀


@step
def prediction(x0: Vector, beta: Vector) -> Scalar:
    """The fitted value at x₀."""
    return x0.T @ beta


@step
def h0(x0: Vector, XtX_inv: Matrix) -> Scalar:
    """How far x₀ is from the centre of the data, measured as leverage is."""
    return x0.T @ XtX_inv @ x0


@step
def se_mean(s: Scalar, h0: Scalar) -> Scalar:
    """The standard error of the estimated mean at x₀."""
    return s * sqrt(h0)


@step
def se_new(s: Scalar, h0: Scalar) -> Scalar:
    """The standard error for a new observation, which has an error of its own."""
    return s * sqrt(1 + h0)


@step
def mean_interval(prediction: Scalar, t_critical: Scalar, se_mean: Scalar) -> Vector:
    """The confidence interval for the mean response at x₀."""
    return plus_minus(prediction, t_critical * se_mean)


@step
def new_interval(prediction: Scalar, t_critical: Scalar, se_new: Scalar) -> Vector:
    """The prediction interval for one new observation at x₀."""
    return plus_minus(prediction, t_critical * se_new)


@step
def scheffe(dimensions: int, level: Scalar, df_error: int) -> Scalar:
    """What stands in for t when a band must hold at every x₀ at once."""
    return sqrt(dimensions * F_quantile(level, dimensions, df_error))


SIMULTANEOUS: Rules = {
    "mean_interval": lambda prediction, scheffe, se_mean: plus_minus(prediction, scheffe * se_mean),
    "new_interval": lambda prediction, scheffe, se_new: plus_minus(prediction, scheffe * se_new),
}


# Decisions: 1 rejects H₀, and 0 does not


@step
def F_decision(F: Scalar, F_critical: Scalar) -> int:
    return int(F_critical < F)


@step
def t_decision(t: Vector, t_critical: Scalar) -> int:
    """For the last coefficient."""
    return int(abs(float(t[-1])) > t_critical)


@step
def partial_critical(level: Scalar, df_extra: int, df_error: int) -> Scalar:
    return F_quantile(level, df_extra, df_error)


@step
def partial_decision(partial_F: Scalar, partial_critical: Scalar) -> int:
    return int(partial_F > partial_critical)
