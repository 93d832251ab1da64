"""Drag a point, and see which of the sums in the normal equations change."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from betahat.display.document import Atom, Block, Grid, Paragraph, Table, equation, op
from betahat.display.look import BLUE, GREY, RED, label
from betahat.display.values import cell, plain_matrix
from betahat.fit import Fit
from betahat.fitting import regress
from betahat.widgets.controls import Button, Menu
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import MOST_HANDLES, chosen_fit, padded, snapped, spread


def five_sums(fit: Fit) -> dict[str, Any]:
    (n, sum_x), (_, sum_xx) = fit.model.best["XtX"]
    sum_y, sum_xy = fit.model.best["Xty"]
    return {"n": n, "Σx": sum_x, "Σx²": sum_xx, "Σy": sum_y, "Σxy": sum_xy}


class Sums(Explorer):
    topic = "lesson04.explorer"
    size = (7.6, 3.0)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.start = chosen_fit(formula, data, ("y ~ x", "five_points"), slopes=1)
        self.movable = spread(self.start.n, MOST_HANDLES)
        self.pressed("reset")
        super().__init__({"direction": Menu(["vertical", "horizontal", "free"]), "reset": Button()})

    def lay_out(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        ax.set(xlim=padded(self.x, 0.3), ylim=padded(self.y, 0.4))
        label(ax, self.start.columns[1], self.start.model.response_name)
        self.ends = np.array(ax.get_xlim())
        ax.plot(self.ends, self.start.beta[0] + self.start.beta[1] * self.ends, ":", color=GREY)
        self.line = self.moving(ax.plot([], [], color=RED)[0])
        self.points = self.moving(ax.plot([], [], "o", color=BLUE, ms=8)[0])

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, self.x[i], self.y[i]) for i in self.movable]

    def dragged(self, index: int, x: float, y: float) -> None:
        if self.state["direction"] != "vertical":
            self.x[self.movable[index]] = snapped(x, self.ax.get_xlim())
        if self.state["direction"] != "horizontal":
            self.y[self.movable[index]] = snapped(y, self.ax.get_ylim())

    def pressed(self, name: str) -> None:
        self.x, self.y = self.start.X[:, 1].copy(), self.start.y.copy()

    def draw(self) -> Iterator[Block]:
        self.points.set_data(self.x, self.y)
        self.line.set_data([], [])
        fit = regress("y ~ x", {"x": self.x, "y": self.y})
        before, now = five_sums(self.start), five_sums(fit)
        changes = [now[name] - before[name] for name in now]
        rows = [
            [self.say("now"), *map(cell, now.values())],
            [
                self.say("change"),
                *("+" * int(change > 0) + cell(change) if change else "–" for change in changes),
            ],
        ]
        yield Table(["", *now], rows)
        unknowns = Grid([[Atom("β̂₀")], [Atom("β̂₁")]])
        yield equation(plain_matrix(fit.XtX), unknowns, op("="), plain_matrix(fit.Xty))
        constant, slope = fit.beta
        self.line.set_data(self.ends, constant + slope * self.ends)
        yield Paragraph(self.say("solution", constant=constant, slope=slope))


EXPLORER = Sums
