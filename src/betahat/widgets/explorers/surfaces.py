"""Slice a response surface along each predictor, through a point that can be dragged."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from betahat.analysis.surfaces import SURFACES
from betahat.display.document import Block, Table
from betahat.display.look import BLUE, GREY, RED, label
from betahat.errors import BetahatError
from betahat.fitting import surface
from betahat.language import decimal
from betahat.widgets.controls import Menu, Switch
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit, padded, snapped

USUAL = ("y ~ x1 + x2", "ten_points")
STOPS, MOST_PANELS = 25, 4


class Surfaces(Explorer):
    topic = "lesson16.explorer"
    size = (7.6, 3.2)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.start = start = chosen_fit(formula, data, USUAL)
        if start.k not in range(1, MOST_PANELS + 1):
            raise BetahatError("explorer_model", example=USUAL[0])
        self.values = start.X[:, 1:].T
        self.names = [f"x{j}" for j in range(start.k)]
        columns = dict(zip(self.names, self.values, strict=True), y=start.y)
        self.fits = {
            kind: surface("y ~ " + " + ".join(self.names), columns, kind) for kind in SURFACES
        }
        self.grids = [np.linspace(x.min(), x.max(), STOPS) for x in self.values]
        self.at = [snapped(x.mean(), padded(x), 40) for x in self.values]
        self.limits, self.height = padded(start.y, 0.7), float(start.y.mean())
        super().__init__({"surface": Menu(SURFACES), "simultaneous": Switch()})

    def lay_out(self, figure: Figure) -> None:
        self.axes = figure.subplots(1, len(self.names), sharey=True, squeeze=False)[0]
        self.lines = []
        for ax, x, name in zip(self.axes, self.values, self.start.columns[1:], strict=True):
            ax.set(xlim=padded(x, 0.04), ylim=self.limits)
            ax.plot(x, np.full(len(x), self.limits[0]), "|", color=GREY, ms=14)
            label(ax, name, self.start.model.response_name if ax is self.axes[0] else "")
            styles = (("-", RED), ("--", BLUE), (":", GREY), ("o", "black"))
            self.lines.append([self.moving(ax.plot([], [], s, color=c)[0]) for s, c in styles])

    def handles(self) -> list[tuple[Axes, float, float]]:
        height = float(np.clip(self.height, *self.limits))
        return [(ax, x, height) for ax, x in zip(self.axes, self.at, strict=True)]

    def dragged(self, index: int, x: float, y: float) -> None:
        values = self.values[index]
        self.at[index] = float(np.clip(snapped(x, padded(values), 40), values.min(), values.max()))

    def draw(self) -> Iterator[Block]:
        for lines in self.lines:
            for line in lines:
                line.set_data([], [])
        fit = self.fits[self.state["surface"]]
        rows = np.tile(self.at, (len(self.at) * STOPS + 1, 1))
        for j, grid in enumerate(self.grids):
            rows[j * STOPS : (j + 1) * STOPS, j] = grid
        new = dict(zip(self.names, rows.T, strict=True))
        predicted = fit.predict(new, simultaneous=self.state["simultaneous"]).to_numpy()
        self.height, _, low, high = predicted[-1]
        slices = predicted[:-1].reshape(len(self.at), STOPS, -1)
        for lines, grid, at, part in zip(self.lines, self.grids, self.at, slices, strict=True):
            curve, band, guide, marker = lines
            middle, _, lower, upper = part.T
            curve.set_data(grid, middle)
            band.set_data([*grid, np.nan, *grid], [*lower, np.nan, *upper])
            guide.set_data([at, at], self.limits)
            marker.set_data([at], [self.height])
        header = [
            *self.start.columns[1:],
            "ŷ",
            self.say("lower"),
            self.say("upper"),
            "s",
            self.say("loo"),
        ]
        numbers = [*self.at, self.height, low, high, fit.s, fit.loo_error]
        yield Table(header, [list(map(decimal, numbers))], 0)


EXPLORER = Surfaces
