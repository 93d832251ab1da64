"""The controls of an explorer. Each is labelled by the message `<explorer>.controls.<name>`."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Slider:
    """Its value is an int if all four numbers are."""

    low: float
    high: float
    step: float
    start: float


@dataclass(frozen=True)
class Menu:
    """Its value is one of the `options`, worded by `<explorer>.options.<option>` if that exists."""

    options: Sequence[str]
    start: str | None = None


@dataclass(frozen=True)
class Switch:
    """`label` is for a switch that is named after a column of the data."""

    start: bool = False
    label: str | None = None


@dataclass(frozen=True)
class Button:
    """Pressing it calls the explorer's `pressed`."""


Control = Slider | Menu | Switch | Button
