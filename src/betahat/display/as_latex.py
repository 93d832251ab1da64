"""LaTeX, for XeLaTeX. Markdown borrows the maths."""

import re
from collections.abc import Sequence
from pathlib import Path

from betahat.display import as_text
from betahat.display.document import (
    Atom,
    Block,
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

PAGE = 90
SIGNS = dict(
    zip(
        "βγρΔσελαχπΣΩ×·−±≈≠≤≥→⇒↔←∞∂⋯⋮⋱√′",
        [
            r"\beta",
            r"\gamma",
            r"\rho",
            r"\Delta",
            r"\sigma",
            r"\varepsilon",
            r"\lambda",
            r"\alpha",
            r"\chi",
            r"\pi",
            r"\sum",
            r"\Omega",
            r"\times",
            r"\cdot",
            r"-",
            r"\pm",
            r"\approx",
            r"\ne",
            r"\le",
            r"\ge",
            r"\to",
            r"\Rightarrow",
            r"\leftrightarrow",
            r"\leftarrow",
            r"\infty",
            r"\partial",
            r"\cdots",
            r"\vdots",
            r"\ddots",
            r"\surd",
            r"'",
        ],
        strict=True,
    )
)
SPECIALS = {
    **{c: "\\" + c for c in "#$%&_{}"},
    **{c: rf"\symbol{{{ord(c)}}}" for c in '\\^~`"<>|'},
    **{c: f"{{{c}}}" for c in "[]*-"},
}
SIGNS_IN_TEXT = re.compile(f"(?:.[{HAT}{BAR}]|[{RAISED}{LOWERED}ŷȳ{''.join(SIGNS)}])+")
FORMATS = {
    "raised": "^{%s}",
    "lowered": "_{%s}",
    "subscript": r"_{\mathrm{%s}}",
    "hat": r"\hat{%s}",
}
FORMATS |= {"bar": r"\bar{%s}", "word": r"\mathrm{%s}"}


def symbol(text: str) -> str:
    def signs(part: str) -> str:
        return "".join(
            SIGNS[c] + " " if c in SIGNS else SPECIALS.get(c, c) if c in "#$%&_{}\\" else c
            for c in part
        )

    return "".join(FORMATS.get(role, "%s") % signs(part) for role, part in pieces(text))


def escape(text: str) -> str:
    text, parts, start = as_text.printable(text), [], 0
    for match in SIGNS_IN_TEXT.finditer(text):
        if match[0][1:2] in (HAT, BAR) and not match[0][0].isalpha():
            continue
        parts.append("".join(SPECIALS.get(c, c) for c in text[start : match.start()]))
        signs = "".join(
            f"{{{symbol(s)}}}"
            for s in re.findall(f".[{HAT}{BAR}]|[{RAISED}]+|[{LOWERED}]+|.", match[0])
        )
        parts.append("$" + signs.replace(r"\sum", r"\Sigma") + "$")
        start = match.end()
    return "".join(parts) + "".join(SPECIALS.get(c, c) for c in text[start:])


def maths(math: Math, small: bool = False) -> str:
    match math:
        case Atom(text, "text"):
            return rf"\text{{{escape(text)}}}"
        case Atom(text, "number"):
            return (
                symbol(text)
                .replace(",", "{,}")
                .replace("—", r"\text{—}")
                .replace(r"\times ", r"{\times}")
            )
        case Atom(text, kind):
            return (
                f" {symbol(text)} "
                if kind == "operator"
                else symbol(text).replace(" ", r"\,")
                if text.isspace()
                else symbol(text)
            )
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


def _grid(grid: Grid) -> str:
    rows = [" & ".join(maths(cell, True) for cell in cells) for cells in grid.cells]
    if grid.row_labels or grid.column_labels:

        def label(text: str) -> str:
            return rf"\text{{\footnotesize {escape(text)}}}"

        head = " & ".join(["", *map(label, grid.column_labels)])
        labels = grid.row_labels or [""] * len(rows)
        body = [
            rf"\hfill{label(name)} & \hfill {cells.replace(' & ', ' & ' + chr(92) + 'hfill ')}"
            for name, cells in zip(labels, rows, strict=True)
        ]
        return r"\bordermatrix{" + r" \cr ".join([head, *body]) + r" \cr}"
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
        case Equation():
            return rf"\[ {aligned(block)} \]"
    return "\n\n".join(map(_table, [block] if block.is_prose else as_text.table_parts(block, PAGE)))


def render(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def page(body: str) -> str:
    preamble = (Path(__file__).parent / "preamble.tex").read_text("utf-8")
    if re.search("[가-힣]", body):
        preamble += "\\usepackage{xeCJK}\\xeCJKsetup{CJKspace=true}\n"
        preamble += "\\firstfont\\setCJKmainfont{Noto Serif CJK KR,Malgun Gothic,Apple SD Gothic Neo,UnBatang}\n"
    elif re.search("[\u3000-\u9fff]", body):
        preamble += "\\usepackage{xeCJK}\n"
        preamble += "\\firstfont\\setCJKmainfont{Noto Serif CJK SC,SimSun,Songti SC,FandolSong-Regular.otf}\n"
    if re.search("[\u0370-\u052f]", body):
        preamble += "\\firstfont\\setmainfont{CMU Serif,Times New Roman,Liberation Serif,Noto Serif,DejaVu Serif}\n"
    return f"{preamble}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"
