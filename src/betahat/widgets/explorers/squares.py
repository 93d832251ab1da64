"""The three sums of squares as areas. Two of them add up to the third, if there is a constant."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREEN, GREY, RED, label
from betahat.display.values import cell
from betahat.engine.arithmetic import Floats
from betahat.fitting import regress
from betahat.textbook import anova
from betahat.widgets.controls import Button, Switch
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import (
    MOST_HANDLES,
    MOST_SQUARES,
    chosen_fit,
    padded,
    snapped,
    spread,
)

MOST_POINTS = 5_000
PARTS = {"total": BLUE, "regression": GREEN, "error": RED}


def squares(ax: Axes, x: Floats, start: Floats, end: Floats) -> Any:
    """Corners of shapes that are square on the screen, and open towards the middle of the axes."""
    across, up = np.diag(ax.transData.get_matrix())[:2]
    other = x + np.abs(end - start) * up / across * np.where(x > np.mean(ax.get_xlim()), -1, 1)
    return np.transpose([(x, start), (x, end), (other, end), (other, start)], (2, 0, 1))


class Squares(Explorer):
    topic = "lesson08.explorer"
    size = (7.6, 3.8)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.start = chosen_fit(formula, data, ("y ~ x", "five_points"), slopes=1)
        self.x = self.start.X[:, 1]
        self.movable, self.squared, self.dotted = (
            spread(self.start.n, most) for most in (MOST_HANDLES, MOST_SQUARES, MOST_POINTS)
        )
        self.pressed("reset")
        super().__init__({"constant": Switch(True), "reset": Button()})

    def lay_out(self, figure: Figure) -> None:
        grid = figure.add_gridspec(2, 3, height_ratios=(4, 1))
        self.panels = [figure.add_subplot(grid[0, column]) for column in range(3)]
        self.ends = np.array(padded(self.x))
        self.artists: list[tuple[PolyCollection, list[Line2D]]] = []
        for ax, (part, colour) in zip(self.panels, PARTS.items(), strict=True):
            ax.set(xlim=self.ends, ylim=padded(self.start.y, 0.3))
            response = self.start.model.response_name if part == "total" else ""
            label(ax, self.start.columns[1], response, self.say(part))
            areas = PolyCollection([], facecolor=to_rgba(colour, 0.3), edgecolor=colour)
            ax.add_collection(self.moving(areas), autolim=False)
            lines = ax.plot([], [], "--", [], [], "-", [], [], "o", color="black", lw=1, ms=5)
            lines[0].set_color(GREY)
            self.artists.append((areas, [self.moving(line) for line in lines]))
        ax = figure.add_subplot(grid[1, :])
        ax.set(xlim=(0, 1.01), xticks=[])
        ax.set_yticks([1, 0], ["SSTO", "SSR + SSE"])
        ax.spines[["bottom", "left"]].set_visible(False)
        bars = ax.barh([1, 0, 0], 1, color=list(PARTS.values()), edgecolor="white")
        self.bars = [self.moving(bar) for bar in bars]

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.panels[0], self.x[i], self.y[i]) for i in self.movable]

    def dragged(self, index: int, x: float, y: float) -> None:
        self.y[self.movable[index]] = snapped(y, self.panels[0].get_ylim(), 10)

    def pressed(self, name: str) -> None:
        self.y = self.start.y.copy()

    def draw(self) -> Iterator[Block]:
        constant = self.state["constant"]
        fit = regress("y ~ x" if constant else "y ~ 0 + x", {"x": self.x, "y": self.y})
        mean = np.full(fit.n, self.y.mean())
        spans = (mean, self.y), (mean, fit.fitted), (fit.fitted, self.y)
        for ax, span, (areas, (level, line, points)) in zip(
            self.panels, spans, self.artists, strict=True
        ):
            areas.set_verts(squares(ax, *(values[self.squared] for values in (self.x, *span))))
            level.set_data(self.ends, mean[:2])
            line.set_data(self.ends, constant * fit.beta[0] + fit.beta[-1] * self.ends)
            points.set_data(self.x[self.dotted], self.y[self.dotted])

        # A fit without a constant measures its own sums from 0; these stay measured from the mean.
        y_bar = anova.y_bar(self.y, fit.n)
        SSTO, SSR, SSE = anova.SSTO(self.y, y_bar), anova.SSR(fit.fitted, y_bar), fit.SSE
        if constant:
            SSTO, SSR = fit.SSTO, fit.SSR
        longest = max(SSTO, SSR + SSE) or 1
        for bar, left, width in zip(self.bars, (0, 0, SSR), (SSTO, SSR, SSE), strict=True):
            bar.set(x=left / longest, width=width / longest)

        holds = abs(SSTO - SSR - SSE) <= 1e-9 * longest
        sums = SSTO, SSR, SSE, SSR + SSE, 0 if holds else SSTO - SSR - SSE
        header = ["SSTO", "SSR", "SSE", "SSR + SSE", self.say("gap")]
        yield Table(header, [[cell(value) for value in sums]], words=0)
        if constant:
            yield Paragraph(self.say("holds", R2=fit.R2) if SSTO else self.say("flat"))
        else:
            yield Paragraph(self.say("lucky" if holds else "fails", total=fit.residuals.sum()))


EXPLORER = Squares
