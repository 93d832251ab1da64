"""Running a page in this process, which keeps its objects at hand and needs no kernel."""

import ast
import contextlib
import io
import tempfile
from dataclasses import dataclass
from typing import Any
from unittest import mock

import matplotlib
import numpy as np
from matplotlib import pyplot

from betahat.course.assembly import Page, set_up_code
from betahat.course.sources import Cell


@dataclass(frozen=True)
class Ran:
    """`shown` holds what the cell printed, its figures, and what it displayed or ended with."""

    cell: Cell
    shown: list[Any]


def run(page: Page, left_out: tuple[str, ...] = ("unsolved", "check")) -> list[Ran]:
    matplotlib.use("agg")
    names: dict[str, Any] = {"__name__": "__main__"}
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),  # where no saved answer can reach an output
        matplotlib.rc_context(),
        np.printoptions(),
    ):
        exec(set_up_code(page), names)
        cells = [cell for cell in page.cells() if cell.tag not in left_out]
        return [Ran(cell, _outputs(cell.text, names) if cell.is_code else []) for cell in cells]


def _outputs(code: str, names: dict[str, Any]) -> list[Any]:
    """The code is the course's own, never a user's."""
    tree, printed, shown = ast.parse(code), io.StringIO(), []
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    names["display"] = lambda *values: shown.extend(values)
    with contextlib.redirect_stdout(printed), mock.patch.object(pyplot, "show"):
        exec(compile(tree, "<cell>", "exec"), names)
        value = (
            eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
            if isinstance(last, ast.Expr)
            else None
        )
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    text = [Printed(printed.getvalue())] if printed.getvalue() else []
    return [*text, *shown, *figures, *([] if value is None else [value])]


class Printed(str):
    """Text that a cell printed, as opposed to a string that it ended with."""
