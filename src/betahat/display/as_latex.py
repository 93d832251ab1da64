"""LaTeX, for XeLaTeX. Markdown borrows the maths."""

import re
from collections.abc import Sequence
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
from betahat.display.letters import BAR, HAT, LOWERED, RAISED, pieces

PAGE = 100
_COMMANDS = (
    "βbeta γgamma ρrho ΔDelta σsigma εvarepsilon λlambda αalpha χchi πpi Σsum ΩOmega ×times ·cdot "
    "±pm ≈approx ≠ne ≤le ≥ge →to ⇒Rightarrow ↔leftrightarrow ←leftarrow ∞infty ∂partial ⋯cdots "
    "⋮vdots ⋱ddots √surd"
)
SIGNS = {entry[0]: f"\\{entry[1:]} " for entry in _COMMANDS.split()}
SIGNS |= {"−": "-", "′": "'", "\u2009": r"\,", "\u2003": r"\quad "}
RESERVED = {c: "\\" + c for c in "#$%&_{}"}
IN_MATHS = str.maketrans(SIGNS | RESERVED | {"—": r"\text{—}", "\\": r"\backslash "})
IN_TEXT = str.maketrans(
    RESERVED | {c: rf"\symbol{{{ord(c)}}}" for c in '\\^~`"<>|'} | {c: f"{{{c}}}" for c in "[]*-"}
)
# Text fonts lack most of these, so they are set as maths.
SIGN_IN_TEXT = re.compile(f"([a-zβσ][{HAT}{BAR}]|[{RAISED}]+|[{LOWERED}]+|[ŷȳ{''.join(SIGNS)}])")
FORMATS = {
    "raised": "^{%s}",
    "lowered": "_{%s}",
    "subscript": r"_{\mathrm{%s}}",
    "hat": r"\hat{%s}",
    "bar": r"\bar{%s}",
    "word": r"\mathrm{%s}",
}


def symbol(text: str) -> str:
    return "".join(
        FORMATS.get(role, "%s") % part.translate(IN_MATHS) for role, part in pieces(text)
    )


def escape(text: str) -> str:
    parts = SIGN_IN_TEXT.split(as_text.printable(text))
    parts[::2] = [words.translate(IN_TEXT) for words in parts[::2]]
    parts[1::2] = [rf"\({{{symbol(sign)}}}\)".replace(r"\sum", r"\Sigma") for sign in parts[1::2]]
    return "".join(parts)


def maths(math: Math, small: bool = False) -> str:
    match math:
        case Atom(text, "text"):
            return rf"\text{{{escape(text)}}}"
        case Atom(text, "number"):
            return symbol(text).replace(",", "{,}").replace(r"\times ", r"{\times}")
        case Atom(text):
            return symbol(text)
        case Row(items):
            return " ".join(maths(item, small) for item in items)
        case Over(top, bottom):
            return rf"\{'t' * small}frac{{{maths(top, True)}}}{{{maths(bottom, True)}}}"
        case Power(base, exponent):
            return f"{{{maths(base, small)}}}{symbol(exponent)}"
        case Fence(inner, kind):
            shapes = {"round": r"\left(%s\right)", "bars": r"\left|%s\right|", "root": r"\sqrt{%s}"}
            return shapes[kind] % maths(inner, small)
    return _grid(math)


def _labelled(grid: Grid) -> str:
    def label(text: str) -> str:
        return rf"\text{{\footnotesize {escape(text)}}}"

    names = grid.row_labels or [""] * len(grid.cells)
    rows = [["", *map(label, grid.column_labels)]]
    rows += [
        [label(n), *(maths(c, True) for c in r)] for n, r in zip(names, grid.cells, strict=True)
    ]
    lines = (" & ".join(rf"\hfill {cell}" for cell in cells) + r" \cr" for cells in rows)
    return rf"\bordermatrix{{{' '.join(lines)}}}"


def _grid(grid: Grid) -> str:
    if grid.row_labels or grid.column_labels:
        return _labelled(grid)
    rows = [" & ".join(maths(cell, True) for cell in cells) for cells in grid.cells]
    columns = "r" * (len(grid.cells[0]) - grid.rule) + "|" * bool(grid.rule) + "r" * grid.rule
    body_text = r" \\[2pt] ".join(rows)
    left, right = "||" if grid.bars else "()"
    return rf"\left{left}\begin{{array}}{{{columns}}} {body_text} \end{{array}}\right{right}"


def aligned(equation: Equation, page: int = PAGE) -> str:
    lines = [maths(line) for line in as_text.broken(equation, page)]
    return (
        lines[0]
        if len(lines) == 1
        else r"\begin{aligned} &" + r" \\[4pt] &".join(lines) + r" \end{aligned}"
    )


def _table(table: Table) -> str:
    head, *rows = (" & ".join(map(escape, cells)) + r" \\" for cells in (table.header, *table.rows))
    columns = "l" * table.words + "r" * (len(table.header) - table.words)
    if table.is_prose:
        columns = rf"p{{\dimexpr\linewidth/{len(table.header)}-2\tabcolsep}}" * len(table.header)
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\hline",
            head,
            r"\hline",
            *rows,
            r"\hline",
            r"\end{tabular}",
        ]
    )


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * (level - 1)}section*{{{escape(text)}}}"
        case Paragraph(text, tone):
            return rf"{{\small {escape(text)}\par}}" if tone == "aside" else escape(text)
        case Code(text):
            return "\n\n".join(rf"\texttt{{{escape(line)}}}" for line in text.splitlines())
        case Equation():
            return rf"\[ {aligned(block)} \]"
    return "\n\n".join(map(_table, [block] if block.is_prose else as_text.table_parts(block, PAGE)))


def render(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


# For each script, the fonts to try: those of Linux, Windows, macOS and TeX Live.
HANGUL_FONTS = "Noto Serif CJK KR,Malgun Gothic,Apple SD Gothic Neo,UnBatang"
HANZI_FONTS = "Noto Serif CJK SC,SimSun,Songti SC,FandolSong-Regular.otf"
CYRILLIC_FONTS = "CMU Serif,Times New Roman,Liberation Serif,Noto Serif,DejaVu Serif"


def page(body: str) -> str:
    lines = [(Path(__file__).parent / "preamble.tex").read_text("utf-8").rstrip()]
    if re.search("[\u3000-\u9fff가-힣]", body):
        korean = bool(re.search("[가-힣]", body))
        lines.append(r"\usepackage{xeCJK}" + r"\xeCJKsetup{CJKspace=true}" * korean)
        lines.append(rf"\firstfont\setCJKmainfont{{{HANGUL_FONTS if korean else HANZI_FONTS}}}")
    if re.search("[\u0370-\u052f]", body):
        lines.append(rf"\firstfont\setmainfont{{{CYRILLIC_FONTS}}}")
    return "\n".join([*lines, r"\begin{document}", "", body, r"\end{document}", ""])
