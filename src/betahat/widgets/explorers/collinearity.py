"""Correlate two predictors, and see the bowl of SSE become a trough."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, RED, label
from betahat.fitting import regress
from betahat.language import decimal
from betahat.widgets.controls import Slider
from betahat.widgets.explorer import Explorer

ROWS = 16
ANGLES = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)
RADII = np.array([[0.3], [0.6], [0.9], [1.2]])


class Collinearity(Explorer):
    topic = "lesson14.explorer"

    def __init__(self) -> None:
        noise = np.random.default_rng(14).uniform(-1, 1, (ROWS, 3))
        Q, R = np.linalg.qr(np.column_stack([np.ones(ROWS), noise]))
        # Three centred, uncorrelated columns of equal spread
        self.x1, self.other, self.e = (Q * np.sign(R.diagonal()) * np.sqrt(ROWS)).T[1:]
        super().__init__({"r": Slider(0.0, 1.0, 0.01, 0.0)})

    def lay_out(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        left.set(xlim=(-3, 3), ylim=(-3, 3), aspect="equal")
        right.set(xlim=(-2, 4), ylim=(-2, 4), aspect="equal")
        label(left, "x₁", "x₂", self.say("predictors"))
        label(right, "b₁", "b₂", self.say("contours"))
        right.plot(1, 1, "+", color="black", ms=8)
        self.points = self.moving(left.plot([], [], "o", color=BLUE)[0])
        self.rings = self.moving(right.plot([], [], color=RED, lw=1.2)[0])

    def draw(self) -> Iterator[Block]:
        r = self.state["r"]
        x2 = r * self.x1 + np.sqrt(1 - r**2) * self.other
        self.points.set_data(self.x1, x2)
        across = (RADII * np.cos(ANGLES)).ravel() / np.sqrt(2 * (1 + r))
        along = (RADII * np.sin(ANGLES)).ravel() / np.sqrt(2 * max(1 - r, 1e-5))
        self.rings.set_data(1 + across + along, 1 + across - along)
        data = {"x1": self.x1, "x2": x2, "y": self.x1 + x2 + self.e}
        fit = regress("y ~ x1 + x2", {name: v.round(8) for name, v in data.items()})
        if fit.rank < fit.p:
            yield Table([self.say("rank"), "p"], [[str(fit.rank), str(fit.p)]], 0)
            yield Paragraph(self.say("level"))
            return
        values = [fit.rank, fit.vif[0], fit.se[1], fit.t[1], fit.F, fit.SSE]
        yield Table(
            [self.say("rank"), "VIF", "se(β̂₁)", "t₁", "F", "SSE"], [list(map(decimal, values))], 0
        )


EXPLORER = Collinearity
