"""Set residuals one by one, until the normal equations force the rest."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, label
from betahat.display.values import cell
from betahat.engine.arithmetic import inverse
from betahat.language.numerals import listed
from betahat.textbook import anova
from betahat.widgets.controls import Button, Slider
from betahat.widgets.explorer import Explorer

N, EDGE = 5, 8
XS = np.arange(1, N + 1)
POWERS = np.array([[Fraction(int(x)) ** j for j in range(N)] for x in XS])
CONDITIONS = ("Σe = 0", "Σxe = 0", "Σx²e = 0", "Σx³e = 0", "Σx⁴e = 0")


def completed(chosen: dict[int, int], p: int) -> Any:
    """All residuals, from n − p of them and Xᵀe = 0. Any p rows of powers have an inverse."""
    X, e = POWERS[:, :p], np.array([Fraction(chosen.get(i, 0)) for i in range(N)])
    rest = [i for i in range(N) if i not in chosen]
    e[rest] = -inverse(X[rest].T) @ (X.T @ e)
    return e


class Freedom(Explorer):
    topic = "lesson09.explorer"
    size = (7.6, 3.2)

    def __init__(self) -> None:
        self.chosen = {0: 2}
        self.heights = np.zeros(N)
        super().__init__({"p": Slider(1, N, 1, 2), "reset": Button()})

    @property
    def df(self) -> int:
        return int(anova.df_error(N, self.state["p"]))

    def lay_out(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        ax.set(xlim=(0.5, N + 0.5), ylim=(-EDGE - 1, EDGE + 1), xticks=XS)
        ax.set_yticks(range(-EDGE, EDGE + 1, 4))
        label(ax, "x", self.say("residual"))
        ax.axhline(0, color=GREY, lw=1)
        self.stems = self.moving(ax.plot([], [], color=GREY)[0])
        styles = {
            "open": ("o", GREY, "white"),
            "chosen": ("o", BLUE, BLUE),
            "forced": ("s", RED, RED),
            "above": ("^", RED, RED),
            "below": ("v", RED, RED),
        }
        self.marks = {
            kind: self.moving(ax.plot([], [], marker, mec=edge, mfc=face, ms=10)[0])
            for kind, (marker, edge, face) in styles.items()
        }

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, float(x), float(e)) for x, e in zip(XS, self.heights, strict=True)]

    def dragged(self, index: int, x: float, y: float) -> None:
        if index in self.chosen or len(self.chosen) < self.df:
            self.chosen[index] = max(-EDGE, min(EDGE, round(y)))

    def pressed(self, name: str) -> None:
        self.chosen = {}

    def draw(self) -> Iterator[Block]:
        p = self.state["p"]
        self.chosen = dict(list(self.chosen.items())[: self.df])
        done = len(self.chosen) == self.df
        e = completed(self.chosen, p) if done else [self.chosen.get(i, 0) for i in range(N)]
        kinds = ["chosen" if i in self.chosen else "forced" if done else "open" for i in range(N)]

        values = np.array(e, float)
        self.heights = values.clip(-EDGE, EDGE)
        shapes = np.select([values > EDGE, values < -EDGE], ["above", "below"], kinds)
        for kind, marks in self.marks.items():
            marks.set_data(XS[shapes == kind], self.heights[shapes == kind])
        self.stems.set_data(XS.repeat(3), np.outer(self.heights, [0, 1, np.nan]).ravel())

        shown = ["?" if kind == "open" else cell(v) for v, kind in zip(e, kinds, strict=True)]
        rows = [[self.say("residual"), *shown], [self.say("status"), *map(self.say, kinds)]]
        yield Table(["x", *map(str, XS)], rows)
        yield Paragraph(self.say("conditions", conditions=listed(CONDITIONS[:p])))
        if done:
            yield Paragraph(self.say("done", n=N, p=p, df=self.df))
        else:
            yield Paragraph(self.say("more", count=len(self.chosen)))


EXPLORER = Freedom
