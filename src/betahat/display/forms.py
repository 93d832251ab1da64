"""A task's answer fields as HTML. Each box is named step/row/column, counting from 0."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from betahat.display import as_html, values
from betahat.display.document import Grid
from betahat.display.tasks import ANOVA_CELLS, ANOVA_ROWS, Field, fields, working_for
from betahat.language import say
from betahat.practice.answers import Answer
from betahat.practice.tasks import Chain, Expression, Task


def style() -> str:
    return (Path(__file__).parent / "form.css").read_text("utf-8")


def box_names(name: str, shape: tuple[int, ...]) -> list[str]:
    return ["/".join([name, *map(str, index)]) for index in np.ndindex(shape)]


def to_boxes(typed: Mapping[str, Any], shapes: Mapping[str, tuple[int, ...]]) -> dict[str, str]:
    pairs = (
        zip(box_names(n, shape), Answer(typed.get(n)).cells, strict=False)
        for n, shape in shapes.items()
    )
    return {box: "" if cell is None else str(cell) for pair in pairs for box, cell in pair}


def from_boxes(boxes: Mapping[str, str], shapes: Mapping[str, tuple[int, ...]]) -> dict[str, Any]:
    return {
        name: np.array([boxes.get(box, "") for box in box_names(name, shape)], object)
        .reshape(shape)
        .tolist()
        for name, shape in shapes.items()
    }


def _box(name: str, label: str, wide: bool = False) -> str:
    return (
        f'<span class="box"><input type="text" name="{escape(name)}" aria-label="{escape(label)}" maxlength="400"'
        f' autocomplete="off" spellcheck="false"{" class=long" * wide}><b class="mark"></b><small></small></span>'
    )


def _field(field: Field, wide: bool) -> str:
    label = escape(field.label) if field.in_words else as_html.symbol(field.label)
    if field.options:
        choices = "".join(
            f'<label><input type="radio" name="{field.name}" value="{escape(value)}"><span>{escape(text)}</span><b class="mark"></b></label>'
            for value, text in field.options.items()
        )
        return f"<fieldset>{f'<legend>{label}</legend>' * bool(label)}{choices}</fieldset>"
    names, indices = box_names(field.name, field.shape), np.ndindex(field.shape)
    boxes = [
        _box(n, " ".join([field.label, *(str(i + 1) for i in index)]), wide)
        for n, index in zip(names, indices, strict=True)
    ]
    entry = boxes[0]
    if field.shape:
        rows = np.array(boxes, object).reshape(field.shape[0], -1).tolist()
        entry = as_html.grid(rows, Grid([], field.row_labels, field.column_labels))
    sign = ":" if field.in_words else " ="
    return f'<div class="field"><span class="{"words" if field.in_words else "symbol"}">{label}{sign}</span>{entry}</div>'


def _anova(chain: Chain) -> str:
    working = working_for(chain)
    headings = [say(f"tables.{name}") for name in ("source", "df", "SS", "MS", "F")]

    def cell(name: str, label: str) -> str:
        return (
            _box(name, label)
            if name in chain.ask
            else values.cell(working[name], 6)
            if name in chain.show
            else ""
        )

    rows = [
        f'<th class="words">{escape(source := say(f"tables.{key}"))}</th>'
        + "".join(
            f"<td>{cell(name, f'{source} {heading}')}</td>"
            for name, heading in zip(names, headings[1:], strict=True)
        )
        for key, names in ANOVA_ROWS.items()
    ]
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    return f'<table class="data anova"><thead><tr>{head}</tr></thead><tbody><tr>{"</tr><tr>".join(rows)}</tr></tbody></table>'


def form(task: Task) -> str:
    in_table = isinstance(task, Chain) and task.layout == "anova"
    parts = [
        _field(f, isinstance(task, Expression))
        for f in fields(task)
        if not (in_table and f.name in ANOVA_CELLS)
    ]
    table = _anova(task) if in_table and isinstance(task, Chain) else ""
    return f'<div class="fields">{table}{"".join(parts)}</div>'
