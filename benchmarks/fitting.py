"""A fit through to se, p-values and F, beside what a user would otherwise run."""

import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np
import statsmodels.formula.api as smf
import sympy
from sklearn.linear_model import LinearRegression
from timing import best, heading, line, sample, versus

import betahat as bh


def through(fit):
    return fit.se, fit.t_p_values, fit.F, fit.p_value


def ours(formula, data):
    return through(bh.regress(formula, data))


def theirs(formula, data):
    fit = smf.ols(formula, data).fit()
    return fit.bse, fit.pvalues, fit.fvalue, fit.f_pvalue


def with_sympy(X, y):
    inverse = (X.T * X).inv()
    e = y - X * (inverse * (X.T * y))
    SSE, SSTO = e.dot(e), y.dot(y) - sum(y) ** 2 / X.rows
    MSE = SSE / (X.rows - X.cols)
    return [sympy.sqrt(MSE * v, evaluate=False) for v in inverse.diagonal()], (SSTO - SSE) / (
        X.cols - 1
    ) / MSE


def new_process(code):
    data = "{'x': [1, 2, 3, 4, 5], 'y': [1, 1, 8, 7, 8]}"
    return best(partial(subprocess.run, [sys.executable, "-c", code.format(data)], check=True), 4)


heading("Work, and peer", "betahat, ms", "Peer, ms", "Ratio")
for n, k, decimals in [(30, 5, 2), (10**4, 10, 2), (10**6, 20, 2), (10**6, 20, None)]:
    problem = sample(n, k, decimals)
    name = f"{n:,} × {k}, {'two decimals' if decimals else 'full precision'}; statsmodels"
    line(name, *versus(best(partial(ours, *problem)), best(partial(theirs, *problem))))

table = sample(10**6, 20)[1].to_numpy()
X, y = np.ascontiguousarray(table[:, :-1]), table[:, -1].copy()
times = best(lambda: through(bh.from_arrays(X, y))), best(lambda: LinearRegression().fit(X, y))
line("1,000,000 × 20, arrays; scikit-learn's coefficients alone", *versus(*times))

problem = sample(1000, 10)
exact = bh.regress(*problem).exact
assert with_sympy(exact.X, exact.y)[1] == exact.F
times = (
    best(lambda: through(bh.regress(*problem).exact)),
    best(partial(with_sympy, exact.X, exact.y)),
)
line("1,000 × 10, `fit.exact`; SymPy `Matrix`", *versus(*times))

first = new_process("import betahat; betahat.regress('y ~ x', {}).p_value")
peer = new_process("import statsmodels.formula.api as s; s.ols('y ~ x', {}).fit().f_pvalue")
line("A new process, to the first p-value; statsmodels", *versus(first, peer))

heading("Rows × 20", "ms", "Extra memory / data")
for n in (10**5, 10**6, 4 * 10**6):
    formula, data = sample(n, 20)
    tracemalloc.start()
    ours(formula, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    line(f"{n:,}", f"{best(partial(ours, formula, data)):.0f}", f"{peak / (8 * data.size):.2f}")
