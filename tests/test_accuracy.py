"""Every route against an independent exact answer, and the identities of least squares."""

import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from hypothesis import assume, given
from hypothesis import strategies as st

import betahat as bh

seeds = st.integers(0, 10**6)


def sympy_fit(X, y):
    """β̂, SSE and the leverages by SymPy, from the numbers as they print."""
    X = sp.Matrix([[1, *(sp.Rational(repr(float(v))) for v in row)] for row in X])
    y = sp.Matrix([sp.Rational(repr(float(v))) for v in y])
    C = (X.T * X).inv()
    beta = C * X.T * y
    e = y - X * beta
    return beta, e, [(X[i, :] * C * X[i, :].T)[0] for i in range(X.rows)]


def sample(seed, n=12, k=2, decimals=2):
    rng = np.random.default_rng(seed)
    X = rng.normal(5, 3, (n, k))
    y = X @ rng.normal(size=k) + rng.normal(size=n)
    return (X, y) if decimals is None else (X.round(decimals), y.round(decimals))


@given(seeds, st.sampled_from([0, 1000, 1_700_000_000]), st.integers(0, 4))
def test_decimal_data_are_solved_exactly(seed, offset, decimals):
    X, y = sample(seed, decimals=decimals)
    X = np.array([[float(f"{v + offset:.{decimals}f}") for v in row] for row in X])
    beta, e, h = sympy_fit(X, y)
    fit = bh.from_arrays(X, y)
    assert (fit.exact.beta, fit.exact.SSE, list(fit.exact.leverage)) == (beta, e.dot(e), h)
    assert list(fit.beta) == [b.p / b.q for b in beta]
    np.testing.assert_allclose(fit.residuals, np.array(e, float).ravel(), rtol=1e-14)
    np.testing.assert_allclose(fit.leverage, np.array(h, float), rtol=1e-12)


@pytest.mark.parametrize("n", [40, 6000])
def test_a_polynomial_of_degree_ten_with_a_planted_answer(n):
    """The residuals are an 11th difference, which is orthogonal to every lower power."""
    x = [sp.Rational(30 + i % 40, 10) for i in range(n)]
    e = [(-1) ** i * sp.binomial(11, i) for i in range(12)] + [0] * (n - 12)
    y = [sum(v**k for k in range(11)) + r for v, r in zip(x, e, strict=True)]
    fit = bh.polynomial("y ~ x", {"x": [float(v) for v in x], "y": y}, 10)
    assert list(fit.beta) == [1] * 11
    np.testing.assert_allclose(fit.residuals, np.array(e, float), atol=1e-9)
    assert fit.leverage.sum() == pytest.approx(11, abs=1e-9)


@pytest.mark.parametrize(
    ("n", "k", "decimals", "route"),
    [
        (9000, 3, 2, "exact"),
        (9000, 3, 9, "exact"),
        (9000, 3, None, "qr"),
        (200, 40, 2, "qr"),
        (300, 70, None, "qr"),
        (20, 3, None, "exact"),
    ],
)
@pytest.mark.parametrize("intercept", [True, False])
def test_each_route_agrees_with_statsmodels(n, k, decimals, route, intercept):
    X, y = sample(n + k, n, k, decimals)
    fit, peer = (
        bh.from_arrays(X, y, intercept),
        sm.OLS(y, sm.add_constant(X) if intercept else X).fit(),
    )
    influence, new = peer.get_influence(), X[:3].round(1) + 1
    band = peer.get_prediction(np.insert(new, 0, 1, axis=1) if intercept else new).summary_frame()
    assert fit.route == route
    for ours, theirs in [
        *[
            (fit.beta, peer.params),
            (fit.se, peer.bse),
            (fit.F, peer.fvalue),
            (fit.R2_adj, peer.rsquared_adj),
        ],
        *[
            (fit.residuals, peer.resid),
            (fit.leverage, influence.hat_matrix_diag),
            (fit.AIC, peer.aic + 2),
        ],
        *[(fit.cooks_distance, influence.cooks_distance[0]), (fit.robust().se, peer.HC3_se)],
        *[(fit.XtX, peer.model.exog.T @ peer.model.exog), (fit.naive.beta, peer.params)],
        (fit.predict(new, "new")["upper"], band["obs_ci_upper"]),
        (fit.f_test("x1 = x2, x3 = 1").F, peer.f_test("x1 = x2, x3 = 1").fvalue),
        (fit.t_test("x2", 0.5).p_value, peer.t_test("x2 = 0.5").pvalue),
        (fit.anova(sequential=True).table["SS"].sum(), fit.SSTO),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-8, atol=1e-10)


def test_full_precision_data_go_exact_when_digits_are_at_risk():
    X, y = sample(3, 700, 2, None)
    X[:, 1] = X[:, 0] + X[:, 1] * 1e-7
    fit = bh.from_arrays(X, y)
    binary = sp.Matrix([[1, *map(sp.Rational, row)] for row in X])
    beta = (binary.T * binary).LUsolve(binary.T * sp.Matrix([sp.Rational(v) for v in y]))
    assert fit.route == "exact"
    np.testing.assert_allclose(fit.beta, np.array(beta, float).ravel(), rtol=1e-15)


def test_wide_designs_name_their_dependent_columns():
    X, y = sample(5, 200, 60, None)
    X[:, 30] = X[:, 1] - 2 * X[:, 7] + 3
    with pytest.raises(bh.BetahatError, match="x31 = 3 \\+ x2 − 2·x8"):
        _ = bh.from_arrays(X, y).beta
    dropped = bh.from_arrays(X, y, drop_dependent=True)
    np.testing.assert_allclose(dropped.beta, bh.from_arrays(np.delete(X, 30, 1), y).beta, rtol=1e-9)
    X[:, 30] += np.random.default_rng(0).normal(size=200) * 1e-9
    with pytest.raises(bh.BetahatError, match=r"nearly dependent.*x2, x8, x31"):
        _ = bh.from_arrays(X, y).beta


def test_a_wide_perfect_fit_is_recognised():
    X, _ = sample(6, 200, 60, None)
    fit = bh.from_arrays(X, 2 * X[:, 0])
    assert (0, np.inf) == (fit.SSE, fit.F) and np.isnan(np.delete(fit.t_p_values, 1)).all()


def test_a_late_value_with_more_decimals_is_not_rounded():
    X, y = sample(7, 70_000, 2, 1)
    X[-1, 0] = 0.12345
    fit = bh.from_arrays(X, y)
    assert np.array_equal(fit.X[:, 1:], X)
    assert fit.exact.XtX[0, 1] == sp.Rational(int(np.rint(X[:, 0] * 10**5).sum()), 10**5)


@given(seeds)
def test_identities(seed):
    X, y = sample(seed)
    fit, line = bh.from_arrays(X, y), bh.from_arrays(X[:, :1], y)
    exact, test = fit.exact, bh.compare(line, fit)
    assert exact.X.T * exact.residuals == sp.zeros(3, 1)
    assert exact.SSTO == exact.SSR + exact.SSE == sum((v - sum(exact.y) / 12) ** 2 for v in exact.y)
    assert exact.H * exact.H == exact.H and exact.H.trace() == 3
    assert (
        line.F
        == pytest.approx(line.t[1] ** 2)
        == pytest.approx(bh.correlation_test(X[:, 0], y).t ** 2)
    )
    assert (
        test.F
        == pytest.approx(fit.t[2] ** 2)
        == pytest.approx((fit.R2 - line.R2) / ((1 - fit.R2) / 9))
    )
    assert pytest.approx(fit.f_test("x2 = 0").F) == test.F


@given(seeds, st.integers(-60, 60), st.integers(-(10**9), 10**9))
def test_shifts_and_units_change_no_test(seed, power, shift):
    X, y = sample(seed, decimals=0)
    fit = bh.from_arrays(X, y)
    assume(fit.rank == 3 and fit.SSE)
    moved = bh.from_arrays(
        np.column_stack([[float(f"{v:.0f}e{power}") for v in X[:, 0]], X[:, 1] + shift]), y + shift
    )
    np.testing.assert_allclose(
        [*moved.t[1:], moved.F, *moved.leverage], [*fit.t[1:], fit.F, *fit.leverage], rtol=1e-11
    )


@given(seeds)
def test_deletion_formulas_equal_refitting(seed):
    X, y = sample(seed)
    fit = bh.from_arrays(X, y)
    others = [sm.OLS(np.delete(y, i), np.delete(fit.X, i, 0)).fit() for i in range(12)]
    errors = np.array([y[i] - fit.X[i] @ other.params for i, other in enumerate(others)])
    assert pytest.approx(errors @ errors) == fit.PRESS
    np.testing.assert_allclose(
        fit.rstudent, errors * np.sqrt((1 - fit.leverage) / [o.scale for o in others]), rtol=1e-7
    )


def test_a_wild_typo_keeps_its_influence_measures():
    x, y = [1, 2, 3, 4, 5e9], [1, 3, 2, 5, 4]
    _, e, h = sympy_fit([[v] for v in x], y)
    expected = e[4] / sp.sqrt(e.dot(e) / 3 * (1 - h[4]))
    assert bh.from_arrays(x, y).rstandard[4] == pytest.approx(float(expected), rel=1e-12)


@pytest.mark.parametrize("decimals", [2, None])
def test_extra_memory_is_under_twice_the_data(decimals):
    X, y = sample(1, 200_000, 10, decimals)
    _ = bh.from_arrays(X[:9000], y[:9000]).p_value
    tracemalloc.start()
    _ = bh.from_arrays(X, y).p_value
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * (X.nbytes + y.nbytes)
