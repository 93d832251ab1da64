"""A crosshair on the band for the mean and the band for a new observation."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, SKY, label, legend
from betahat.display.values import cell
from betahat.engine.arithmetic import Floats
from betahat.errors import BetahatError
from betahat.fitting import regress
from betahat.language import say
from betahat.textbook import inference
from betahat.widgets.controls import Slider, Switch
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit, padded, snapped

USUAL = ("y ~ x", "five_points")


class Bands(Explorer):
    topic = "lesson13.explorer"
    size = (7.6, 3.6)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        fit = chosen_fit(formula, data, USUAL, slopes=1)
        if not fit.df_error:
            raise BetahatError("explorer_model", example=USUAL[0])
        column = fit.model.slopes[0]
        self.names, self.x = (fit.columns[column], fit.model.response_name), fit.X[:, column]
        # Centred, so that h₀ keeps its digits when x is far from zero.
        self.centre = float(self.x.mean())
        self.fit = regress("y ~ x", {"x": self.x - self.centre, "y": fit.y})
        self.limits = padded(self.x, 0.75)
        self.grid = np.linspace(*self.limits, 61)
        self.x0 = snapped(self.centre + float(np.ptp(self.x)) / 4, self.limits)
        super().__init__({"level": Slider(50, 99, 1, 95), "simultaneous": Switch()})

    def at(self, x: Floats) -> tuple[Floats, Floats]:
        """ŷ₀ and h₀ at each x."""
        rows = np.column_stack([np.ones(len(x)), x - self.centre])
        return rows @ self.fit.beta, ((rows @ self.fit.XtX_inv) * rows).sum(axis=1)

    def intervals(self, x: Floats, level: float, simultaneous: bool) -> tuple[Floats, Floats]:
        (fitted, h0), s, df = self.at(x), self.fit.s, self.fit.df_error
        mean, new = (
            inference.scheffe(dimensions, level, df)
            if simultaneous
            else inference.t_critical(level, df)
            for dimensions in (self.fit.p, self.fit.p + 1)
        )
        return (
            inference.mean_interval(fitted, mean, inference.se_mean(s, h0)),
            inference.new_interval(fitted, new, inference.se_new(s, h0)),
        )

    def lay_out(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        ax.set(xlim=self.limits, ylim=padded(self.intervals(self.grid, 0.95, False)[1], 0.1))
        label(ax, *self.names)
        ax.axvspan(self.x.min(), self.x.max(), color=GREY, alpha=0.1, lw=0, label=self.say("seen"))
        ax.plot(self.x, self.fit.y, "o", color=BLUE, ms=5 if self.fit.n < 50 else 1.5)
        ax.plot(self.grid, self.at(self.grid)[0], color=BLUE, lw=1)
        self.inner = Polygon([(0, 0)], color=SKY, alpha=0.4, lw=0, label=self.say("mean"))
        self.moving(ax.add_patch(self.inner))
        self.outer = self.moving(ax.plot([], [], "--", color=RED, label=self.say("new"))[0])
        self.hair = self.moving(ax.plot([], [], ":", color=GREY, lw=1)[0])
        self.cuts = self.moving(ax.plot([], [], "_-", color="black", lw=1, ms=10)[0])
        self.knob = self.moving(ax.plot([], [], "D", color="black", ms=6)[0])
        legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, self.x0, float(self.at(np.array([self.x0]))[0][0]))]

    def dragged(self, index: int, x: float, y: float) -> None:
        self.x0 = float(np.clip(snapped(x, self.limits, 25), *self.limits))

    def draw(self) -> Iterator[Block]:
        x, x0 = self.grid, self.x0
        level, simultaneous = self.state["level"] / 100, self.state["simultaneous"]
        mean, new = self.intervals(np.append(x, x0), level, simultaneous)
        (y0,), (h0,) = self.at(np.array([x0]))
        outline = np.append(x, x[::-1]), np.append(mean[:-1, 0], mean[-2::-1, 1])
        self.inner.set_xy(np.column_stack(outline))
        self.outer.set_data([*x, np.nan, *x], [*new[:-1, 0], np.nan, *new[:-1, 1]])
        self.hair.set_data([*self.limits, np.nan, x0, x0], [y0, y0, np.nan, *self.ax.get_ylim()])
        self.cuts.set_data([x0] * 4, sorted([*mean[-1], *new[-1]]))
        self.knob.set_data([x0], [y0])
        yield Paragraph(self.say("at", x=x0, y=float(y0), h=float(h0)))
        rows = [
            [self.say(name), cell(lower), cell(upper), cell(upper - lower)]
            for name, (lower, upper) in {"mean": mean[-1], "new": new[-1]}.items()
        ]
        yield Table(["", say("tables.lower"), say("tables.upper"), self.say("width")], rows)
        if not self.x.min() <= x0 <= self.x.max():
            yield Paragraph(self.say("outside"), "note")


EXPLORER = Bands
