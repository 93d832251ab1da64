"""Lift and tilt a line, and see the squares of its residuals grow and shrink."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, ORANGE, RED, label
from betahat.display.values import cell
from betahat.engine.arithmetic import Floats
from betahat.widgets.controls import Button
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import MOST_SQUARES, chosen_fit, padded, snapped, spread

MOST_LISTED = 8


class Line(Explorer):
    """The line is held as its `height` at the mean of x, and its `slope`."""

    topic = "lesson01.explorer"
    height: float
    slope: float

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.fit = chosen_fit(formula, data, ("y ~ x", "five_points"), slopes=1)
        self.x, self.y = self.fit.X[:, 1], self.fit.y
        self.middle, self.end = float(self.x.mean()), padded(self.x, 0.12)[1]
        self.pressed("reset")
        super().__init__({"best": Button(), "reset": Button()})

    def lay_out(self, figure: Figure) -> None:
        self.ax, gauge = figure.subplots(1, 2, width_ratios=[14, 1])
        ax = self.ax
        ax.set(xlim=padded(self.x, 0.25), ylim=padded(self.y, 0.6))
        label(ax, self.fit.columns[1], self.fit.model.response_name)
        gauge.set(xlim=(0, 1), ylim=(0, 2 * self.fit.SSTO or 1), xticks=[])
        label(gauge, "SSE")
        fill = to_rgba(ORANGE, 0.35)
        self.bar = self.moving(Rectangle((0.15, 0), 0.7, 0, fc=fill, ec=ORANGE))
        self.squares = self.moving(PolyCollection([], facecolors=fill, edgecolors=ORANGE))
        gauge.add_patch(self.bar)
        ax.add_collection(self.squares)
        self.line = self.moving(ax.plot([], [], color=RED)[0])
        self.moving(ax.plot(self.x, self.y, "o", color=BLUE, ms=7 if len(self.x) < 30 else 3)[0])
        self.grips = [
            self.moving(ax.plot([], [], shape, color=RED, mfc="white", ms=10, mew=2)[0])
            for shape in "D^"
        ]

    def at(self, x: Any) -> Any:
        return self.height + self.slope * (x - self.middle)

    def handles(self) -> list[tuple[Axes, float, float]]:
        limits = self.ax.get_ylim()
        return [(self.ax, x, float(np.clip(self.at(x), *limits))) for x in (self.middle, self.end)]

    def dragged(self, index: int, x: float, y: float) -> None:
        low, high = self.ax.get_ylim()
        if index == 0:
            self.height = snapped(y, (low, high), 30)
        else:
            run = self.end - self.middle
            self.slope = snapped((y - self.height) / run, (low / run, high / run), 30)

    def pressed(self, name: str) -> None:
        self.height = float(self.y.mean())
        self.slope = float(self.fit.beta[1]) if name == "best" else 0.0
        if name == "reset":
            self.record = float("inf")

    def corners(self, e: Floats) -> Floats:
        """Squares on the screen, each on the side of its residual that is away from the line."""
        scale = self.ax.transData.get_matrix()
        far = self.x - e * scale[1, 1] / scale[0, 0] * (1 if self.slope >= 0 else -1)
        corners = [(self.x, self.y), (far, self.y), (far, self.y - e), (self.x, self.y - e)]
        return np.array(corners).transpose(2, 0, 1)[spread(len(e), MOST_SQUARES)]

    def draw(self) -> Iterator[Block]:
        e = self.y - self.at(self.x)
        SSE = float(e @ e)
        self.record = min(self.record, SSE)
        ends = np.array(self.ax.get_xlim())
        self.line.set_data(ends, self.at(ends))
        self.squares.set_verts(list(self.corners(e)))
        self.bar.set_height(SSE)
        for grip, (_, x, y) in zip(self.grips, self.handles(), strict=True):
            grip.set_data([x], [y])

        def tidy(value: float, power: int = 1) -> float:
            """Without the float noise that would hide an exact 0."""
            return 0.0 if abs(value) < (1e-9 * np.abs(self.y).max()) ** power else float(value)

        listed = len(e) if len(e) <= MOST_LISTED else 0
        rows = [
            [self.say(name), *(cell(tidy(v, power)) for v in (*part[:listed], part.sum()))]
            for name, part, power in (("residual", e, 1), ("square", e**2, 2))
        ]
        yield Table(["", *(f"x = {cell(x)}" for x in self.x[:listed]), self.say("total")], rows)
        scores = {"SSE": tidy(SSE, 2), "record": tidy(self.record, 2)}
        yield Paragraph(self.say("line", constant=tidy(self.at(0)), slope=self.slope, **scores))
        if not tidy(np.abs(e - self.fit.residuals).max()):
            yield Paragraph(self.say("best"), "note")


EXPLORER = Line
