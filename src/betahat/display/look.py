"""The one style of all plots: Okabe and Ito's colour-blind-safe palette, and a font for our scripts."""

from functools import cache
from pathlib import Path
from typing import Any

from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.ticker import ScalarFormatter

from betahat.language import decimal_mark

BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#777777",
)  # fmt: skip


@cache
def settings() -> Any:
    font_manager.fontManager.addfont(Path(__file__).parent / "fonts" / "BetahatSans.otf")
    return {
        # Ours comes first: matplotlib tries no second font in a label that holds maths.
        "font.family": ["Betahat Sans", "DejaVu Sans"],
        "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY]),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": "medium",
        "figure.facecolor": "white",
        "figure.figsize": (6.0, 3.6),
        "figure.dpi": 96,
        "legend.frameon": False,
    }


class LocalNumbers(ScalarFormatter):
    """Tick labels with the decimal mark of the language in which the plot was made."""

    def __init__(self) -> None:
        super().__init__()
        self.mark = decimal_mark()

    def __call__(self, x: float, pos: int | None = None) -> str:
        return str(super().__call__(x, pos)).replace(".", self.mark)

    def get_offset(self) -> str:
        return str(super().get_offset()).replace(".", self.mark)


def label(ax: Axes, x: str = "", y: str = "", title: str = "") -> Axes:
    """Label the axes. The texts stay text, even with dollar signs in them."""
    text: dict[str, Any] = {"parse_math": False, "family": settings()["font.family"]}
    ax.set_xlabel(x, **text)
    ax.set_ylabel(y, **text)
    ax.set_title(title, **text)
    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(axis.get_major_formatter(), ScalarFormatter):
            axis.set_major_formatter(LocalNumbers())
    return ax


def legend(ax: Axes, **placement: Any) -> None:
    for text in ax.legend(fontsize="small", **placement).get_texts():
        text.set_parse_math(False)
