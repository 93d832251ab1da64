"""Each feature, from formula and DataFrame to the result, beside statsmodels where it has it."""

import io
import tempfile
import warnings
from functools import partial
from pathlib import Path

import pandas as pd
import scipy.stats
import statsmodels.formula.api as smf
from matplotlib.figure import Figure
from statsmodels.stats import anova, diagnostic, outliers_influence, stattools
from timing import best, flats, heading, line, sample, versus

import betahat as bh

warnings.filterwarnings("ignore", "scipy.stats.shapiro")

SMALL, SURFACE = "y ~ x1 + x2", "y ~ x1*x2 + I(x1**2) + I(x2**2)"
CUBIC = "y ~ x1 + I(x1**2) + I(x1**3)"


def ols(formula, data):
    return smf.ols(formula, data).fit()


def after_fit(ours, theirs=None):
    return (
        lambda formula, data: ours(bh.regress(formula, data), data),
        theirs and (lambda formula, data: theirs(ols(formula, data), data)),
    )


def vifs(fit, _):
    X = fit.model.exog
    return [outliers_influence.variance_inflation_factor(X, j) for j in range(1, X.shape[1])]


def drawn(fit, kind):
    figure = Figure()
    fit.plot(kind, figure.subplots())
    figure.savefig(io.BytesIO(), format="png")


FEATURES = {
    "Summary table": after_fit(lambda f, d: str(f), lambda f, d: str(f.summary())),
    "`conf_int`": after_fit(lambda f, d: f.conf_int(), lambda f, d: f.conf_int()),
    "`t_test`": after_fit(
        lambda f, d: f.t_test("x1", 1).p_value, lambda f, d: f.t_test("x1 = 1").pvalue
    ),
    "`f_test`": after_fit(
        lambda f, d: f.f_test("x1 = x2").p_value, lambda f, d: f.f_test("x1 = x2").pvalue
    ),
    "Sequential `anova`": after_fit(
        lambda f, d: f.anova(True).table, lambda f, d: anova.anova_lm(f)
    ),
    "`compare`": after_fit(
        lambda f, d: bh.compare(bh.regress(SMALL, d), f).p_value,
        lambda f, d: f.compare_f_test(ols(SMALL, d)),
    ),
    "AIC, BIC": after_fit(lambda f, d: (f.AIC, f.BIC), lambda f, d: (f.aic, f.bic)),
    "`predict`, all rows": after_fit(
        lambda f, d: f.predict(d, "new"), lambda f, d: f.get_prediction(d).summary_frame()
    ),
    "Cubic `polynomial`": (
        lambda _, d: bh.polynomial("y ~ x1", d, 3).t_p_values,
        lambda _, d: ols(CUBIC, d).pvalues,
    ),
    "Quadratic `surface`": (
        lambda _, d: bh.surface(SMALL, d).t_p_values,
        lambda _, d: ols(SURFACE, d).pvalues,
    ),
    "Leverage, Cook": after_fit(
        lambda f, d: f.cooks_distance, lambda f, d: f.get_influence().cooks_distance
    ),
    "`vif`": after_fit(lambda f, d: f.vif, vifs),
    "Breusch–Pagan": after_fit(
        lambda f, d: f.breusch_pagan().p_value,
        lambda f, d: diagnostic.het_breuschpagan(f.resid, f.model.exog),
    ),
    "Durbin–Watson": after_fit(
        lambda f, d: f.durbin_watson().statistic, lambda f, d: stattools.durbin_watson(f.resid)
    ),
    "Shapiro–Wilk": after_fit(
        lambda f, d: f.shapiro_wilk().p_value, lambda f, d: scipy.stats.shapiro(f.resid)
    ),
    "HC3": after_fit(lambda f, d: f.robust().se, lambda f, d: f.HC3_se),
    "`rstudent`, `dffits`": after_fit(
        lambda f, d: (f.rstudent, f.dffits),
        lambda f, d: f.get_influence().dffits if len(d) < 100 else None,
    ),
    "`step`": after_fit(lambda f, d: f.step().moves),
    "`box_cox`": after_fit(lambda f, d: f.box_cox().power),
    "`residual_intervals`": after_fit(lambda f, d: f.residual_intervals().flagged),
    "`assumptions`": after_fit(lambda f, d: f.assumptions().table),
    "`compare_surfaces`": (lambda _, d: bh.compare_surfaces(SMALL, d).table, None),
    "`correlation_test`": (lambda _, d: bh.correlation_test(d.x1, d.y).p_value, None),
    "`explain()`, as HTML": after_fit(lambda f, d: f.explain().html()),
    "`observations`": after_fit(lambda f, d: f.observations()),
    "`collinearity`": after_fit(lambda f, d: f.collinearity().table),
    "`plot` of residual intervals, as PNG": after_fit(lambda f, d: drawn(f, "residual_intervals")),
    "`check`, a wrong sheet": after_fit(
        lambda f, d: bh.check(f, {"beta": f.beta * 2, "SSE": 7, "F": 3})
    ),
}

problems = [sample(n, 5) for n in (30, 100_000)]
heading("Feature", "30 rows, ms", "Ratio", "100,000 rows, ms", "Ratio")
for name, (ours, theirs) in FEATURES.items():
    cells = []
    for problem in problems:
        own = best(partial(ours, *problem), 0.3)
        refits_each_row = "rstudent" in name and len(problem[1]) > 100  # it would take hours
        cells += (
            [f"{own:.3g}", ""]
            if not theirs or refits_each_row
            else versus(own, best(partial(theirs, *problem), 0.3))[::2]
        )
    line(name, *cells)

with tempfile.TemporaryDirectory() as folder:
    path, mixed = (
        Path(folder, "data.csv"),
        [("price ~ area + age + kind", flats(n)) for n in (30, 100_000)],
    )
    from_file = (
        lambda formula: bh.regress(formula, path).p_value,
        lambda formula: ols(formula, pd.read_csv(path)).f_pvalue,
    )
    for name, inputs, (ours, theirs) in [
        ("From a CSV file of numbers", problems, from_file),
        ("From a CSV file with text and gaps", mixed, from_file),
        (
            "`read` of that file alone",
            mixed,
            (lambda _: bh.read(path), lambda _: pd.read_csv(path)),
        ),
    ]:
        cells = []
        for formula, data in inputs:
            data.to_csv(path, index=False)
            cells += versus(best(partial(ours, formula)), best(partial(theirs, formula)))[::2]
        line(name, *cells)
