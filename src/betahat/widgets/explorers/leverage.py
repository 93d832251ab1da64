"""Drag one point, and see its leverage, its deleted residual and its pull on the line."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, label, legend
from betahat.fitting import regress
from betahat.language import decimal
from betahat.widgets.controls import Button
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit, padded, snapped


class Leverage(Explorer):
    """The point that moves is the one with the largest residual."""

    topic = "lesson17.explorer"

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.start = chosen_fit(formula, data, ("y ~ x", "twelve_points"), slopes=1)
        self.row = int(np.abs(self.start.residuals).argmax())
        self.pressed("reset")
        rest = {"x": np.delete(self.x, self.row), "y": np.delete(self.y, self.row)}
        self.others = regress("y ~ x", rest)
        super().__init__({"reset": Button()})

    def lay_out(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        x, (constant, slope) = self.start.X[:, 1], self.others.beta
        self.ends = np.array([padded(x, 0.2)[0], padded(x, 1.2)[1]])
        heights = constant + slope * self.ends
        ax.set(xlim=self.ends, ylim=padded(np.append(self.start.y, heights), 0.25))
        label(ax, self.start.columns[1], self.start.model.response_name)
        ax.plot(self.others.X[:, 1], self.others.y, "o", color=BLUE, ms=5)
        ax.plot(self.ends, heights, "--", color=GREY, label=self.say("others"))
        self.line = self.moving(ax.plot([], [], color=RED, label=self.say("all"))[0])
        self.gap = self.moving(ax.plot([], [], ":", color="black")[0])
        self.point = self.moving(ax.plot([], [], "D", color=RED, ms=8)[0])
        legend(ax, loc="upper left" if slope > 0 else "upper right")

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, self.x[self.row], self.y[self.row])]

    def dragged(self, index: int, x: float, y: float) -> None:
        self.x[self.row] = snapped(x, self.ax.get_xlim(), 100)
        self.y[self.row] = snapped(y, self.ax.get_ylim(), 100)

    def pressed(self, name: str) -> None:
        self.x, self.y = self.start.X[:, 1].copy(), self.start.y.copy()

    def draw(self) -> Iterator[Block]:
        x, y = self.x[self.row], self.y[self.row]
        fit, predicted = regress("y ~ x", {"x": self.x, "y": self.y}), self.others.beta @ [1, x]
        self.point.set_data([x], [y])
        self.gap.set_data([x, x], [y, predicted])
        self.line.set_data(self.ends, fit.beta[0] + fit.beta[1] * self.ends)
        numbers = {
            "leverage": fit.leverage[self.row],
            "residuals": fit.residuals[self.row],
            "deleted": y - predicted,
            "rstudent": fit.rstudent[self.row],
            "cooks_distance": fit.cooks_distance[self.row],
        }
        cells = [decimal(value, 3) if np.isfinite(value) else "–" for value in numbers.values()]
        yield Table([self.say(name) for name in numbers], [cells], words=0)
        slopes = {"slope": fit.beta[1], "other": self.others.beta[1]}
        yield Paragraph(self.say("slopes", **slopes, mean=fit.p / fit.n))


EXPLORER = Leverage
