"""An observed F or t against its distribution under H₀."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from betahat.analysis.arguments import checked_level
from betahat.analysis.hypotheses import TTest
from betahat.display.look import BLUE, ORANGE, RED, label, legend
from betahat.display.notes import why_undefined
from betahat.display.values import percent
from betahat.engine.arithmetic import Floats
from betahat.engine.distributions import F_density, t_density
from betahat.errors import BetahatError
from betahat.language import decimal, say
from betahat.language.numerals import separator
from betahat.model import Model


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
