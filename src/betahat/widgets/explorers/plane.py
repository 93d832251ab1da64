"""Turn a fitted plane, and slice it at a fixed value of the second predictor."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, SKY, label
from betahat.engine.arithmetic import Floats
from betahat.fitting import from_arrays
from betahat.language import decimal
from betahat.widgets.controls import Slider
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit, padded
from betahat.widgets.explorers.perspective import View, stage

FLOOR = np.array([(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, -1)])
MOST_POINTS = 400


def slider_over(values: Floats) -> Slider:
    """From the least value to the greatest, in round steps."""
    step = float(10 ** np.floor(np.log10(np.ptp(values) / 10)))
    low, high = int(np.floor(values.min() / step)), int(np.ceil(values.max() / step))
    return Slider(low * step, high * step, step, (3 * low + high) // 4 * step)


class Plane(Explorer):
    topic = "lesson06.explorer"
    size = (7.6, 3.4)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.fit = fit = chosen_fit(formula, data, ("y ~ x1 + x2", "ten_points"), slopes=2)
        self.names = [*fit.columns[1:], fit.model.response_name]
        self.alone = from_arrays(fit.X[:, 1], fit.y).beta
        every = np.column_stack([fit.X[:, 1:], fit.y])
        self.points = every[:: -(-fit.n // MOST_POINTS)]
        self.ends, depth = np.array(padded(every[:, 0], 0.1)), padded(every[:, 1], 0.1)
        self.corners = self.on_plane(self.ends[[0, 1, 1, 0]], np.repeat(depth, 2))
        self.box = np.quantile(np.vstack([every, self.corners]), [0, 1], axis=0)
        turning = {"turn": Slider(-180, 180, 5, 55), "tilt": Slider(0, 40, 1, 28)}
        super().__init__({"slice": slider_over(every[:, 1]), **turning})

    def on_plane(self, x1: Floats, x2: Floats) -> Floats:
        constant, slope1, slope2 = self.fit.beta
        return np.column_stack([x1, x2, constant + slope1 * x1 + slope2 * x2])

    def boxed(self, points: Floats) -> Floats:
        """Rescaled so that the scene fills the cube from −1 to 1."""
        sides = np.ptp(self.box, axis=0)
        return np.asarray(2 * (points - self.box[0]) / np.where(sides, sides, 1) - 1)

    def lay_out(self, figure: Figure) -> None:
        space, flat = figure.subplots(1, 2)
        stage(space, 1.8, 1.65)
        size = 6 if len(self.points) < 50 else 2.5
        self.floor = self.moving(space.plot([], [], color=GREY, lw=0.8)[0])
        self.sheet = self.moving(Polygon(np.zeros((4, 2)), color=SKY, alpha=0.3))
        space.add_patch(self.sheet)
        self.stems = self.moving(space.plot([], [], color=GREY, lw=size / 8)[0])
        self.cloud = self.moving(space.plot([], [], "o", color=BLUE, ms=size)[0])
        self.cut = self.moving(space.plot([], [], color=RED, lw=2.5)[0])
        self.tags = [
            self.moving(space.text(0, 0, name, ha="center", size="small", parse_math=False))
            for name in self.names
        ]
        flat.set(xlim=self.ends, ylim=padded(self.box[:, 2], 0.05))
        label(flat, self.names[0], self.names[2])
        flat.plot(*self.points[:, ::2].T, "o", color=BLUE, ms=size, alpha=0.3)
        flat.plot(self.ends, self.alone[0] + self.alone[1] * self.ends, ":", color=GREY)
        self.near = self.moving(flat.plot([], [], "s", color=RED, ms=size + 1)[0])
        self.line = self.moving(flat.plot([], [], color=RED, lw=2.5)[0])

    def draw_frame(self, view: View) -> None:
        """The floor, named along its nearer edges, and an upright axis at its leftmost corner."""
        foot = FLOOR[view(FLOOR)[:, 0].argmin()]
        top = foot * (1, 1, -1)
        self.floor.set_data(view.strokes([*pairwise(FLOOR), (foot, top)]))
        across, along, _ = -1.5 * np.where(view.screen[:, 1] < 0, -1, 1)
        places = view([(0, along, -1.1), (across, 0, -1.1), top * (1, 1, 1.1)])
        for tag, place in zip(self.tags, places, strict=True):
            tag.set_position(place)

    def draw(self) -> Iterator[Block]:
        view, held = View(self.state["turn"], self.state["tilt"]), self.state["slice"]
        cut, points = self.on_plane(self.ends, np.full(2, held)), self.boxed(self.points)
        feet = self.boxed(self.on_plane(*self.points[:, :2].T))
        self.draw_frame(view)
        self.sheet.set_xy(view(self.boxed(self.corners)))
        if len(points) < 50:
            self.stems.set_data(view.strokes(np.stack([points, feet], axis=1)))
        self.cloud.set_data(view(points).T)
        self.cut.set_data(view(self.boxed(cut)).T)
        near = np.abs(self.points[:, 1] - held) <= 0.06 * np.ptp(self.box[:, 1])
        self.near.set_data(self.points[near, ::2].T)
        self.line.set_data(cut[:, ::2].T)
        constant, slope1, slope2 = self.fit.beta
        lines = {"sliced": np.array([constant + slope2 * held, slope1]), "alone": self.alone}
        rows = [
            [self.say(name, second=self.names[1], value=held), *map(decimal, line)]
            for name, line in lines.items()
        ]
        yield Table(["", self.say("intercept"), self.say("slope")], rows)
        yield Paragraph(self.say("plane", constant=constant, first=slope1, second=slope2))


EXPLORER = Plane
