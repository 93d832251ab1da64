"""The plots of a fit. Each draws on the axes that it is given, and returns them."""

import inspect
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from betahat.analysis.prediction import predict
from betahat.analysis.residual_checks import ResidualIntervals, real_residuals
from betahat.data.syntax import names_in, normal
from betahat.display.densities import F, t
from betahat.display.look import BLUE, GREY, ORANGE, RED, label, legend, settings
from betahat.display.values import percent
from betahat.engine.arithmetic import Floats
from betahat.engine.column import Column
from betahat.engine.distributions import normal_quantile
from betahat.errors import BetahatError, one_of
from betahat.language import say
from betahat.model import Model

MOST_STROKES = 2_000


def plot(model: Model, kind: str, ax: Axes | None, **options: Any) -> Axes:
    draw = PLOTS[one_of(kind, PLOTS, "kind")]
    for option in options:
        one_of(option, list(inspect.signature(draw).parameters)[2:], "option")
    model.value("beta")
    with matplotlib.rc_context(settings()):
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.subplots(layout="constrained")[1]
        draw(model, ax, **options)
    return ax


def _points(ax: Axes, x: Floats, y: Floats, **style: Any) -> None:
    many = len(x) > 500
    ax.plot(
        x,
        y,
        "." if many else "o",
        color=BLUE,
        ms=2 if many else 5,
        alpha=0.4 if many else 0.9,
        rasterized=many,
        **style,
    )


def _numeric_predictors(model: Model) -> dict[str, Column]:
    variables, design = model.design.frame.variables, model.design
    in_factors = {name for factor in design.levels for name in names_in(factor)}
    numeric = (name for name in design.formula.predictor_names if name not in in_factors)
    return {
        name: column
        for name in numeric
        if isinstance(column := variables[name], Column) and np.ptp(column.numerators)
    }


def _predictor(model: Model, x: str) -> Floats:
    if normal(x) not in (columns := _numeric_predictors(model)):
        raise BetahatError("plot_needs_numbers", names=list(columns))
    return columns[normal(x)].floats()


def typical_row(model: Model) -> dict[str, Any]:
    """Each numeric predictor at its mean, and each factor at its value in the first row."""
    numeric, row = _numeric_predictors(model), {}
    for name in model.design.formula.predictor_names:
        variable = model.design.frame.variables[name]
        if isinstance(variable, Column):
            row[name] = variable.floats().mean() if name in numeric else variable[:1].floats()[0]
        else:
            row[name] = variable.levels[variable.codes[0]]
    return row


def fit_with_bands(
    model: Model, ax: Axes, x: str | None = None, level: float = 0.95, simultaneous: bool = False
) -> None:
    """With several predictors: the slice along `x`, or without one, observed against fitted."""
    numeric, y = _numeric_predictors(model), model.value("y")
    alone = len(model.design.formula.predictor_names) == 1
    if x is None and not (alone and numeric):
        _points(ax, model.value("fitted"), y)
        ax.axline((y.mean(), y.mean()), slope=1, color=ORANGE)
        label(ax, say("plots.fitted"), model.response_name)
        return
    x = normal(x or next(iter(numeric)))
    observed = _predictor(model, x)
    grid = np.linspace(observed.min(), observed.max(), 120)
    columns, _ = model.design.new_rows({**typical_row(model), x: grid})
    mean, new = (predict(model, columns, kind, level, simultaneous) for kind in ("mean", "new"))
    ax.fill_between(
        grid,
        mean["lower"],
        mean["upper"],
        color=ORANGE,
        alpha=0.3,
        lw=0,
        label=say("plots.mean_band", level=percent(level)),
    )
    ax.plot(
        grid,
        new["lower"],
        "--",
        color=GREY,
        lw=1,
        label=say("plots.new_band", level=percent(level)),
    )
    ax.plot(grid, new["upper"], "--", color=GREY, lw=1)
    ax.plot(grid, mean["fit"], color=RED)
    if not alone:  # each point is moved onto the slice, and keeps its residual
        moved, _ = model.design.new_rows({**typical_row(model), x: observed})
        y = model.default["solved"].fitted(moved) + model.value("residuals")
    _points(ax, observed, y)
    label(ax, x, model.response_name, "" if alone else say("plots.slice"))
    legend(ax)


def residuals(model: Model, ax: Axes, x: str | None = None) -> None:
    ax.axhline(0, color=GREY, lw=1)
    _points(
        ax, model.value("fitted") if x is None else _predictor(model, x), model.value("residuals")
    )
    label(ax, x or say("plots.fitted"), say("plots.residual"))


def histogram(model: Model, ax: Axes) -> None:
    e, s = real_residuals(model, "plot()"), model.value("s")
    _, edges, _ = ax.hist(e, bins="sturges", color=BLUE, alpha=0.7, edgecolor="white")
    grid = np.linspace(min(e.min(), -3 * s), max(e.max(), 3 * s), 200)
    heights = (
        len(e) * (edges[1] - edges[0]) * np.exp(-((grid / s) ** 2) / 2) / (s * np.sqrt(2 * np.pi))
    )
    ax.plot(grid, heights, color=RED, label=say("plots.normal_curve"))
    label(ax, say("plots.residual"), say("plots.count"))
    legend(ax)


def normal_scores(n: int) -> Floats:
    """Where n sorted normal values are expected, at R's plotting positions."""
    a = 3 / 8 if n <= 10 else 1 / 2
    return np.asarray(normal_quantile((np.arange(1, n + 1) - a) / (n + 1 - 2 * a)))


def qq(model: Model, ax: Axes) -> None:
    real_residuals(model, "plot()")
    r = np.sort(model.value("rstandard")[np.isfinite(model.value("rstandard"))])
    ax.axline((0, 0), slope=1, color=ORANGE)
    _points(ax, normal_scores(len(r)), r)
    label(ax, say("plots.normal_quantile"), say("plots.rstandard"))


def leverage(model: Model, ax: Axes) -> None:
    real_residuals(model, "plot()")
    h, r, D = map(model.value, ("leverage", "rstandard", "cooks_distance"))
    ax.axhline(0, color=GREY, lw=1)
    ax.axvline(2 * h.mean(), color=ORANGE, ls="--", lw=1, label=say("plots.twice_mean"))
    _points(ax, h, r)
    if (pinned := h == 1).any():  # their residuals are 0, and cannot be standardised
        r, D = np.where(pinned, 0, r), np.where(pinned, np.inf, D)
        ax.plot(h[pinned], r[pinned], "X", color=RED, ms=8, label="h = 1")
    for i in np.argsort(-np.nan_to_num(D))[:3]:
        ax.annotate(
            model.design.frame.row_label(i),
            (h[i], r[i]),
            (5, 3),
            textcoords="offset points",
            size="small",
            parse_math=False,
        )
    ax.margins(0.12)
    label(ax, say("plots.leverage"), say("plots.rstandard"), say("plots.largest_cook"))
    legend(ax)


def _strokes(row: Floats, lower: Floats, upper: Floats, n: int) -> tuple[Floats, Floats]:
    """Upright strokes as one line with gaps. Those that would share a pixel are drawn as one."""
    starts = np.flatnonzero(np.diff(row * MOST_STROKES // n, prepend=-1))
    ends = np.fmin.reduceat(lower, starts), np.fmax.reduceat(upper, starts)
    return np.repeat(row[starts], 3), np.column_stack([*ends, np.full(len(starts), np.nan)]).ravel()


def residual_intervals(model: Model, ax: Axes, level: float = 0.95) -> None:
    c = ResidualIntervals(model, level).columns()
    row, e, flagged = c["row"], c["residuals"], c["flagged"]
    ax.axhline(0, color=GREY, lw=1)
    for rows, colour in ((~flagged, BLUE), (flagged & (e > 0), RED), (flagged & (e < 0), RED)):
        if rows.any():
            strokes = _strokes(row[rows], c["lower"][rows], c["upper"][rows], row[-1])
            ax.plot(*strokes, color=colour, lw=1.2)
    size = 5 if len(row) < 200 else 1
    ax.plot(row[~flagged], e[~flagged], "o", color=BLUE, ms=size)
    ax.plot(row[flagged], e[flagged], "D", color=RED, ms=size, label=say("plots.misses_zero"))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    label(ax, say("plots.row"), say("plots.residual"))
    if c["flagged"].any():
        legend(ax, frameon=True, **({"loc": "upper right"} if len(row) > 500 else {}))


PLOTS: dict[str, Callable[..., None]] = {"fit": fit_with_bands}
PLOTS |= {
    draw.__name__: draw for draw in (residuals, histogram, qq, leverage, residual_intervals, F, t)
}
