"""Round the inverse of XᵀX, and see what is left of the coefficients."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, Table
from betahat.display.look import BLUE, GREY, RED, label
from betahat.engine.arithmetic import Floats
from betahat.language import decimal
from betahat.widgets.controls import Menu, Slider
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.data import chosen_fit, padded

ISLANDS = ("Species ~ Area + Elevation + Nearest + Scruz + Adjacent", "gala")
FORMATS = {"decimals": "f", "significant": "g"}
DIGITS, MOST_CORRECT = range(1, 15), 10


class Rounding(Explorer):
    topic = "lesson15.explorer"

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        self.fit = chosen_fit(formula, data, ISLANDS)
        self.correct = {way: [self.correct_digits(d, way) for d in DIGITS] for way in FORMATS}
        super().__init__(
            {"digits": Slider(DIGITS[0], DIGITS[-1], 1, 12), "counting": Menu(list(FORMATS))}
        )

    def inverse(self, digits: int, counting: str) -> Floats:
        style = f".{digits}{FORMATS[counting]}"
        return np.array([[float(format(v, style)) for v in row] for row in self.fit.XtX_inv])

    def correct_digits(self, digits: int, counting: str) -> float:
        beta = self.fit.beta
        errors = np.abs(self.inverse(digits, counting) @ self.fit.Xty - beta)
        worst = np.max(errors / np.where(beta == 0, 1, np.abs(beta)))
        return float(np.floor(-np.log10(np.clip(worst, 10.0**-MOST_CORRECT, 1))))

    def lay_out(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        self.limits = padded(np.append(self.fit.y, self.fit.fitted), 0.5)
        left.set(xlim=padded(self.fit.y), ylim=self.limits)
        left.plot(self.limits, self.limits, color=GREY, lw=1)
        left.plot(self.fit.y, self.fit.fitted, "o", mfc="none", color=BLUE, ms=8)
        label(left, self.say("observed"), self.say("fitted"))
        self.points = [
            self.moving(left.plot([], [], mark, color=RED, ms=4, clip_on=False)[0])
            for mark in "o^v"
        ]
        right.set(xlim=(0, 15), ylim=(-0.5, MOST_CORRECT + 0.5), xticks=DIGITS[1::2])
        label(right, self.say("controls.digits"), self.say("correct"))
        self.curve = self.moving(right.plot([], [], ".-", color=GREY)[0])
        self.here = self.moving(right.plot([], [], "o", color=RED, ms=9)[0])

    def draw(self) -> Iterator[Block]:
        fit, digits, counting = self.fit, self.state["digits"], self.state["counting"]
        inverse = self.inverse(digits, counting)
        beta = inverse @ fit.Xty
        fitted = fit.X @ beta
        shown = np.clip(fitted, *self.limits)
        for points, rows in zip(
            self.points, (fitted == shown, fitted > shown, fitted < shown), strict=True
        ):
            points.set_data(fit.y[rows], shown[rows])
        self.curve.set_data(DIGITS, self.correct[counting])
        self.here.set_data([digits], [self.correct[counting][DIGITS.index(digits)]])
        exact, rounded = [*fit.beta, fit.SSE], [*beta, np.sum((fit.y - fitted) ** 2)]
        yield Table(
            ["", *fit.columns, "SSE"],
            [
                [self.say("exact"), *map(decimal, exact)],
                [self.say("rounded"), *map(decimal, rounded)],
            ],
        )
        yield Paragraph(self.say("zeros", zeros=int(np.sum(inverse == 0)), entries=inverse.size))


EXPLORER = Rounding
