"""Plain text for a terminal. Its widths also tell the other formats where to break and elide."""

import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from betahat.display.document import (
    RELATIONS,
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

PAGE = 80
FENCES = {"round": ("(", ")"), "bars": ("|", "|"), "root": ("√(", ")")}


@lru_cache(4096)
def width(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.combining(c) > 0 for c in text)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def inline(math: Math) -> str:
    """Anything but a matrix fits on one line."""
    match math:
        case Atom(text, kind):
            return f" {text} " if kind == "operator" else printable(text)
        case Row(items):
            return "".join(map(inline, items))
        case Over(top, bottom):
            spaced = any(not isinstance(part, Atom) for part in (top, bottom))
            return (" / " if spaced else "/").join(_grouped(part) for part in (top, bottom))
        case Power(base, exponent):
            return inline(base) + exponent
        case Fence(inner, kind):
            return inline(inner).join(FENCES[kind])
    return "[" + "; ".join("  ".join(map(inline, cells)) for cells in math.cells) + "]"


def _grouped(math: Math) -> str:
    compound = isinstance(math, Row | Over) or (isinstance(math, Atom) and "×" in math.text)
    return f"({inline(math)})" if compound else inline(math)


def _padded(text: str, size: int, left: bool = False) -> str:
    gap = " " * (size - width(text))
    return text + gap if left else gap + text


def _box(math: Math) -> tuple[list[str], int]:
    """Lines of equal width, and the index of the one that lines up with its neighbours."""
    match math:
        case Grid():
            return _grid(math)
        case Row(items):
            boxes = [_box(item) for item in items]
            above = max(middle for _, middle in boxes)
            height = above + max(len(lines) - middle for lines, middle in boxes)
            stacks = [([""] * (above - m) + ls + [""] * height)[:height] for ls, m in boxes]
            sizes = [width(lines[0]) for lines, _ in boxes]
            return [
                "".join(map(_padded, parts, sizes)) for parts in zip(*stacks, strict=True)
            ], above
        case Power(Grid() as base, exponent):
            (top, *rest), middle = _grid(base)
            return [top + exponent, *(line + " " * len(exponent) for line in rest)], middle
    return [inline(math)], 0


def _grid(grid: Grid) -> tuple[list[str], int]:
    texts = [[inline(cell) for cell in cells] for cells in grid.cells]
    head = [[printable(label) for label in grid.column_labels]] if grid.column_labels else []
    sizes = [max(map(width, column)) for column in zip(*head, *texts, strict=True)]

    def joined(cells: Sequence[str], rule: str) -> str:
        parts = list(map(_padded, cells, sizes))
        if grid.rule:
            parts.insert(-grid.rule, rule)
        return "  ".join(parts)

    n = len(texts)
    sides = ["││"] * n if grid.bars else ["[]"] if n == 1 else ["⎡⎤", *["⎢⎥"] * (n - 2), "⎣⎦"]
    lines = [f" {joined(cells, ' ')} " for cells in head]
    lines += [joined(cells, "│").join(pair) for pair, cells in zip(sides, texts, strict=True)]
    if grid.row_labels:
        labels = [""] * len(head) + [printable(label) for label in grid.row_labels]
        size = max(map(width, labels))
        lines = [
            f"{_padded(label, size)} {line}" for label, line in zip(labels, lines, strict=True)
        ]
    return lines, len(head) + (n - 1) // 2


def math_width(math: Math) -> int:
    return width(_box(math)[0][0])


def fitted(math: Math, page: int) -> Math:
    """A matrix with as many columns as the page holds."""
    if isinstance(math, Power):
        return Power(fitted(math.base, page), math.exponent)
    while isinstance(math, Grid) and len(math.cells[0]) > 3 and math_width(math) > page - 6:
        math = math.narrower()
    return math


def _unfolded(math: Math, page: int) -> list[Math]:
    """A fraction or bracket that is too long for a line, as pieces that a line can break between."""
    if isinstance(math, Atom | Grid | Power) or math_width(math) <= page - 6:
        return [math]
    items: list[Math]
    match math:
        case Over(top, bottom):
            items = [
                Fence(top),
                Atom("/", "operator"),
                bottom if isinstance(bottom, Atom) else Fence(bottom),
            ]
        case Fence(inner, kind):
            left, right = FENCES[kind]
            items = [Atom(left), inner, Atom(right)]
        case Row():
            items = list(math.items)
    return [piece for item in items for piece in _unfolded(fitted(item, page), page)]


def stages(equation: Equation, page: int) -> list[list[Math]]:
    """The equation cut before each = or ≈."""
    parts: list[list[Math]] = [[]]
    for item in equation.math.items:
        if isinstance(item, Atom) and item.text in RELATIONS and parts[-1]:
            parts.append([])
        parts[-1] += _unfolded(fitted(item, page), page)
    return parts


def broken(equation: Equation, page: int) -> list[Row]:
    """Lines that fit the page, broken between stages where possible."""
    lines: list[list[Math]] = [[]]
    used = 0
    for stage in stages(equation, page):
        sizes = [math_width(item) for item in stage]
        for i, item in enumerate(stage):
            is_operator = isinstance(item, Atom) and item.kind == "operator"
            needed = sum(sizes) if i == 0 else sum(sizes[i : i + 1 + 3 * is_operator])
            follows_operator = lines[-1][-1:] and len(lines[-1]) == 1 and used < 5
            if lines[-1] and not follows_operator and used + needed > page - 2:
                lines.append([])
                used = 0
            lines[-1].append(item)
            used += sizes[i]
    return [Row(line) for line in lines]


def table_parts(table: Table, page: int) -> list[Table]:
    """A table that is too wide goes on below, with its first column repeated."""
    columns = list(zip(table.header, *table.rows, strict=True))
    sizes = [max(map(width, column)) + 2 for column in columns]
    groups = [[0]]
    for j in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(sizes[i] for i in (*groups[-1], j)) > page + 2:
            groups.append([0])
        groups[-1].append(j)
    return [
        Table(
            [table.header[j] for j in js],
            [[r[j] for j in js] for r in table.rows],
            sum(j < table.words for j in js),
        )
        for js in groups
    ]


def _table(table: Table) -> str:
    rows = [[printable(cell) for cell in cells] for cells in (table.header, *table.rows)]
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(_padded(c, sizes[j], j < table.words) for j, c in enumerate(r)) for r in rows
    ]
    return "\n".join([lines[0], "─" * width(lines[0]), *lines[1:]])


def _wrapped(text: str) -> str:
    text = printable(text)
    return textwrap.fill(
        text, PAGE if width(text) <= len(text) + 4 else PAGE // 2, break_on_hyphens=False
    )


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{_wrapped(text)}\n{('=' if level == 1 else '-') * min(PAGE, width(text))}"
        case Paragraph(text):
            return _wrapped(text)
        case Code(text):
            return textwrap.indent(text, "  ")
        case Equation():
            boxes = [_box(line)[0] for line in broken(block, PAGE)]
            gap = "\n\n" if any(len(lines) > 1 for lines in boxes) else "\n"
            return gap.join("\n".join(f"  {line}" for line in lines) for lines in boxes)
    if block.is_prose:
        entries = (zip(block.header, cells, strict=True) for cells in block.rows)
        return "\n\n".join(
            "\n".join(_wrapped(f"{name}: {text}") for name, text in entry) for entry in entries
        )
    return "\n\n".join(map(_table, table_parts(block, PAGE)))


def render(blocks: Sequence[Block]) -> str:
    return "\n".join(line.rstrip() for line in "\n\n".join(map(_block, blocks)).split("\n"))
