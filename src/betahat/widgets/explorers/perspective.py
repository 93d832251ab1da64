"""Three dimensions on ordinary axes, which redraw far faster than mplot3d's."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from betahat.engine.arithmetic import Floats


class View:
    """A parallel projection: turned about the third axis, then tilted towards the eye (degrees)."""

    def __init__(self, turn: float, tilt: float) -> None:
        cos, sin = np.cos(np.radians([turn, tilt])), np.sin(np.radians([turn, tilt]))
        across, up = [cos[0], -sin[0], 0], [sin[0] * sin[1], cos[0] * sin[1], cos[1]]
        self.screen = np.array([across, up]).T

    def __call__(self, points: ArrayLike) -> Floats:
        """Where the points appear. The last dimension shrinks from three to two."""
        return np.asarray(points, float) @ self.screen

    def strokes(self, paths: Iterable[ArrayLike]) -> Floats:
        """Paths of equal length as the data of one line, with gaps between them."""
        seen = self(np.array(list(paths)))
        return np.hstack([seen, np.full((len(seen), 1, 2), np.nan)]).reshape(-1, 2).T


def stage(ax: Axes, across: float, up: float) -> Axes:
    """Bare axes about the origin, with the same scale in both directions."""
    ax.set(xlim=(-across, across), ylim=(-up, up), aspect="equal")
    ax.set_axis_off()
    return ax
