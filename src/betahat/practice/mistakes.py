"""The mistakes that students make. Each replaces a step, so it can be recognised on any data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from betahat.engine.arithmetic import Matrix, diagonal, inverse, sqrt
from betahat.engine.distributions import normal_quantile, t_quantile, t_tail
from betahat.engine.graph import Rule, Rules
from betahat.practice.tolerance import rounded_to


@dataclass(frozen=True)
class Mistake:
    """`key` names it under `mistakes` in the language files. `true_x` is x done right."""

    key: str
    rules: Rules


def _sum_squared(true_XtX: Matrix, true_column_sums: Any, slopes: list[int]) -> Matrix:
    wrong = true_XtX.copy()
    wrong[slopes, slopes] = true_column_sums[slopes] ** 2
    return wrong


def _unsigned(A: Matrix) -> Matrix:
    return inverse(A) * (-1) ** np.indices(A.shape).sum(axis=0)


def _unswapped(A: Matrix) -> Matrix:
    (a, b), (c, d) = inverse(A)
    return np.array([[d, b], [c, a]])


def _exchanged(true_XtX: Matrix, true_Xty: Any, true_yty: Any) -> Matrix:
    """The sums of [1 y x] in place of those of [1 x y]."""
    (n, x), (_, xx) = true_XtX
    y, xy = true_Xty
    return np.array([[n, y, x], [y, true_yty, xy], [x, xy, xx]])


def _inverse_mistake(key: str, wrong: Rule) -> Mistake:
    return Mistake(
        key,
        {"XtX_inv": lambda XtX, det: wrong(XtX, det), "M_inv": lambda M, det_M: wrong(M, det_M)},
    )


MISTAKES = [
    Mistake(
        "no_ones",
        {
            "X": lambda true_X, slopes: true_X[:, slopes],
            "XtX": lambda true_XtX, slopes: true_XtX[np.ix_(slopes, slopes)],
            "Xty": lambda true_Xty, slopes: true_Xty[slopes],
        },
    ),
    Mistake("column_order", {"X": lambda true_X: np.roll(true_X, -1, axis=1)}),
    Mistake("column_order", {"X": lambda true_X: np.roll(true_X[:, ::-1], 1, axis=1)}),
    Mistake("XXt", {"XtX": lambda X: X @ X.T}),
    Mistake("sum_squared", {"XtX": _sum_squared}),
    Mistake("entrywise_product", {"AB": lambda A, B: A * B}),
    Mistake("product_order", {"AB": lambda A, B: B @ A}),
    _inverse_mistake("reciprocals", lambda A, det: 1 / A),
    _inverse_mistake("no_determinant", lambda A, det: inverse(A) * det),
    _inverse_mistake("adjugate_signs", lambda A, det: _unsigned(A)),
    _inverse_mistake("adjugate_swap", lambda A, det: _unswapped(A)),
    Mistake(
        "x_y_exchanged",
        {
            "exchanged": _exchanged,
            "XtX": lambda exchanged: exchanged[:2, :2],
            "Xty": lambda exchanged: exchanged[:2, 2],
            "yty": lambda exchanged: exchanged[2, 2],
            "slope": lambda Sxy, Syy: Sxy / Syy,
        },
    ),
    Mistake("reversed_coefficients", {"beta": lambda XtX_inv, Xty: (XtX_inv @ Xty)[::-1]}),
    Mistake("residual_sign", {"residuals": lambda y, fitted: fitted - y}),
    Mistake(
        "SSR_SSE_exchanged", {"SSE": lambda true_SSR: true_SSR, "SSR": lambda true_SSE: true_SSE}
    ),
    Mistake("total_not_centred", {"SSTO": lambda yty: yty}),
    Mistake("df_error_n", {"df_error": lambda n: n}),
    Mistake("df_error_n_minus_1", {"df_error": lambda n: n - 1}),
    Mistake("df_error_one_too_few", {"df_error": lambda n, p: n - p - 1}),
    Mistake("df_error_of_a_line", {"df_error": lambda n, p: n - 2 if p > 2 else None}),
    Mistake("constant_in_df_model", {"df_model": lambda p: p}),
    Mistake("variance_for_sd", {"s": lambda MSE: MSE, "se": lambda cov: diagonal(cov)}),
    Mistake("se_without_s", {"se": lambda XtX_inv: sqrt(diagonal(XtX_inv))}),
    Mistake("wrong_diagonal", {"se": lambda cov: sqrt(diagonal(cov))[::-1]}),
    Mistake("wrong_diagonal", {"se": lambda cov: np.roll(sqrt(diagonal(cov)), 1)}),
    Mistake("r_for_R2", {"R2": lambda SSR, SSTO: sqrt(SSR / SSTO)}),
    Mistake("r_for_R2", {"R2": lambda SSR, SSTO: -sqrt(SSR / SSTO)}),
    Mistake("adjusted_for_R2", {"R2": lambda R2_adj: R2_adj}),
    Mistake(
        "F_without_df",
        {"F": lambda SSR, SSE: SSR / SSE, "partial_F": lambda extra_SS, SSE: extra_SS / SSE},
    ),
    Mistake(
        "F_upside_down",
        {
            "F": lambda MSR, MSE: MSE / MSR,
            "partial_F": lambda extra_SS, df_extra, MSE: MSE / (extra_SS / df_extra),
        },
    ),
    Mistake(
        "reduced_MSE",
        {
            "partial_F": lambda extra_SS, df_extra, SSE_reduced, df_reduced: (
                extra_SS / df_extra / (SSE_reduced / df_reduced)
            )
        },
    ),
    Mistake("z_for_t", {"t_critical": lambda level: normal_quantile((1 + level) / 2)}),
    Mistake(
        "one_sided",
        {
            "t_critical": lambda level, df_error: t_quantile(level, df_error),
            "t_p_values": lambda t, df_error: t_tail(abs(t), df_error),
        },
    ),
    Mistake("mean_for_new", {"se_new": lambda se_mean: se_mean}),
]


def coarse_inverses(decimals: int | None) -> Iterator[Mistake]:
    def rounding(places: int) -> Rule:
        return lambda XtX: rounded_to(inverse(XtX), places)

    for places in range(1, 9 if decimals is None else decimals):
        yield Mistake("coarse_inverse", {"XtX_inv": rounding(places)})
