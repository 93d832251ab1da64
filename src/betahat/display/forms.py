"""A task's answer fields as HTML. Each box is named step/row/column, counting from 0."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from betahat.display import as_html, values
from betahat.display.document import Grid
from betahat.display.fields import ANOVA_CELLS, ANOVA_ROWS, Field, fields, working_for
from betahat.language import say
from betahat.practice.answers import Answer
from betahat.practice.reading import as_text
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
    return {box: as_text(cell) for pair in pairs for box, cell in pair}


def from_boxes(boxes: Mapping[str, str], shapes: Mapping[str, tuple[int, ...]]) -> dict[str, Any]:
    return {
        name: np.array([boxes.get(box, "") for box in box_names(name, shape)], object)
        .reshape(shape)
        .tolist()
        for name, shape in shapes.items()
    }


MARK = '<b class="mark"></b>'


def _box(name: str, label: str, wide: bool = False) -> str:
    identity = f'name="{escape(name)}" aria-label="{escape(label)}"{" class=long" * wide}'
    box = f'<input type="text" {identity} maxlength="400" autocomplete="off" spellcheck="false">'
    return f'<span class="box">{box}{MARK}<small></small></span>'


def _field(field: Field, wide: bool) -> str:
    label = escape(field.label) if field.in_words else as_html.symbol(field.label)
    if field.options:
        choices = "".join(
            f'<label><input type="radio" name="{field.name}" value="{escape(value)}">'
            f"<span>{escape(text)}</span>{MARK}</label>"
            for value, text in field.options.items()
        )
        return f"<fieldset>{f'<legend>{label}</legend>' * bool(label)}{choices}</fieldset>"
    names, indices = box_names(field.name, field.shape), np.ndindex(field.shape)
    spoken = (" ".join([field.label, *(str(i + 1) for i in index)]) for index in indices)
    boxes = [_box(name, words, wide) for name, words in zip(names, spoken, strict=True)]
    entry = boxes[0]
    if field.shape:
        rows = np.array(boxes, object).reshape(field.shape[0], -1).tolist()
        entry = as_html.grid(rows, Grid([], field.row_labels, field.column_labels))
    kind, sign = ("words", ":") if field.in_words else ("symbol", " =")
    return f'<div class="field"><span class="{kind}">{label}{sign}</span>{entry}</div>'


def _anova(chain: Chain) -> str:
    working = working_for(chain)
    headings = [say(f"tables.{name}") for name in ("source", "df", "SS", "MS", "F")]

    def cell(name: str, label: str) -> str:
        if name in chain.ask:
            return _box(name, label)
        return values.cell(working[name], 6) if name in chain.show else ""

    head, body = "".join(f"<th>{escape(heading)}</th>" for heading in headings), ""
    for key, names in ANOVA_ROWS.items():
        source = say(f"tables.{key}")
        cells = map(cell, names, (f"{source} {heading}" for heading in headings[1:]))
        body += f"<tr><th>{escape(source)}</th><td>{'</td><td>'.join(cells)}</td></tr>"
    return f'<table class="data anova"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def form(task: Task) -> str:
    table = _anova(task) if isinstance(task, Chain) and task.layout == "anova" else ""
    parts = [
        _field(f, isinstance(task, Expression))
        for f in fields(task)
        if not (table and f.name in ANOVA_CELLS)
    ]
    return f'<div class="fields">{table}{"".join(parts)}</div>'
