"""What an explanation is made of, before it becomes text, Markdown, LaTeX or HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from betahat.language import sentences


@dataclass(frozen=True)
class Atom:
    """A symbol is written in Unicode (XᵀX, β̂₁); an underscore starts a subscript word (df_E)."""

    text: str
    kind: Literal["symbol", "number", "operator", "text"] = "symbol"


@dataclass(frozen=True)
class Row:
    items: Sequence["Math"]


@dataclass(frozen=True)
class Over:
    top: "Math"
    bottom: "Math"


@dataclass(frozen=True)
class Power:
    base: "Math"
    exponent: str


@dataclass(frozen=True)
class Fence:
    inner: "Math"
    kind: Literal["round", "bars", "root"] = "round"


@dataclass(frozen=True)
class Grid:
    """A matrix. `rule` is the number of columns that stand to the right of a dividing line."""

    cells: Sequence[Sequence["Math"]]
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    rule: int = 0
    bars: bool = False

    def narrower(self) -> "Grid":
        """The same with one column fewer on show, taken from before the last."""
        elided = self.cells[0][-2] in (ACROSS, DIAGONAL)
        cells = [
            [*row[: -2 - elided], DIAGONAL if row[0] == DOWN else ACROSS, row[-1]]
            for row in self.cells
        ]
        labels = self.column_labels and [
            *self.column_labels[: -2 - elided],
            "",
            self.column_labels[-1],
        ]
        return replace(self, cells=cells, column_labels=labels, rule=min(self.rule, 1))


Math = Atom | Row | Over | Power | Fence | Grid

ACROSS, DOWN, DIAGONAL = Atom("⋯", "number"), Atom("⋮", "number"), Atom("⋱", "number")
RELATIONS = ("=", "≈", "→", "⇒")


def op(text: str) -> Atom:
    return Atom(text, "operator")


def row(*items: Math) -> Row:
    """Side by side, with inner rows opened up so that a line can break between any two items."""
    return Row(
        [part for item in items for part in (item.items if isinstance(item, Row) else [item])]
    )


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "aside", "note"] = "plain"

    def __post_init__(self) -> None:
        """Callers join sentences with a space, which must not follow a full-width stop."""
        object.__setattr__(self, "text", sentences(self.text))


@dataclass(frozen=True)
class Equation:
    math: Row


@dataclass(frozen=True)
class Table:
    """The first `words` columns hold words, and the rest numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1

    @property
    def is_prose(self) -> bool:
        """Whether it holds sentences, which must wrap."""
        return any(len(text) > 60 for cells in self.rows for text in cells)


@dataclass(frozen=True)
class Code:
    text: str


Block = Heading | Paragraph | Equation | Table | Code


def equation(*items: Math) -> Equation:
    return Equation(row(*items))
