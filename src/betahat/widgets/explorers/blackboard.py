"""Matrices written into a figure, entry by entry."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from betahat.display.look import settings


def write(ax: Axes, x: float, y: float, text: object, **style: Any) -> None:
    usual = {"ha": "center", "va": "center", "size": 13, "family": settings()["font.family"]}
    ax.text(x, y, str(text), parse_math=False, **(usual | style))


def write_matrix(
    ax: Axes, left: float, rows: Sequence[Sequence[object]], step: float = 1, size: int = 15
) -> None:
    """Entry (i, j), counted from 0, is centred on (left + j·step, i). The y axis points down."""
    for i, entries in enumerate(rows):
        for j, entry in enumerate(entries):
            write(ax, left + j * step, i, entry, size=size)
    heights = [-0.5, -0.5, len(rows) - 0.5, len(rows) - 0.5]
    for x, tip in ((left - step / 2, 0.12), (left + (len(rows[0]) - 0.5) * step, -0.12)):
        ax.plot([x + tip, x, x, x + tip], heights, color="black", lw=1.2)


def wipe(ax: Axes) -> None:
    for artist in (*ax.texts, *ax.lines):
        artist.remove()


def highlight(ax: Axes, colour: str, **style: Any) -> Rectangle:
    patch = Rectangle((0, 0), 0, 0, fc=to_rgba(colour, 0.2), ec=colour, **style)
    ax.add_patch(patch)
    return patch
