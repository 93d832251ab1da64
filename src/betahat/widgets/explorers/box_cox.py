"""Slide the power of the response, and see the residuals straighten."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, label
from betahat.display.values import cell
from betahat.widgets.controls import Slider
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit, padded

EDGE = 5.0


class Powers(Explorer):
    topic = "lesson19.explorer"
    size = (7.6, 3.3)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.fit = chosen_fit(formula, data, ("foodexp ~ log(income)", "engel"))
        self.search = self.fit.box_cox()
        super().__init__({"power": Slider(-2, 2, 0.05, 1.0)})

    def lay_out(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=(3, 2))
        label(left, self.say("fitted"), self.say("scaled"))
        left.set(xlim=(-EDGE, EDGE), ylim=(-EDGE - 0.3, EDGE + 0.3))
        left.axhline(0, color=GREY, lw=1)
        self.points = self.moving(left.plot([], [], "o", color=BLUE, ms=3, alpha=0.6)[0])
        self.bend = self.moving(left.plot([], [], color=RED)[0])
        powers = np.linspace(-2, 2, 81)
        heights = np.array([self.search.log_likelihood(power) for power in powers])
        label(right, "λ", self.say("likelihood")).set(ylim=padded(heights, 0.08))
        right.plot(powers, heights, color=BLUE)
        right.fill_between(
            powers, *right.get_ylim(), where=heights >= self.search.cutoff, color=GREY, alpha=0.25
        )
        self.marker = self.moving(right.plot([], [], "D", color=RED)[0])

    def draw(self) -> Iterator[Block]:
        power, Q = self.state["power"], self.fit.model.default["Q"]
        z, SSE = self.search.transformed(power), self.search.SSE(power)
        fitted, height = Q @ (z @ Q), self.search.log_likelihood(power)
        across = (fitted - fitted.mean()) / (fitted.std() or 1)
        scaled = (z - fitted) / np.sqrt(SSE / self.fit.df_error)
        self.points.set_data(*np.clip([across, scaled], -EDGE, EDGE))
        parabola = np.linalg.lstsq(np.vander(across, 3), scaled, rcond=None)[0]
        grid = np.linspace(across.min(), across.max(), 40)
        self.bend.set_data(grid, np.polyval(parabola, grid))
        self.marker.set_data([power], [height])
        header = ["λ", self.say("SSE"), self.say("likelihood")]
        yield Table(header, [[cell(power), cell(SSE), cell(height)]], words=0)
        yield Paragraph(self.say("inside" if height >= self.search.cutoff else "outside"))


EXPLORER = Powers
