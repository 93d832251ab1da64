"""Follow one row from the table into y = Xβ + ε, and switch the columns of X on and off."""

from collections.abc import Iterator
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from betahat.data.shipped import load
from betahat.display.document import Atom, Block, Paragraph, equation, op
from betahat.display.look import BLUE, GREEN, GREY, RED
from betahat.display.values import cell, number, shortened
from betahat.errors import BetahatError
from betahat.language.numerals import lowered
from betahat.widgets.controls import Switch
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.blackboard import highlight, wipe, write, write_matrix
from betahat.widgets.explorers.data import chosen_fit

USUAL = ("body_mass_g ~ flipper_length_mm + species", "penguins")
BIRDS = [0, 1, 276, 277, 152, 153]
COLUMNS = ("ones", "flipper", "chinstrap", "gentoo")
TABLE_AT = {2: (1.6, 3.8), 3: (1.1, 2.8, 4.2), 4: (0.7, 1.95, 3.2, 4.45)}
MOST_LETTERS = 16
Y_AT, X_AT, STEP = 6.1, 7.9, 1.05


def coefficients(on: list[int]) -> list[str]:
    """Numbered without gaps; β₀ is kept for the constant."""
    return [f"β{lowered(place + (0 not in on))}" for place in range(len(on))]


class Design(Explorer):
    topic = "lesson03.explorer"
    size = (8.0, 3.4)

    def __init__(self, formula: str | None = None, data: Any = None) -> None:
        birds = load("penguins").iloc[BIRDS] if formula is None and data is None else None
        fit = chosen_fit(formula, data if birds is None else birds, USUAL)
        if not 1 < fit.p <= len(COLUMNS):
            raise BetahatError("explorer_model", example=USUAL[0])
        self.X = [[cell(value) for value in row] for row in fit.X[: len(BIRDS)]]
        self.y = [cell(value) for value in fit.y[: len(BIRDS)]]
        self.n, self.i = fit.n, 0
        self.names = [*fit.columns[1:], fit.model.response_name]
        self.species = [] if birds is None else list(birds["species"])
        if self.species:
            switches = {name: Switch(name in COLUMNS[:2]) for name in COLUMNS}
        else:
            own = {f"x{j}": Switch(True, fit.columns[j]) for j in range(1, fit.p)}
            switches = {"ones": Switch(True), **own}
        super().__init__(switches)

    def lay_out(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        ax.set(xlim=(-0.6, 15), ylim=(7.3, -2))
        ax.set_axis_off()
        self.band = self.moving(highlight(ax, GREEN))
        self.error = self.moving(highlight(ax, GREEN))
        self.grip = Line2D([], [], marker="D", color=GREEN, transform=ax.transData, figure=figure)
        self.moving(self.grip)
        self.written: list[int] | None = None

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, -0.2, self.i)]

    def dragged(self, index: int, x: float, y: float) -> None:
        self.i = min(max(0, round(y)), len(self.y) - 1)

    def write_table(self) -> None:
        columns = [*map(list, zip(*self.X, strict=True)), self.y][1:]
        names = [shortened(name, MOST_LETTERS) for name in self.names]
        if self.species:
            names = [self.say(f"table.{name}") for name in ("species", "flipper", "mass")]
            columns = [self.species, columns[0], self.y]
        for j, (x, values) in enumerate(zip(TABLE_AT[len(names)], columns, strict=True)):
            height = -1.2 if self.species else -1.5 + 0.55 * (j % 2)  # room for long names
            write(self.ax, x, height, names[j], size=10, color=GREY)
            for i, value in enumerate(values):
                write(self.ax, x, i, value, size=11)

    def write_model(self, on: list[int]) -> None:
        n, p = ("n", self.n, BLUE), ("p", len(on), RED)
        one, beta_at = ("1", 1, GREY), X_AT + len(on) * STEP + 0.45
        parts = [
            ("y", Y_AT, [[value] for value in self.y], n, one),
            ("X", X_AT, [[row[j] for j in on] for row in self.X], n, p),
            ("β", beta_at, [[name] for name in coefficients(on)], p, one),
            ("ε", beta_at + 1.8, [[f"ε{lowered(i + 1)}"] for i in range(len(self.y))], n, one),
        ]
        for name, left, rows, *shape in parts:
            if not rows or not rows[0]:
                continue
            middle = left + (len(rows[0]) - 1) * STEP / 2
            write_matrix(self.ax, left, rows, STEP, size=11)
            write(self.ax, middle, -1.2, name)
            for line in (0, 1):
                write(self.ax, middle, 6.1 + 0.75 * line, "×", size=10, color=GREY)
                for side, ha, size in zip((-0.2, 0.2), ("right", "left"), shape, strict=True):
                    style = {"color": size[2], "ha": ha}
                    write(self.ax, middle + side, 6.1 + 0.75 * line, size[line], **style)
        write(self.ax, (Y_AT + X_AT) / 2, 2.5, "=")
        write(self.ax, beta_at + 0.9, 2.5, "+")

    def draw(self) -> Iterator[Block]:
        on, i = [j for j, name in enumerate(self.controls) if self.state[name]], self.i
        if on != self.written:
            wipe(self.ax)
            self.write_table()
            self.write_model(on)
            self.written = on
            self.redraw_background()
        edge = X_AT + (len(on) - 0.5) * STEP
        self.grip.set_data([-0.2], [i])
        self.band.set_bounds(-0.5, i - 0.42, edge + 0.5, 0.84)
        self.error.set_bounds(edge + 2.25, i - 0.42, STEP, 0.84)
        terms = [
            part
            for j, name in zip(on, coefficients(on), strict=True)
            for part in (number(self.X[i][j]), op("·"), Atom(name), op("+"))
        ]
        if self.species:
            yield Paragraph(self.say("bird", i=i + 1, species=self.species[i]))
        else:
            yield Paragraph(self.say("row", i=i + 1))
        yield equation(number(self.y[i]), op("="), *terms, Atom(f"ε{lowered(i + 1)}"))
        sizes = {"n": self.n, "p": len(on), "k": len(on) - (0 in on)}
        yield Paragraph(self.say("sizes" if 0 in on else "no_ones" if on else "empty", **sizes))
        if self.n > len(self.y):
            yield Paragraph(self.say("first_rows", shown=len(self.y), n=self.n), "note")


EXPLORER = Design
