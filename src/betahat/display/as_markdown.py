"""Markdown with maths. Labels never go inside maths, where no escape works in every viewer."""

import re
import textwrap
from collections.abc import Sequence

from betahat.display import as_latex, as_text
from betahat.display.document import Block, Code, Equation, Grid, Heading, Paragraph, Row, Table

PAGE = 85


def escape(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|&~#$]|^[-+=]|(?<=^\d)[.)]", r"\\\g<0>", as_text.printable(text))
    # Jupyter looks for maths after Markdown has removed backslashes, but not across elements.
    return text.replace(r"\$", r"<span>\$</span>")


def _table(table: Table) -> str:
    rule = ["---" if j < table.words else "--:" for j in range(len(table.header))]
    head, *rows = ([escape(cell) for cell in cells] for cells in (table.header, *table.rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *rows))


def _equation(equation: Equation) -> str:
    *before, last = equation.math.items
    if not (isinstance(last, Grid) and last.row_labels):
        return f"$$\n{as_latex.aligned(equation, PAGE)}\n$$"
    grid = as_text.fitted(last, PAGE + 15)
    assert isinstance(grid, Grid)
    rows = [
        [label, *map(as_text.inline, cells)]
        for label, cells in zip(grid.row_labels, grid.cells, strict=True)
    ]
    header = ["", *(grid.column_labels or [""] * len(grid.cells[0]))]
    return f"{_equation(Equation(Row(before)))}\n\n{_table(Table(header, rows))}"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * (level + 1)} {escape(text)}"
        case Paragraph(text, tone):
            return "> " * (tone == "note") + escape(text)
        case Code(text):
            return textwrap.indent(text, " " * 4)
        case Equation():
            return _equation(block)
    return _table(block)


def render(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"
