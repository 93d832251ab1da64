"""Pick an entry of a matrix product, and see the row and the column that make it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from betahat.display.document import Block, Paragraph, equation, op
from betahat.display.look import BLUE, GREEN, GREY, ORANGE
from betahat.display.values import number
from betahat.widgets.controls import Button, Menu
from betahat.widgets.explorer import Explorer
from betahat.widgets.explorers.blackboard import highlight, wipe, write, write_matrix

A, B = np.array([[2, 1, 3], [0, 4, 1]]), np.array([[3, 2], [1, 2], [4, 5]])
FACTORS = {"A": A, "B": B, "Aᵀ": A.T, "I": np.eye(3, dtype=int)}
PRODUCTS = {
    "AB": ("A", "B"),
    "BA": ("B", "A"),
    "AA": ("A", "A"),
    "AI": ("A", "I"),
    "AtA": ("Aᵀ", "A"),
}
LEFTS = (0, 4.2, 8.4)


class Product(Explorer):
    topic = "lesson02.explorer"
    size = (7.0, 2.7)

    def __init__(self) -> None:
        self.i = self.j = 0
        super().__init__({"product": Menu(list(PRODUCTS)), "next": Button()})

    def lay_out(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        ax.set(xlim=(-0.8, 11.2), ylim=(3.3, -1.4))
        ax.set_axis_off()
        self.row, self.column = (self.moving(highlight(ax, colour)) for colour in (BLUE, ORANGE))
        self.entry = self.moving(highlight(ax, GREEN, lw=3))
        self.written = ""

    def factors(self) -> list[Any]:
        return [FACTORS[name] for name in PRODUCTS[self.state["product"]]]

    def handles(self) -> list[tuple[Axes, float, float]]:
        return [(self.ax, LEFTS[2] + self.j, self.i)]

    def dragged(self, index: int, x: float, y: float) -> None:
        self.i, self.j = max(0, round(y)), max(0, round(x - LEFTS[2]))

    def pressed(self, name: str) -> None:
        first, second = self.factors()
        columns = second.shape[1]
        self.i, self.j = divmod((self.i * columns + self.j + 1) % (len(first) * columns), columns)

    def write_product(self) -> None:
        first, second = self.factors()
        names = PRODUCTS[self.state["product"]]
        matrices = [first, second]
        wipe(self.ax)
        if first.shape[1] == len(second):
            matrices.append(first @ second)
        else:
            write(self.ax, LEFTS[2] + 0.5, 0.5, "?", size=22)
        for left, name, matrix in zip(LEFTS, (*names, "".join(names)), matrices, strict=False):
            middle = left + (matrix.shape[1] - 1) / 2
            write_matrix(self.ax, left, matrix)
            write(self.ax, middle, -1, name, size=15)
            write(self.ax, middle, len(matrix), "{} × {}".format(*matrix.shape), color=GREY)
        write(self.ax, (LEFTS[1] + second.shape[1] - 1 + LEFTS[2]) / 2, 0.5, "=", size=18)
        self.written = self.state["product"]
        self.redraw_background()

    def draw(self) -> Iterator[Block]:
        if self.written != self.state["product"]:
            self.write_product()
        first, second = self.factors()
        self.i, self.j = i, j = min(self.i, len(first) - 1), min(self.j, second.shape[1] - 1)
        across, down = first[i], second[:, j]
        self.row.set_bounds(-0.42, i - 0.42, len(across) - 0.16, 0.84)
        self.column.set_bounds(LEFTS[1] + j - 0.42, -0.42, 0.84, len(down) - 0.16)
        self.entry.set_bounds(LEFTS[2] + j - 0.42, i - 0.42, 0.84, 0.84)
        self.entry.set_visible(len(across) == len(down))
        if len(across) != len(down):
            yield Paragraph(self.say("misfit", across=len(across), down=len(down)), "note")
            return
        yield Paragraph(self.say("entry", i=i + 1, j=j + 1))
        pairs = " + ".join(f"{a} · {b}" for a, b in zip(across, down, strict=True))
        terms = " + ".join(map(str, across * down))
        yield equation(number(pairs), op("="), number(terms), op("="), number(str(across @ down)))


EXPLORER = Product
