"""HTML with its maths set in CSS: it needs no script, font or network, and wraps to any width."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from pathlib import Path

from betahat.display import as_text
from betahat.display.document import (
    Atom,
    Block,
    Code,
    Equation,
    Fence,
    Grid,
    Heading,
    Math,
    Over,
    Paragraph,
    Power,
    Row,
    Table,
)
from betahat.display.letters import pieces

PAGE = 112
FORMATS = {
    "raised": "<sup>%s</sup>",
    "lowered": "<sub>%s</sub>",
    "subscript": "<sub>%s</sub>",
    "hat": '<i class="hat">%s</i>',
    "bar": '<i class="bar">%s</i>',
    "letter": "<i>%s</i>",
}
# MathJax must not take a column called $y$ for maths.
CLASSES = "betahat tex2jax_ignore mathjax_ignore"


@cache
def css() -> str:
    sheet = (Path(__file__).parent / "style.css").read_text("utf-8")
    return re.sub(r"\s*([{};,])\s*", r"\1", re.sub(r"/\*.*?\*/", "", sheet))


def style() -> str:
    return f"<style>{css()}</style>"


@lru_cache(4096)
def symbol(text: str) -> str:
    html = "".join(FORMATS.get(role, "%s") % escape(part) for role, part in pieces(text))
    return html.replace('"hat">β', '"hat tall">β')


def _is_tall(math: Math) -> bool:
    match math:
        case Row(items):
            return any(map(_is_tall, items))
        case Fence(inner) | Power(inner):
            return _is_tall(inner)
    return not isinstance(math, Atom)


def maths(math: Math) -> str:
    match math:
        case Atom(text, "text"):
            return f"<span>{escape(text)}</span>"
        case Atom(text, kind):
            return (
                f'<span class="op">{escape(text)}</span>'
                if kind == "operator"
                else f"<span>{symbol(text)}</span>"
            )
        case Row(items):
            return f'<span class="row">{"".join(map(maths, items))}</span>'
        case Over(top, bottom):
            return f'<span class="over">{maths(top)}{maths(bottom)}</span>'
        case Power(base, exponent):
            return f'<span class="power">{maths(base)}<span>{symbol(exponent)}</span></span>'
        case Fence(inner, "round") if not _is_tall(inner):
            return f'<span class="row">({maths(inner)})</span>'
        case Fence(inner, kind):
            return f'<span class="{kind}">{maths(inner)}</span>'
    return grid([[maths(cell) for cell in cells] for cells in math.cells], math)


def grid(cells: Sequence[Sequence[str]], layout: Grid) -> str:
    width, has_labels = len(cells[0]), bool(layout.row_labels)
    rows = []
    for i, line in enumerate(cells):
        label = f"<th>{escape(layout.row_labels[i])}</th>" if has_labels else ""
        inner = "".join(
            f'<td class="rule">{c}</td>' if width - j == layout.rule else f"<td>{c}</td>"
            for j, c in enumerate(line)
        )
        rows.append(f'<tr>{label}<td class="edge"></td>{inner}<td class="edge"></td></tr>')
    head = "".join(f"<th>{escape(label)}</th>" for label in layout.column_labels)
    head = head and f"<thead><tr>{'<th></th>' * (1 + has_labels)}{head}</tr></thead>"
    return (
        f'<table class="matrix{" det" * layout.bars}">{head}<tbody>{"".join(rows)}</tbody></table>'
    )


def _table(table: Table) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        kinds = [' class="words"' * (j < table.words) for j in range(len(cells))]
        return (
            "<tr>"
            + "".join(f"<{tag}{k}>{escape(c)}</{tag}>" for k, c in zip(kinds, cells, strict=True))
            + "</tr>"
        )

    body = "".join(line(cells, "td") for cells in table.rows)
    return f'<table class="data"><thead>{line(table.header, "th")}</thead><tbody>{body}</tbody></table>'


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f'<div class="title{level}" role="heading" aria-level="{level + 2}">{escape(text)}</div>'
        case Paragraph(text, tone):
            return f'<p class="{tone}">{escape(text)}</p>'
        case Code(text):
            return f"<pre>{escape(text)}</pre>"
        case Equation():
            left, *rest = as_text.stages(block, PAGE)
            together = [left + rest[0], *rest[1:]] if rest else [left]  # no symbol alone on a line
            stages = "".join(maths(Row(stage)) for stage in together)
            return f'<div class="equation">{stages}</div>'
    return f'<div class="wide">{_table(block)}</div>'


def render(blocks: Sequence[Block]) -> str:
    """Without the style sheet."""
    return f'<div class="{CLASSES}">' + "\n".join(map(_block, blocks)) + "</div>"


def page(title: str, body: str, lang: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f'<title>{escape(title)}</title>{style()}</head>\n<body class="betahat-page">{body}</body></html>\n'
    )
