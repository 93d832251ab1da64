"""The plots of a fit. Each draws on the axes that it is given, and returns them."""

import inspect
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from betahat.analysis.hypotheses import TTest
from betahat.analysis.prediction import predict
from betahat.analysis.residual_checks import ResidualIntervals, real_residuals
from betahat.analysis.result import checked_level
from betahat.data.syntax import names_in, normal
from betahat.display.look import BLUE, GREY, ORANGE, RED, label, legend, settings
from betahat.display.meanings import percent, response_name, why_undefined
from betahat.engine.arithmetic import Floats
from betahat.engine.column import Column
from betahat.engine.distributions import F_density, normal_quantile, t_density
from betahat.errors import BetahatError, one_of
from betahat.language import decimal, say
from betahat.language.numerals import separator
from betahat.model import Model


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
        label(ax, say("plots.fitted"), response_name(model))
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
    label(ax, x, response_name(model), "" if alone else say("plots.slice"))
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


def residual_intervals(model: Model, ax: Axes, level: float = 0.95) -> None:
    c = ResidualIntervals(model, level).columns()
    ax.axhline(0, color=GREY, lw=1)
    for rows, colour, marker, name in (
        (~c["flagged"], BLUE, "o", None),
        (c["flagged"], RED, "D", say("plots.misses_zero")),
    ):
        if rows.any():
            # One line with gaps draws far faster than a line for each row.
            ends = np.column_stack(
                [c["lower"][rows], c["upper"][rows], np.full(rows.sum(), np.nan)]
            )
            ax.plot(np.repeat(c["row"][rows], 3), ends.ravel(), color=colour, lw=1.2)
            ax.plot(
                c["row"][rows],
                c["residuals"][rows],
                marker,
                color=colour,
                ms=5 if len(rows) < 200 else 1,
                label=name,
            )
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    label(ax, say("plots.row"), say("plots.residual"))
    if c["flagged"].any():
        legend(ax, frameon=True)


def _density(
    ax: Axes, grid: Floats, heights: Floats, tails: Any, observed: float, name: str, level: float
) -> None:
    ax.plot(grid, heights, color=BLUE)
    ax.fill_between(
        grid,
        2,
        where=tails,
        color=ORANGE,
        alpha=0.12,
        lw=0,
    )
    ax.fill_between(
        grid,
        heights,
        where=tails,
        color=ORANGE,
        alpha=0.6,
        lw=0,
        label=say("plots.rejection", alpha=percent(1 - checked_level(level))),
    )
    for edge in grid[1:][np.diff(tails)]:
        ax.axvline(edge, color=ORANGE, ls="--", lw=1)
    text = say("plots.observed", name=name, value=decimal(observed))
    if grid[0] <= observed <= grid[-1]:
        ax.axvline(observed, color=RED, label=text)
    else:
        ax.plot(
            grid[-1 if observed > 0 else 0],
            0,
            ">" if observed > 0 else "<",
            color=RED,
            ms=9,
            clip_on=False,
            label=text,
        )
    ax.set_ylim(0, 1.15 * min(1.5, heights.max()))
    legend(ax, loc="upper right", frameon=True, framealpha=1, edgecolor="white")


def _require_defined(model: Model, statistic: float) -> None:
    if np.isnan(statistic):
        raise BetahatError("undefined", reason=" ".join(why_undefined(model)))


def F(model: Model, ax: Axes, level: float = 0.95) -> None:
    graph = model.default.where(level=checked_level(level))
    df, critical = (graph["df_model"], graph["df_error"]), graph["F_critical"]
    _require_defined(model, graph["F"])
    end = min(max(1.5 * critical, 1.1 * graph["F"]), 6 * critical)
    grid = np.linspace(end / 600, end, 600)
    _density(ax, grid, F_density(grid, *df), grid >= critical, graph["F"], "F", level)
    label(
        ax,
        "F",
        say("plots.density"),
        say("plots.under_null", distribution=f"F({df[0]}{separator()} {df[1]})"),
    )


def t(model: Model, ax: Axes, column: str | None = None, level: float = 0.95) -> None:
    test = TTest(model, column or model.names[(model.slopes or [0])[0]], 0, "two-sided", level)
    _require_defined(model, test.t)
    end = min(max(1.6 * test.critical, 1.1 * abs(test.t)), 4 * test.critical)
    grid = np.linspace(-end, end, 601)
    _density(ax, grid, t_density(grid, test.df), np.abs(grid) >= test.critical, test.t, "t", level)
    label(
        ax,
        f"t: {test.column}",
        say("plots.density"),
        say("plots.under_null", distribution=f"t({test.df})"),
    )


PLOTS: dict[str, Callable[..., None]] = {"fit": fit_with_bands}
PLOTS |= {
    draw.__name__: draw for draw in (residuals, histogram, qq, leverage, residual_intervals, F, t)
}
