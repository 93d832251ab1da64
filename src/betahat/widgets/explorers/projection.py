"""Three observations twice over: as a scatter plot, and as one vector above the column space."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from betahat.display.document import Atom, Block, Paragraph, equation, op
from betahat.display.look import BLUE, GREEN, GREY, PURPLE, RED, SKY, label
from betahat.display.values import plain_matrix
from betahat.fitting import regress
from betahat.widgets.controls import Button, Slider
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.perspective import View, stage

X_VALUES, START, HIGHEST = np.array([1, 2, 3]), (7.0, 0.0, 5.0), 7
# An orthonormal basis whose first two columns span the column space, which thus lies level.
LEVEL = np.array([[1, 1, 1], [-1, 0, 1], [1, -2, 1]]).T / np.sqrt([3, 2, 6])
CENTRE = np.array([5.5, 0, 0])
SHEET = [(-6.5, -5, 0), (7, -5, 0), (7, 5, 0), (-6.5, 5, 0)]
NAMES = {"1": "black", "x": "black", "y": BLUE, "ŷ": RED, "e": GREEN}


class Projection(Explorer):
    topic = "lesson07.explorer"
    size = (7.6, 3.5)

    def __init__(self) -> None:
        self.pressed("reset")
        sliders = {
            "lift": Slider(-2, 2, 0.25, 0),
            "lean": Slider(-2, 2, 0.25, 0),
            "turn": Slider(-90, 90, 1, -10),
            "tilt": Slider(0, 90, 1, 35),
        }
        super().__init__({**sliders, "reset": Button()})

    def lay_out(self, figure: Figure) -> None:
        self.ax, space = figure.subplots(1, 2, width_ratios=[2, 3])
        self.ax.set(xlim=(0.5, 3.5), ylim=(-1.5, HIGHEST + 1.5), xticks=X_VALUES)
        label(self.ax, "x", "y")
        stage(space, 8.4, 6.4)
        self.sheet = self.moving(Polygon(np.zeros((4, 2)), color=SKY, alpha=0.25))
        space.add_patch(self.sheet)
        parts = {
            "trial_line": (self.ax, "--", PURPLE, 1.5),
            "line": (self.ax, "-", RED, 2),
            "gaps": (self.ax, "-", GREEN, 2),
            "points": (self.ax, "o", BLUE, 2),
            "columns": (space, ".-", "black", 1),
            "trial": (space, ".--", PURPLE, 1.5),
            "corner": (space, "-", GREY, 1),
            "e": (space, "-", GREEN, 2.5),
            "fitted": (space, "o-", RED, 2),
            "y": (space, "o-", BLUE, 2),
        }
        self.parts = {
            name: self.moving(ax.plot([], [], style, color=colour, lw=width)[0])
            for name, (ax, style, colour, width) in parts.items()
        }
        self.tags = [self.moving(space.text(0, 0, n, color=c)) for n, c in NAMES.items()]

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, x, y) for x, y in zip(X_VALUES, self.y, strict=True)]

    def dragged(self, index: int, x: float, y: float) -> None:
        self.y[index] = min(HIGHEST, max(0, round(2 * y) / 2))

    def pressed(self, name: str) -> None:
        self.y = np.array(START)

    def draw(self) -> Iterator[Block]:
        fit = regress("y ~ x", {"x": X_VALUES, "y": self.y})
        trial = fit.fitted + self.state["lift"] + self.state["lean"] * (X_VALUES - 2)
        view = View(self.state["turn"], self.state["tilt"])
        vectors = np.array([np.zeros(3), *fit.X.T, self.y, fit.fitted, trial]) @ LEVEL - CENTRE
        origin, ones, x, y, fitted, other = view(vectors)
        up, back = (
            0.7 * view(side) / (np.linalg.norm(side) or 1)
            for side in (vectors[3] - vectors[4], vectors[0] - vectors[4])
        )
        paths: dict[str, ArrayLike] = {
            "trial_line": np.column_stack([X_VALUES, trial]),
            "line": np.column_stack([X_VALUES, fit.fitted]),
            "gaps": np.column_stack(
                [X_VALUES.repeat(3), np.ravel([self.y, fit.fitted, [np.nan] * 3], "F")]
            ),
            "points": np.column_stack([X_VALUES, self.y]),
            "columns": [ones, origin, x],
            "trial": [y, other, fitted],
            "corner": [fitted + up, fitted + up + back, fitted + back],
            "e": [fitted, y],
            "fitted": [origin, fitted],
            "y": [origin, y],
        }
        for name, path in paths.items():
            self.parts[name].set_data(np.transpose(path))
        self.sheet.set_xy(view(SHEET))
        for tag, place in zip(self.tags, (ones, x, y, fitted, (y + fitted) / 2), strict=True):
            tag.set_position(place + np.array([0.4, -0.15]))
        steps = fit.model.best
        observed, on_line, e = (plain_matrix(steps[name]) for name in ("y", "fitted", "residuals"))
        yield equation(
            Atom("y"),
            op("="),
            Atom("ŷ"),
            op("+"),
            Atom("e"),
            op("⇒"),
            observed,
            op("="),
            on_line,
            op("+"),
            e,
        )
        sums = steps["X"].T @ steps["residuals"]
        yield Paragraph(self.say("sums", ones=int(sums[0]), x=int(sums[1])))
        yield Paragraph(self.say("distances", best=fit.SSE, trial=np.sum((self.y - trial) ** 2)))


EXPLORER = Projection
