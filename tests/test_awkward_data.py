"""Small inputs on which regression software commonly goes wrong."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import betahat as bh

NAN = np.nan


def said(thing):
    return " ".join(str(thing).split())


def fractions(*texts):
    return sp.Matrix([sp.Rational(text) for text in texts])


def refused(pattern):
    return pytest.raises(bh.BetahatError, match=pattern)


def test_the_constant_is_added_and_its_absence_is_labelled():
    x, y = [1, 2, 3, 4, 5], [12, 10, 11, 10, 12]
    assert (bh.from_arrays(x, y).beta[1], bh.from_arrays(x, y).R2) == (0, 0)
    assert "Uncentred R² = 0.8" in said(bh.from_arrays(x, y, intercept=False))
    for intercept in (True, False):
        own = bh.from_arrays(np.column_stack([x, np.ones(5)]), y, intercept)
        assert (list(own.beta), own.R2, own.df_model) == ([0, 11], 0, 1)
        assert "own column of ones" in said(own) and own.predict([[7]])["fit"][0] == 11


def test_the_dummy_trap():
    data = {"m": [1, 0, 1, 0, 0, 1], "f": [0, 1, 0, 1, 1, 0], "y": [5, 3, 6, 2, 4, 7]}
    fit = bh.regress("y ~ m + f", data)
    assert (fit.X.shape, fit.XtX[0, 0], fit.det, fit.rank) == ((6, 3), 6, 0, 2)
    for view in (fit, fit.exact, fit.naive):
        with refused("f = 1 − m"):
            _ = view.beta
    assert "f = 1 − m" in said(fit) and "f = 1 − m" in said(fit.explain())
    dropped = bh.regress("y ~ m + f", data, drop_dependent=True)
    assert (list(dropped.beta), dropped.dropped_columns) == ([3, 3], ["f"]) and "f = 1 − m" in said(
        dropped
    )


@pytest.mark.parametrize("how", ["typed", "added", "saved to 15 digits"])
def test_a_sum_of_columns_is_named(how):
    x1, x2 = np.array([0.1, 0.2, 0.3, 0.7, 1.2]), np.array([0.2, 0.5, 0.1, 0.6, 0.3])
    x3 = {"typed": (x1 + x2).round(1), "added": x1 + x2}.get(how)
    if x3 is None:
        x1, x2, x3 = ([float(f"{v / 7:.15g}") for v in column] for column in (x1, x2, x1 + x2))
    with refused(r"x3 = x1 \+ x2\."):
        _ = bh.regress("y ~ .", {"x1": x1, "x2": x2, "x3": x3, "y": [1, 3, 2, 5, 4]}).beta


@pytest.mark.parametrize(
    "y", [[2, 4, NAN, 8, 11], [2, 4, None, 8, 11], pd.array([2, 4, None, 8, 11], "Int64")]
)
def test_missing_rows_are_reported(y):
    fit = bh.regress("y ~ x", pd.DataFrame({"x": range(1, 6), "y": y, "unused": NAN}))
    assert (fit.exact.beta, fit.dropped_rows) == (fractions("-7/20", "11/5"), [3])
    assert "1 row was left out" in said(fit) and "1 row was left out" in said(fit.explain())


def test_models_are_compared_on_common_rows():
    data = pd.DataFrame(
        {"x": range(1, 8), "z": [2, 1, NAN, 3, 5, 4, 8], "y": [2, 3, 15, 5, 7, 7, 10]}
    )
    for rows in (data, data.dropna()):
        test = bh.compare(bh.regress("y ~ x", data), bh.regress("y ~ x + z", rows))
        assert round(test.F, 2) == 14.88 and "6 rows that they share" in said(test)
    assert (
        round(bh.compare(bh.regress("y ~ I(x + z)", data), bh.regress("y ~ x + z", data)).df_extra)
        == 1
    )
    with refused("special case"):
        bh.compare(bh.regress("y ~ x", data), bh.regress("y ~ z + I(z^2)", data))
    with refused("different responses"):
        bh.compare(bh.regress("log(y) ~ x", data), bh.regress("y ~ x + z", data))


def test_large_integers_and_units():
    quadratic = bh.regress(
        "y ~ x + I(x^2)", {"x": np.arange(40000, 90000, 10000), "y": [3, 5, 7, 6, 5]}
    )
    assert quadratic.exact.beta == fractions("-688/35", "23/28000", "-9/1400000000")
    times = bh.regress("y ~ t", {"t": 1700000000 + 60 * np.arange(5), "y": [1, 3, 2, 5, 4]})
    assert (times.exact.beta[1], times.exact.R2) == (sp.Rational(1, 75), sp.Rational(16, 25))
    np.testing.assert_allclose(times.leverage, [0.6, 0.3, 0.2, 0.3, 0.6], rtol=1e-14)
    assert bh.from_arrays(1700000000 * 10**9 + np.arange(5), [1, 3, 2, 5, 4]).beta[1] == 0.8
    X = np.column_stack(
        [[1.2e6, 3.4e6, 8e5, 5.6e6, 2.1e6, 4.3e6], [0.02, 0.05, 0.07, 0.03, 0.08, 0.04]]
    )
    assert round(bh.from_arrays(X, [4.3, 9.2, 8.9, 9.7, 11.0, 9.4]).beta[2], 4) == 97.0346
    assert bh.from_arrays(np.float32([0.1, 0.2, 0.4]), [1, 2, 4]).exact.beta == fractions("0", "10")


@pytest.mark.parametrize("y", [[0.3, 0.6, 0.9, 1.2, 1.5, 1.8], 0.3 * np.arange(1, 7)])
def test_a_perfect_fit(y):
    fit = bh.regress("y ~ x + z", {"x": range(1, 7), "z": [3, 1, 4, 1, 5, 9], "y": y})
    assert (fit.SSE, fit.F, fit.exact.F, fit.beta[2]) == (0, np.inf, sp.oo, 0)
    assert (
        np.isnan(fit.t_p_values[2])
        and "perfect fit" in said(fit)
        and "perfect fit" in said(fit.explain("t"))
    )


@pytest.mark.parametrize("y", [[0.1] * 4, [0.3, 0.1 + 0.2, 0.3, 0.3]])
def test_a_constant_response(y):
    fit = bh.from_arrays([1, 2, 3, 5], y)
    assert np.isnan([fit.R2, fit.F, fit.p_value]).all() and fit.exact.R2 is sp.nan
    assert "does not vary" in said(fit) and "does not vary" in said(fit.explain("R2"))


def test_too_few_rows():
    genes = bh.from_arrays(np.random.default_rng(0).normal(size=(30, 3000)), range(30))
    assert genes.rank == 30
    with refused("30 observations cannot determine 3001"):
        _ = genes.beta
    two = bh.from_arrays([1, 3], [2, 8])
    assert list(two.beta) == [-1, 3] and np.isnan([two.MSE, two.F, *two.se]).all()
    assert "0 df leave no estimate of σ²" in said(two)


def test_irrational_columns_are_marked_approximate():
    fit = bh.regress(
        "y ~ x + sqrt(x) + log(x)", {"x": [2, 3, 5, 7, 11, 13], "y": [1, 4, 2, 8, 5, 7]}
    )
    np.testing.assert_allclose(
        np.array(fit.exact.beta, float).ravel(), np.linalg.lstsq(fit.X, fit.y)[0], rtol=1e-9
    )
    assert "approximate" in said(fit.explain("beta")) and "sqrt(x), log(x)" in said(fit)


@pytest.mark.parametrize(
    ("formula", "x", "message"),
    [
        (
            "y ~ x",
            ["1,5", "2,5", "3,5", "4,5"],
            "“x” holds numbers stored as text, such as “1,5” in row 1",
        ),
        ("y ~ x", [1.5, 2.5, "3.5o", 4.5], "“x” holds numbers, but row 3 of the data has “3.5o”"),
        ("y ~ x", list("abcd"), "different text in every row"),
        ("y ~ x", list("aaaa"), "no other group"),
        ("y ~ log(x)", [1, 0, 2, 3], r"log\(x\) has no finite value in row 2"),
        ("y ~ I(1/x)", [1, 2, 0, 3], "row 3"),
        ("y ~ exp(x)", [1, 2, 3, 4000], "row 4"),
        ("y ~ x", [1, 2, np.inf, 3], "infinite in row 3"),
        ("y ~ x", [1, 2, 3], "“x” has 3 values, but “y” has 4"),
        ("y ~ x", [NAN] * 4, "No row"),
        ("y ~ x", [1e200, 2, 3, 4], "Change their unit"),
        ("y ~ x", pd.date_range("2020", periods=4), "datetime"),
        ("x ~ y", list("abab"), "holds categories"),
    ],
)
def test_bad_columns_are_named(formula, x, message):
    with refused(message):
        bh.regress(formula, {"x": x, "y": [1, 3, 2, 5]})


def test_predicting():
    data = {"x": [1, 2, 3, 4, 5, 6], "g": list("ababab"), "y": [1, 4, 3, 6, 6, 8]}
    fit = bh.regress("y ~ log(x) + g", data)
    for new in (
        {"x": 2, "g": "b"},
        pd.DataFrame(data).iloc[1],
        pd.DataFrame(data).iloc[[1]],
        [2, "b"],
    ):
        assert fit.predict(new)["fit"].item() == pytest.approx(fit.fitted[1])
    assert list(fit.predict().columns) == ["fit", "se", "lower", "upper"]
    for new, message in [
        ({"x": 2, "g": "c"}, "never “c”"),
        ({"x": 0, "g": "a"}, "finite"),
        ({"x": 2}, "no column “g”"),
        ({"x": [1, NAN], "g": "a"}, "Row 2"),
    ]:
        with refused(message):
            fit.predict(new)


def test_a_fit_keeps_its_own_copy_and_cannot_be_changed():
    X, y = np.array([[1.0], [2], [4], [np.pi]]), np.array([1.0, 3, 2, 5])
    expected, fit = np.polyfit(X[:, 0], y, 1)[::-1], bh.from_arrays(X, y)
    X[0], y[0] = 100, 100
    np.testing.assert_allclose(fit.beta, expected)
    with pytest.raises(ValueError, match="read-only"):
        fit.beta[0] = 1
    assert (type(fit.F), type(fit.df_error), fit.XtX.dtype) == (float, int, np.float64)


def test_limits_refuse_and_say_what_to_use():
    rng = np.random.default_rng(0)
    long, wide = (
        bh.from_arrays(rng.normal(size=150_000), rng.normal(size=150_000)),
        bh.from_arrays(rng.normal(size=(99, 60)), range(99)),
    )
    for action, message in [
        (lambda: long.H, "fit.leverage"),
        (lambda: long.naive.H, "fit.leverage"),
        (lambda: long.exact.residuals, "fit.residuals"),
        (lambda: wide.exact.beta, "fit.beta"),
        (lambda: wide.explain("cramer"), "fit.exact"),
        (lambda: bh.symbolic(n=1000, k=1), "any size"),
        (lambda: bh.symbolic(n=9, k=5).beta, "matrix formula"),
        (lambda: bh.by_hand(np.eye(500)), "SymPy"),
    ]:
        with refused(message):
            action()


def test_a_first_answer_loads_nothing_heavy():
    code = "import sys, betahat as bh; bh.from_arrays([1, 2, 4], [1, 3, 4]).p_value; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout
    assert not {"matplotlib", "ipywidgets", "pandas", "sympy", "scipy.stats"} & set(loaded.split())
