"""One and two predictors without matrices: the same fit from centred sums."""

from betahat.engine.arithmetic import Scalar, sqrt
from betahat.engine.graph import step


@step
def Sxx(sum_xx: Scalar, sum_x: Scalar, n: int) -> Scalar:
    """Σ(xᵢ − x̄)², from the table of sums."""
    return sum_xx - sum_x**2 / n


@step
def Sxy(sum_xy: Scalar, sum_x: Scalar, sum_y: Scalar, n: int) -> Scalar:
    """Σ(xᵢ − x̄)(yᵢ − ȳ)."""
    return sum_xy - sum_x * sum_y / n


@step
def Syy(sum_yy: Scalar, sum_y: Scalar, n: int) -> Scalar:
    """Σ(yᵢ − ȳ)², which is SSTO."""
    return sum_yy - sum_y**2 / n


@step
def x_bar(sum_x: Scalar, n: int) -> Scalar:
    """The mean of the predictor."""
    return sum_x / n


@step
def slope(Sxy: Scalar, Sxx: Scalar) -> Scalar:
    """β̂₁ = Sxy / Sxx."""
    return Sxy / Sxx


@step
def intercept(y_bar: Scalar, slope: Scalar, x_bar: Scalar) -> Scalar:
    """β̂₀, which puts the line through (x̄, ȳ)."""
    return y_bar - slope * x_bar


@step
def r(Sxy: Scalar, Sxx: Scalar, Syy: Scalar) -> Scalar:
    """Pearson's correlation coefficient."""
    return Sxy / sqrt(Sxx * Syy)


@step
def r_t(r: Scalar, n: int) -> Scalar:
    """The t statistic for the hypothesis of no correlation, on n − 2 degrees of freedom."""
    return r * sqrt(n - 2) / sqrt(1 - r**2)


@step
def r12(S12: Scalar, S11: Scalar, S22: Scalar) -> Scalar:
    """The correlation of the two predictors."""
    return S12 / sqrt(S11 * S22)


@step
def slope1(S11: Scalar, S22: Scalar, S12: Scalar, S1y: Scalar, S2y: Scalar) -> Scalar:
    """β̂₁ with two predictors. It is S1y / S11 if they are uncorrelated."""
    return (S22 * S1y - S12 * S2y) / (S11 * S22 - S12**2)


@step
def slope2(S11: Scalar, S22: Scalar, S12: Scalar, S1y: Scalar, S2y: Scalar) -> Scalar:
    """β̂₂ with two predictors."""
    return (S11 * S2y - S12 * S1y) / (S11 * S22 - S12**2)


@step
def plane_intercept(
    y_bar: Scalar, slope1: Scalar, x1_bar: Scalar, slope2: Scalar, x2_bar: Scalar
) -> Scalar:
    """β̂₀, which puts the plane through the means."""
    return y_bar - slope1 * x1_bar - slope2 * x2_bar


@step
def se_slope1(MSE: Scalar, S11: Scalar, r12: Scalar) -> Scalar:
    """The standard error of β̂₁, which grows without bound as r₁₂ nears ±1."""
    return sqrt(MSE / (S11 * (1 - r12**2)))


@step
def se_slope2(MSE: Scalar, S22: Scalar, r12: Scalar) -> Scalar:
    """The standard error of β̂₂."""
    return sqrt(MSE / (S22 * (1 - r12**2)))
