"""Against R and Octave on twelve models, and against NIST's certified values."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import betahat as bh
from betahat.data.shipped import FOLDER as SHIPPED

OURS = Path(__file__).parent / "reference"
NAMES = [
    *sorted(p.stem for p in OURS.glob("*.json")),
    "mtcars_interaction",
    "mtcars_no_intercept",
    "airquality",
]


@pytest.fixture(params=NAMES)
def case(request):
    folder = data = OURS
    if (OURS / f"{request.param}.json").exists():
        data = SHIPPED
    else:
        folder = data = request.getfixturevalue("reference_folder") / "reference"
    R = json.loads((folder / f"{request.param}.json").read_text())
    R["path"] = data / R["data"]
    return bh.regress(R["formula"], R["path"], drop_dependent=True), R


def close(ours, theirs, tolerance=1e-10, scaled=False):
    theirs = np.array(theirs, float)
    if theirs.ndim == 2:
        kept = ~np.isnan(theirs).all(axis=1)
        theirs = theirs[kept][:, kept] if not kept.all() else theirs
    elif theirs.ndim == 1 and len(theirs) != len(ours):
        theirs = theirs[~np.isnan(theirs)]
    floor = tolerance * np.nanmax(np.abs(theirs)) if scaled else 0
    np.testing.assert_allclose(np.array(ours, float), theirs, rtol=tolerance, atol=floor)


def test_fit(case):
    fit, R = case
    whole = bh.regress(R["formula"], R["path"])
    assert whole.columns == R["columns"]
    assert fit.dropped_columns == [
        c for c, gone in zip(R["columns"], R["aliased"], strict=True) if gone
    ]
    assert (fit.n, whole.rank, fit.df_error) == (R["n"], R["rank"], R["df_residual"])
    assert list(fit.observations().index + 1) == R["rows_used"]
    assert {str(v): list(levels) for v, levels in fit.model.design.levels.items()} == R["levels"]
    close(whole.XtX, R["xtx"])
    close(whole.Xty, R["xty"])
    close(fit.XtX_inv, R["cov_unscaled"])
    table = fit.coefficients()
    for ours, theirs in {
        "estimate": "estimate",
        "se": "std_error",
        "t": "t",
        "p_value": "p",
        "lower": "lower",
        "upper": "upper",
    }.items():
        close(table[ours], R["coefficients"][theirs])
    close(fit.conf_int()[:, 1], R["coefficients"]["upper"])
    scalars = {
        "s": "sigma",
        "R2": "r_squared",
        "R2_adj": "adj_r_squared",
        "SSE": "sse",
        "SSR": "ssr",
        "SSTO": "ssto",
    }
    for ours, theirs in (
        scalars | {"log_likelihood": "log_lik", "AIC": "aic", "BIC": "bic"}
    ).items():
        close(getattr(fit, ours), R[theirs])
        close(float(getattr(fit.exact, ours)), R[theirs])
    close([fit.F, fit.df_model, fit.df_error, fit.p_value], list(R["f"].values()))
    close(fit.fitted, R["fitted"])
    close(fit.residuals, R["residuals"], scaled=True)


def test_inference(case):
    fit, R = case
    table = fit.anova(sequential=True).table
    assert list(table["term"]) == R["anova"]["term"]
    for ours, theirs in {
        "df": "df",
        "SS": "sum_sq",
        "MS": "mean_sq",
        "F": "f",
        "p_value": "p",
    }.items():
        close(table[ours], R["anova"][theirs])
    test = bh.compare(bh.regress(R["nested"]["reduced"], R["path"]), fit)
    reduced = test.table.iloc[0]
    ours = [reduced["df_error"], reduced["SSE"], test.df_extra, test.extra_SS, test.F, test.p_value]
    close(ours, list(R["nested"].values())[1:])
    for interval, theirs in {"mean": "confidence", "new": "prediction"}.items():
        predicted = fit.predict(R["predict"]["newdata"], interval)
        close(predicted["fit"], R["predict"]["fit"])
        close(predicted["lower"], R["predict"][f"{theirs}_lower"])
        close(predicted["upper"], R["predict"][f"{theirs}_upper"])
    close(fit.predict(R["predict"]["newdata"])["se"], R["predict"]["se_fit"])
    selection = fit.step()
    assert selection.moves == R["step"]["moves"]
    assert (
        selection.fit.formula.partition("~ ")[2].removeprefix("0 + ").split(" + ")
        == R["step"]["terms"]
    )
    close(selection.scores, R["step"]["extract_aic"])
    close(selection.scores[0], R["extract_aic"])


def test_diagnostics(case):
    fit, R = case
    for name in ("leverage", "rstandard", "rstudent", "cooks_distance", "dffits"):
        close(getattr(fit, name), R["hat" if name == "leverage" else name], 1e-8, scaled=True)
    intervals = fit.residual_intervals()
    close(intervals.intervals[:, 0], R["rint"]["lower"], 1e-8)
    close(intervals.intervals[:, 1], R["rint"]["upper"], 1e-8)
    assert intervals.flagged == R["rint"]["flagged_rows"]
    close(fit.durbin_watson().statistic, R["durbin_watson"]["statistic"], 1e-8)
    close(
        [fit.shapiro_wilk().statistic, fit.shapiro_wilk().p_value],
        list(R["shapiro_wilk"].values()),
        1e-6,
    )
    for kind, theirs in R["hc"].items():
        close(fit.robust(kind).se, theirs["std_error"], 1e-8)
        close(fit.robust(kind).cov, theirs["cov"], 1e-8, scaled=True)
    if R["vif"]:
        assert list(fit.collinearity().table["term"]) == R["vif"]["term"]
        close(fit.collinearity().table["vif"], R["vif"]["gvif"], 1e-8)
        if set(R["vif"]["df"]) == {1}:
            close(fit.vif, R["vif"]["gvif"], 1e-8)
    if R["breusch_pagan"]:
        a, b = fit.breusch_pagan(), fit.breusch_pagan(studentize=False)
        close(
            [a.statistic, a.df, a.p_value, b.statistic, b.p_value],
            list(R["breusch_pagan"].values()),
            1e-8,
        )
    if R["box_cox"]:
        found, theirs = fit.box_cox(), [R["box_cox"][key] for key in ("lambda", "lower", "upper")]
        np.testing.assert_allclose(
            [found.power, found.lower, found.upper], np.array(theirs, float), atol=1e-5, rtol=0
        )
        assert round(found.power, 2) == pytest.approx(R["box_cox"]["lambda_grid"])


def test_octave(case):
    fit, R = case
    if octave := R["octave"]:
        close(fit.beta, octave["b"], 1e-8)
        close(fit.conf_int()[:, 0], octave["bint_lower"], 1e-8)
        close([fit.R2, fit.F, fit.p_value, fit.MSE], octave["stats"], 1e-8, scaled=True)
    if polyconf := octave and octave["polyconf"]:
        curve = bh.polynomial("y ~ x", R["path"], len(polyconf["p"]) - 1)
        band = curve.predict({"x": polyconf["x"]}, "new")
        close(curve.beta[::-1], polyconf["p"])
        close(band["fit"], polyconf["y"])
        close(band["upper"] - band["fit"], polyconf["delta"])
        close(band["se"], polyconf["polyval_delta"])
        close([curve.SSE**0.5, curve.df_error], [polyconf["normr"], polyconf["df"]])


def test_the_worked_examples_as_they_are_printed(gala):
    assert gala.beta.round(9).tolist() == [
        7.068220709,
        -0.023938338,
        0.319464761,
        0.009143961,
        -0.24052423,
        -0.074804832,
    ]
    assert (
        f"{gala.XtX_inv[0, 0]:.6e} {gala.s:.2f} {gala.R2:.4f} {gala.F:.2f} {gala.p_value:.3e}"
        == "9.867829e-02 60.98 0.7658 15.70 6.838e-07"
    )
    surfaces = bh.compare_surfaces("y ~ x1 + x2", bh.load("ten_points")).table
    assert list(surfaces["s"].round(2)) == [18.74, 16.64, 19.16, 18.61]
    assert list(surfaces["loo_error"].round(2)[:2]) == [20.51, 22.44]
    twelve = bh.regress("y ~ x", bh.load("twelve_points"))
    assert twelve.conf_int().round(4).tolist() == [[26.1881, 30.7789], [115.1337, 142.8851]]
    assert (round(twelve.F, 4), twelve.residual_intervals().flagged) == (429.1581, [9])
    assert bh.polynomial("y ~ x", bh.load("parabola"), 2).beta.round(4).tolist() == [
        -72.215,
        8.9782,
        -0.2003,
    ]


NIST = [
    "Norris",
    "Pontius",
    "NoInt1",
    "NoInt2",
    "Filip",
    "Longley",
    *(f"Wampler{i}" for i in range(1, 6)),
]


def nist(folder, name):
    lines = (folder / "nist" / f"{name}.dat").read_text().splitlines()
    head, rows = (
        "\n".join(lines[:60]),
        np.array([line.split() for line in lines[60:] if line.strip()], float),
    )
    beta, se = np.array(re.findall(r"(?m)^\s*B\d+\s+(\S+)\s+(\S+)\s*$", head), float).T
    patterns = (
        r"Standard Deviation +([\d.]\S*)",
        r"R-Squared +(\S+)",
        r"(?m)^Regression.* (\S+)\s*$",
    )
    certified = dict(
        zip(("s", "R2", "F"), (float(re.search(p, head)[1]) for p in patterns), strict=True)
    )
    data = {"y": rows[:, 0], **{f"x{j}": rows[:, j] for j in range(1, rows.shape[1])}}
    powers = "".join(f" + I(x1^{k})" for k in range(2, len(beta)))
    formula = (
        "y ~ 0 + x1" if "NoInt" in name else "y ~ ." if name == "Longley" else f"y ~ x1{powers}"
    )
    return formula, data, {"beta": beta, "se": se, **certified}


@pytest.mark.parametrize("name", NIST)
def test_thirteen_digits_on_nist(reference_folder, name):
    formula, data, certified = nist(reference_folder, name)
    fit = bh.regress(formula, data)
    for step, value in certified.items():
        np.testing.assert_allclose(getattr(fit, step), value, rtol=1e-13, atol=0, err_msg=step)


def test_leverage_on_filip(reference_folder):
    import mpmath

    formula, data, _ = nist(reference_folder, "Filip")
    with mpmath.workdps(80):
        X = mpmath.matrix([[mpmath.mpf(str(x)) ** k for k in range(11)] for x in data["x1"]])
        H = X * (X.T * X) ** -1 * X.T
        exact = [float(H[i, i]) for i in range(len(data["y"]))]
    np.testing.assert_allclose(bh.regress(formula, data).leverage, exact, rtol=1e-9)
