"""Fit pure noise many times over, and place an observed F among the results."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from betahat.display.document import Block, Paragraph
from betahat.display.look import BLUE, GREY, RED, SKY, label, legend
from betahat.engine.arithmetic import Floats
from betahat.engine.distributions import F_density
from betahat.fitting import F_critical
from betahat.textbook import anova
from betahat.widgets.controls import Button, Slider
from betahat.widgets.explorer import Explorer

RUNS, MOST_K, MOST_DF, END = 2000, 8, 40, 12
EDGES = np.linspace(0, END, 61)
GRID = np.linspace(0.02, END, 300)


def bars(heights: Floats, start: float) -> Floats:
    """The outline of the histogram to the right of `start`."""
    x = np.maximum(np.repeat(EDGES, 2), start)
    return np.column_stack([x, [0, *np.repeat(heights, 2), 0]])


class NullF(Explorer):
    topic = "lesson11.explorer"
    size = (7.6, 3.2)

    def __init__(self) -> None:
        self.rng = np.random.default_rng(11)
        self.X = self.rng.normal(size=(MOST_K + 1 + MOST_DF, MOST_K + 1))
        self.X[:, 0] = 1
        self.pressed("again")
        super().__init__(
            {
                "observed": Slider(0, END, 0.05, 2.0),
                "k": Slider(1, MOST_K, 1, 3),
                "df": Slider(3, MOST_DF, 1, 17),
                "again": Button(),
            }
        )

    def pressed(self, name: str) -> None:
        self.noise = self.rng.normal(size=(len(self.X), RUNS))
        self.simulated: dict[tuple[int, int], Floats] = {}

    def null_values(self, k: int, df: int) -> Floats:
        """The F of each column of noise, regressed on a constant and k predictors."""
        if (k, df) not in self.simulated:
            n = k + 1 + df
            centred = self.noise[:n] - self.noise[:n].mean(axis=0)
            Q = np.linalg.qr(self.X[:n, : k + 1])[0]
            SSR = (np.einsum("ij,ir->jr", Q, centred) ** 2).sum(axis=0)
            SSE = (centred**2).sum(axis=0) - SSR
            self.simulated[k, df] = anova.F(anova.MSR(SSR, k), anova.MSE(SSE, df))
        return self.simulated[k, df]

    def lay_out(self, figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(0, END), ylim=(0, 1.1))
        label(ax, "F", self.say("density"))
        self.all = Polygon([(0, 0)], color=SKY, lw=0, label=self.say("simulated"))
        self.tail = Polygon([(0, 0)], color=RED, alpha=0.7, lw=0, label=self.say("tail"))
        for patch in (self.all, self.tail):
            self.moving(ax.add_patch(patch))
        self.curve = self.moving(ax.plot([], [], color=BLUE, label=self.say("theory"))[0])
        self.observed = self.moving(ax.plot([], [], color=RED, label=self.say("observed"))[0])
        self.limit = self.moving(ax.plot([], [], "--", color=GREY, label=self.say("critical"))[0])
        legend(ax, loc="upper right")

    def draw(self) -> Iterator[Block]:
        F, k, df = self.state["observed"], self.state["k"], self.state["df"]
        values, critical = self.null_values(k, df), F_critical(k, df)
        heights = np.histogram(values, EDGES)[0] / (RUNS * EDGES[1])
        self.all.set_xy(bars(heights, 0))
        self.tail.set_xy(bars(heights, F))
        self.curve.set_data(GRID, F_density(GRID, k, df))
        self.observed.set_data([F, F], [0, 0.62])
        self.limit.set_data([critical, critical], [0, 0.62])
        count, mean = int((values >= F).sum()), float(values.mean())
        yield Paragraph(self.say("count", n=k + 1 + df, runs=RUNS, mean=mean, count=count))
        p = float(anova.p_value(F, k, df))
        yield Paragraph(self.say("share", share=count / RUNS, k=k, df=df, p=p))
        yield Paragraph(self.say("reject" if critical < F else "keep", critical=critical))


EXPLORER = NullF
