"""Second forms of the steps. They agree with the definitions, until something is rounded."""

import numpy as np

from betahat.engine.arithmetic import Matrix, Scalar, Vector, determinant, diagonal, sqrt
from betahat.engine.graph import Rule, Rules
from betahat.textbook import inference
from betahat.textbook.elimination import adjugate, cramer_matrix


def cramer(XtX: Matrix, Xty: Vector, det: Scalar) -> Vector:
    return np.array([determinant(cramer_matrix(XtX, Xty, j)) / det for j in range(len(Xty))])


def two_predictor_vif(r12: Scalar) -> Vector:
    return np.array([1 / (1 - r12**2)] * 2)


# The definitions of SSE and SSR for any β̂, right or wrong, without a pass over the rows.
FROM_SUMS: Rules = {
    "SSE": lambda yty, beta, Xty, XtX: yty - 2 * (beta @ Xty) + beta @ XtX @ beta,
    "SSR": lambda beta, XtX, column_sums, y_bar, n: (
        beta @ XtX @ beta - 2 * y_bar * (beta @ column_sums) + n * y_bar**2
    ),
}

# The computing formulas of hand calculation, which hold at the least-squares β̂ only.
SHORTCUTS: Rules = {
    "SSE": lambda yty, beta, Xty: yty - beta @ Xty,
    "SSR": lambda beta, Xty, n, y_bar: beta @ Xty - n * y_bar**2,
}

FORMS: dict[str, list[Rule]] = {
    "XtX_inv": [lambda XtX, det: adjugate(XtX) / det],
    "M_inv": [lambda M, det_M: adjugate(M) / det_M],
    "unknowns": [lambda M, b, det_M: cramer(M, b, det_M)],
    "beta": [cramer],
    "fitted": [lambda H, y: H @ y],
    "SSE": [FROM_SUMS["SSE"], SHORTCUTS["SSE"], lambda SSTO, SSR: SSTO - SSR],
    "SSR": [FROM_SUMS["SSR"], SHORTCUTS["SSR"], lambda SSTO, SSE: SSTO - SSE],
    "SSTO": [lambda yty, n, y_bar: yty - n * y_bar**2, lambda SSR, SSE: SSR + SSE],
    "df_error": [lambda df_total, df_model: df_total - df_model, lambda n, k: n - k - 1],
    "df_total": [lambda df_model, df_error: df_model + df_error],
    "R2": [lambda SSE, SSTO: 1 - SSE / SSTO, lambda SSR, SSE: SSR / (SSR + SSE)],
    "R2_adj": [lambda R2, df_total, df_error: 1 - (1 - R2) * df_total / df_error],
    "F": [
        lambda R2, df_model, df_error: R2 / df_model / ((1 - R2) / df_error),
        lambda MSR, s: MSR / s**2,
    ],
    "cov": [lambda s, XtX_inv: XtX_inv * s**2],
    "se": [lambda s, XtX_inv: sqrt(diagonal(XtX_inv)) * s],
    "se_mean": [lambda MSE, h0: sqrt(MSE * h0), lambda x0, cov: sqrt(x0 @ cov @ x0)],
    "se_new": [lambda MSE, h0: sqrt(MSE * (1 + h0)), lambda MSE, se_mean: sqrt(MSE + se_mean**2)],
    "partial_F": [inference.partial_F_from_R2],
}

# With a constant and one predictor, the matrices can be filled from the scalar formulas.
LINE_FORMS: dict[str, list[Rule]] = {
    "y_bar": [lambda sum_y, n: sum_y / n],
    "XtX": [lambda n, sum_x, sum_xx: np.array([[n, sum_x], [sum_x, sum_xx]])],
    "Xty": [lambda sum_y, sum_xy: np.array([sum_y, sum_xy])],
    "Sxx": [lambda sum_xx, n, x_bar: sum_xx - n * x_bar**2],
    "Sxy": [lambda sum_xy, n, x_bar, y_bar: sum_xy - n * x_bar * y_bar],
    "Syy": [lambda sum_yy, n, y_bar: sum_yy - n * y_bar**2],
    "beta": [lambda intercept, slope: np.array([intercept, slope])],
    "SSTO": [lambda Syy: Syy],
    "SSE": [lambda Syy, beta, Sxy: Syy - beta[1] * Sxy],
    "SSR": [
        lambda beta, Sxy: beta[1] * Sxy,
        lambda beta, Sxx: beta[1] ** 2 * Sxx,
        lambda Sxy, Sxx: Sxy**2 / Sxx,
    ],
    "R2": [lambda r: r**2],
    "se": [lambda MSE, n, x_bar, Sxx: sqrt(np.array([MSE / n + MSE * x_bar**2 / Sxx, MSE / Sxx]))],
    "F": [lambda t: t[1] ** 2],
    "h0": [lambda x0, n, x_bar, Sxx: (Sxx / n + (x0[1] - x_bar) ** 2) / Sxx],
}

PLANE_FORMS: dict[str, list[Rule]] = {
    "beta": [lambda plane_intercept, slope1, slope2: np.array([plane_intercept, slope1, slope2])],
}
