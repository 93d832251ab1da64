"""The values of a graph, cut down to the rows and columns that are shown, with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from betahat.display import values
from betahat.display.document import ACROSS, DIAGONAL, DOWN, Grid, Math
from betahat.display.notation import DATA_LIKE, notation
from betahat.engine.graph import DEFINITIONS, Graph, Rule
from betahat.language import say
from betahat.language.numerals import lowered
from betahat.model import PER_ROW_INFLUENCE, Model

LONGEST_LABEL = 28


def shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 9]}…{label[-8:]}"


def on_show(size: int, most: int, also: Sequence[int] = ()) -> list[int]:
    """All positions if they are few; otherwise the first ones, the last, and any asked for."""
    return (
        list(range(size)) if size <= most else sorted({*range(min(4, most - 2)), size - 1, *also})
    )


@dataclass(frozen=True)
class Axis:
    """`held` are the positions, out of `size`, that the arrays hold, and `labels` their names."""

    size: int
    held: Sequence[int]
    labels: Sequence[str]

    def shown(self, most: int) -> list[int | None]:
        """Indices into the arrays, with None where some are passed over."""
        indices: list[int | None] = []
        kept = on_show(len(self.held), most)
        for before, i in zip([None, *kept], kept, strict=False):
            indices += [i] if before is None or self.held[i] == self.held[before] + 1 else [None, i]
        return indices


def whole_axis(labels: Sequence[str]) -> Axis:
    return Axis(len(labels), range(len(labels)), labels)


class Working:
    def __init__(self, model: Model, graph: Graph | None = None, rows: Sequence[int] = ()) -> None:
        self.model, n = model, model.system.n
        held = on_show(n, 10, rows)
        self.graph = graph or model.best
        if len(held) < n or not self._is_exact_graph():
            self.graph = self._excerpt(self.graph, held)
        self.axes = {
            "n": Axis(n, held, [model.design.frame.row_label(i) for i in held]),
            "p": whole_axis(model.labels),
            "k": whole_axis([model.labels[j] for j in model.slopes]),
            "q": whole_axis([""] * len(self.graph.given.get("d", ()))),
            "2": whole_axis([say("tables.lower"), say("tables.upper")]),
        }
        if "residual_changes" in self.graph.given:
            self.axes["m"] = Axis(n - 1, range(n - 1), [])

    def _is_exact_graph(self) -> bool:
        return "Q" not in self.graph.replacements

    def _excerpt(self, graph: Graph, held: list[int]) -> Graph:
        """Only these rows are ever formed, so the working is as quick for any n."""
        model = self.model

        def whole(name: str, rows: Any = ()) -> Rule:
            return lambda: np.asarray(graph[name] if name == "meat" else model.value(name))[rows]

        rules = {name: whole(name) for name in ("PRESS", "loo_error")}
        if not self._is_exact_graph():
            rules |= {name: whole(name) for name in ("XtX", "Xty", "yty", "meat")}
            rules |= {name: whole(name, held) for name in PER_ROW_INFLUENCE if name != "PRESS"}
        cut = {name: v[held] for name, v in graph.given.items() if notation(name).axes[:1] == "n"}
        return graph.where(rules, system=model.system.rows(held), **cut)

    def __getitem__(self, name: str) -> Any:
        value = self.graph[name]
        if self.model.system.exact or name in ("level", "hypothesis") or isinstance(value, int):
            return value
        return np.asarray(value, float) if np.ndim(value) else float(value)

    def definition(self, name: str) -> Rule:
        """The textbook's form of a step, whichever route computed its value."""
        return self.model.textbook.get(name) or DEFINITIONS[name]

    def index_mark(self, axis: str, i: int, in_matrix: bool) -> str:
        """The subscript of an entry. Coefficients count from β₀; all else from 1."""
        position = self.axes[axis].held[i]
        position = self.model.slopes[position] if axis == "k" else position
        from_zero = axis in "pk" and not in_matrix and self.model.system.constant == 0
        return lowered(position if from_zero else position + 1)

    def entries(self, value: Any, axes: str, most: int = 10) -> list[Any]:
        """The entries of a value that are on show."""
        indices = [[i for i in self.axes[axis].shown(most) if i is not None] for axis in axes]
        return list(np.asarray(value, object)[np.ix_(*indices)].flat) if axes else [value]

    def written(
        self, value: Any, axes: str, write: values.Writer, most: int = 10, labelled: bool = False
    ) -> Math:
        if not axes:
            return write(value)
        down = self.axes[axes[0]].shown(most)
        across: list[int | None] = self.axes[axes[1]].shown(most) if axes[1:] else [0]
        matrix = np.reshape(value, (len(value), -1))

        def entry(i: int | None, j: int | None) -> Math:
            if i is None or j is None:
                return DIAGONAL if i == j else DOWN if i is None else ACROSS
            return write(matrix[i, j])

        def labels(axis: str, shown: list[int | None]) -> list[str]:
            names = self.axes[axis].labels if labelled and axis else []
            return ["" if i is None else shortened(names[i]) for i in shown] if any(names) else []

        cells = [[entry(i, j) for j in across] for i in down]
        return Grid(cells, labels(axes[0], down), labels(axes[1:], across))

    def operand(self, name: str, value: Any, axes: str) -> tuple[Math, bool]:
        """A value as it is put into a formula, and whether it is written exactly."""
        digits = 4 if len(axes) == 2 else values.DIGITS
        write, exact = values.shortest(self.entries(value, axes, 6), name in DATA_LIKE, digits)
        return self.written(value, axes, write, most=6), exact


class MatrixWorking(Working):
    """Steps on plain matrices, which belong to no fit."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        shapes = (
            zip(notation(name).axes, np.shape(v), strict=True) for name, v in graph.given.items()
        )
        self.axes = {axis: whole_axis([""] * size) for shape in shapes for axis, size in shape}

    def __getitem__(self, name: str) -> Any:
        return self.graph[name]

    def definition(self, name: str) -> Rule:
        return DEFINITIONS[name]

    def index_mark(self, axis: str, i: int, in_matrix: bool) -> str:
        return lowered(i + 1)
