"""Draw sample after sample from a known line; the fitted lines and their intervals pile up."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, RED, SKY, label
from betahat.engine.arithmetic import Floats
from betahat.language import decimal
from betahat.textbook import anova, estimation, inference
from betahat.widgets.controls import Button, Slider
from betahat.widgets.explorer import Explorer

TRUTH, ENDS = np.array([-1.0, 2.0]), np.array([0.5, 5.5])
SHOWN, MOST_SAMPLES, MOST_ROWS = 50, 5000, 40


def set_segments(line: Line2D, x: Floats, y: Floats) -> None:
    """Each row of x and y holds the two ends of one segment."""
    gaps = np.full((len(x), 1), np.nan)
    line.set_data(np.hstack([x, gaps]).ravel(), np.hstack([y, gaps]).ravel())


class Resampling(Explorer):
    topic = "lesson10.explorer"

    def __init__(self) -> None:
        self.noise = np.random.default_rng(14).standard_normal((MOST_ROWS, MOST_SAMPLES))
        self.count = 20
        super().__init__(
            {
                "n": Slider(5, MOST_ROWS, 1, 5),
                "sigma": Slider(0.5, 3, 0.5, 2),
                "level": Slider(50, 99, 1, 95),
                "one": Button(),
                "hundred": Button(),
                "reset": Button(),
            }
        )

    def lay_out(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        left.set(xlim=ENDS, ylim=(-7, 17))
        right.set(xlim=(-4, 8), ylim=(SHOWN, -2))
        label(left, "x", "y", self.say("lines"))
        label(right, self.say("slope"), self.say("age"), self.say("intervals"))
        self.piles = {
            covers: [self.moving(ax.plot([], [], style, color=c, lw=width)[0]) for ax, c in colours]
            for covers, style, width, colours in (
                (True, "-", 1, ((left, SKY), (right, BLUE))),
                (False, "--", 2, ((left, RED), (right, RED))),
            )
        }
        self.moving(left.plot(ENDS, TRUTH[0] + TRUTH[1] * ENDS, color="black", lw=2)[0])
        right.axvline(TRUTH[1], color="black", lw=2)
        self.points = self.moving(left.plot([], [], "o", color=BLUE, mec="white")[0])
        self.centres = self.moving(right.plot([], [], ".", color="black", ms=3)[0])

    def pressed(self, name: str) -> None:
        counts = {"one": self.count + 1, "hundred": self.count + 100, "reset": 1}
        self.count = min(counts[name], MOST_SAMPLES)

    def draw(self) -> Iterator[Block]:
        n = self.state["n"]
        X = np.column_stack([np.ones(n), np.linspace(1, 5, n)])
        # One sample in each column, the newest first: the steps then fit them all at once.
        Y = (X @ TRUTH)[:, None] + self.state["sigma"] * self.noise[:n, self.count - 1 :: -1]
        XtX_inv, df = estimation.XtX_inv(estimation.XtX(X)), anova.df_error(n, 2)
        constants, slopes = beta = estimation.beta(XtX_inv, estimation.Xty(X, Y))
        SSE = np.square(estimation.residuals(Y, estimation.fitted(X, beta))).sum(axis=0)
        se = np.sqrt(inference.cov(anova.MSE(SSE, df), XtX_inv[1, 1]))
        limits = inference.conf_int(slopes, inference.t_critical(self.state["level"] / 100, df), se)
        covered = (limits[:, 0] <= TRUTH[1]) & (limits[:, 1] >= TRUTH[1])

        for covers, (lines, intervals) in self.piles.items():
            ages = np.flatnonzero(covered[:SHOWN] == covers)
            heights = constants[ages, None] + slopes[ages, None] * ENDS
            set_segments(lines, np.tile(ENDS, (len(ages), 1)), heights)
            set_segments(intervals, limits[ages], np.outer(ages, np.ones(2)))
        self.points.set_data(X[:, 1], Y[:, 0])
        self.centres.set_data(slopes[:SHOWN], np.arange(min(self.count, SHOWN)))

        columns = {
            "samples": str(self.count),
            "covered": decimal(100 * covered.mean(), places=1),
            "mean": decimal(slopes.mean(), places=3),
            "spread": decimal(slopes.std(ddof=1), places=3) if self.count > 1 else "–",
        }
        yield Table([self.say(name) for name in columns], [list(columns.values())], words=0)
        lower, upper = limits[0]
        yield Paragraph(self.say("newest", slope=slopes[0], se=se[0], lower=lower, upper=upper))
        if self.count == MOST_SAMPLES:
            yield Paragraph(self.say("full"), "note")


EXPLORER = Resampling
