"""The base of all explorers: a picture that is drawn once, and a few parts that are redrawn."""

import base64
import io
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeVar

import matplotlib
import numpy as np
import traitlets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from betahat.display import as_html, look
from betahat.display.document import Block, Paragraph
from betahat.errors import BetahatError, one_of
from betahat.language import current, decimal, has_message, say, sentences, speaking
from betahat.widgets.base import Widget, script
from betahat.widgets.controls import Button, Control, Menu, Slider, Switch

A = TypeVar("A", bound=Artist)
DPI = 96


class Explorer(Widget):
    """A subclass declares its `controls`, lays its figure out, and draws the current `state`.

    Its words are the messages under `topic`. It has no state but `state` and its own attributes.
    """

    _esm = script("explorer")
    panel = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    topic: ClassVar[str]
    size: ClassVar[tuple[float, float]] = (7.6, 3.5)

    def __init__(self, controls: Mapping[str, Control]) -> None:
        self.lang, self.controls = current(), controls
        self.state: dict[str, Any] = {
            name: control.start or control.options[0]
            if isinstance(control, Menu)
            else control.start
            for name, control in controls.items()
            if not isinstance(control, Button)
        }
        self.held: int | None = None
        self.figure = Figure(self.size, DPI, facecolor="white")
        self._canvas = FigureCanvasAgg(self.figure)
        self._moving: list[Artist] = []
        self._background: Any = None
        with matplotlib.rc_context(look.settings()):
            self.lay_out(self.figure)
            self.figure.tight_layout()
        caption = sentences(self.say("caption"), say("practice.keyboard") if self.handles() else "")
        self.panel = {
            "caption": caption,
            "controls": [self._described(*item) for item in controls.items()],
        }
        self._show()
        super().__init__()

    # What a subclass provides

    def lay_out(self, figure: Figure) -> None:
        """Make the axes and all artists. Pass those that will change through `moving`."""
        raise NotImplementedError

    def draw(self) -> Iterable[Block]:
        """Bring the moving artists up to date, and give the numbers to show under the picture."""
        raise NotImplementedError

    def handles(self) -> list[tuple[Axes, float, float]]:
        """The points that can be dragged."""
        return []

    def dragged(self, index: int, x: float, y: float) -> None:
        """Handle `index` is now at (x, y), within the limits of its axes."""

    def pressed(self, name: str) -> None:
        """The button of this name was pressed."""

    # What a subclass uses

    def say(self, key: str, /, **values: object) -> str:
        return say(f"{self.topic}.{key}", **values)

    def moving(self, artist: A) -> A:
        artist.set_animated(True)
        self._moving.append(artist)
        return artist

    def redraw_background(self) -> None:
        """Call after changing limits or labels. It is slow, so not for every move."""
        self._background = None

    # Driving it from code

    def move(self, **values: Any) -> None:
        """Set controls by name."""
        for name, value in values.items():
            control = self.controls[one_of(name, self.state, "control")]
            if isinstance(control, Slider):
                whole = all(isinstance(number, int) for number in vars(control).values())
                value = min(
                    control.high, max(control.low, round(value) if whole else round(value, 10))
                )
            self.state[name] = (
                one_of(value, control.options, name) if isinstance(control, Menu) else value
            )
        self._show()

    def press(self, name: str) -> None:
        self.pressed(name)
        self._show()

    def drag(self, index: int, x: float, y: float) -> None:
        ax, self.held = self.handles()[index][0], index
        low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T
        self.dragged(index, *np.clip([x, y], low, high).tolist())
        self._show()

    def act(self, action: str, **details: Any) -> None:
        name, value = details["name"], details.get("value")
        if action == "set":
            control = self.controls[name]
            self.move(
                **{name: control.options[int(value or 0)] if isinstance(control, Menu) else value}
            )
        elif action == "drag":
            to_data = self.figure.transFigure + self.handles()[name][0].transData.inverted()
            self.drag(name, *to_data.transform(details["value"]))
        elif action == "grab":
            self.held = name
            self._show()
        elif value:
            self._nudge(name, np.array(value))
        else:
            self.press(name)

    def _nudge(self, index: int, direction: Any) -> None:
        """The least move by an arrow key that takes, since a handle may snap to a grid."""
        ax, *before = self.handles()[index]
        spans = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
        for share in (0.02, 0.05, 0.1, 0.2):
            self.drag(index, *(before + direction * spans * share))
            if list(self.handles()[index][1:]) != before:
                return

    def _described(self, name: str, control: Control) -> dict[str, Any]:
        label = isinstance(control, Switch) and control.label
        described = {**vars(control), "name": name, "kind": type(control).__name__.lower()}
        if isinstance(control, Menu):
            worded = (has_message(f"{self.topic}.options.{option}") for option in control.options)
            described["options"] = [
                self.say(f"options.{o}") if ours else o
                for o, ours in zip(control.options, worded, strict=True)
            ]
        return described | {"label": label or self.say(f"controls.{name}")}

    def _show(self) -> None:
        with speaking(self.lang):
            try:
                self.readout = list(self.draw())
            except BetahatError as error:  # a degenerate corner teaches something too
                self.readout = [Paragraph(str(error), "note")]
            self._paint()
            values = {name: self._shown(name) for name in self.state}
        places = [
            self.figure.transFigure.inverted().transform(ax.transData.transform(at)).tolist()
            for ax, *at in self.handles()
        ]
        self.frame = {
            "picture": "data:image/jpeg;base64," + self._encoded("JPEG", quality=92, subsampling=0),
            "readout": as_html.render(self.readout),
            "values": values,
            "handles": places,
            "number": self.frame.get("number", 0) + 1,
        }

    def _shown(self, name: str) -> tuple[Any, str]:
        control, value = self.controls[name], self.state[name]
        if isinstance(control, Menu):
            return list(control.options).index(value), ""
        return (
            (bool(value), "") if isinstance(control, Switch) else (float(value), decimal(value, 6))
        )

    def _paint(self) -> None:
        if self._background is None:
            with matplotlib.rc_context(look.settings()):
                self._canvas.draw()
            self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        if self.held is not None and self.held < len(handles := self.handles()):
            ax, x, y = handles[self.held]
            ring = Line2D(
                [x],
                [y],
                marker="o",
                ms=15,
                mfc="none",
                mec=look.GREY,
                transform=ax.transData,
                figure=self.figure,
            )
            self.figure.draw_artist(ring)

    def _encoded(self, kind: str, **options: Any) -> str:
        size, pixels = self._canvas.get_width_height(), self._canvas.buffer_rgba()
        picture, file = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1), io.BytesIO()
        (picture if kind == "JPEG" else picture.convert("RGB")).save(file, kind, **options)
        return base64.b64encode(file.getvalue()).decode()

    def static(self) -> dict[str, Any]:
        return {"text/plain": self.say("caption"), "image/png": self._encoded("PNG")}
