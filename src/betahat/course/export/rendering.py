"""Lesson cells as HTML that needs no network: prose with MathML, code, and outputs."""

import base64
import io
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from betahat.analysis.result import Shown
from betahat.course.assembly import Page
from betahat.course.running import Printed
from betahat.display import as_html, feedback
from betahat.display.document import Paragraph
from betahat.display.explanation import Explanation
from betahat.files import Track
from betahat.language import current, say
from betahat.widgets.explorer import Explorer
from betahat.widgets.form import Form

ASSETS = Path(__file__).parent / "assets"


def mathml(latex: str, display: bool = False) -> str:
    latex = re.sub(r"\\(begin|end)\{aligned\}", r"\\\1{align*}", latex.strip())
    markup = convert(latex.replace("{,}", r"\text{,}"), display="block" if display else "inline")
    return re.sub(r' xmlns="[^"]*"', "", markup)


@cache
def markdown() -> MarkdownIt:
    return (
        MarkdownIt("commonmark")
        .enable("table")
        .use(
            dollarmath_plugin,
            double_inline=True,
            allow_digits=True,
            renderer=lambda tex, how: mathml(tex, how["display_mode"]),
        )
    )


def code(source: str) -> str:
    return str(highlight(source, PythonLexer(), HtmlFormatter(cssclass="code")))


def is_bare_call(source: str) -> bool:
    """A cell that only shows a widget says nothing to a reader who cannot run it."""
    return bool(re.fullmatch(r'lesson\.(task\("\w+"\)|explorer\(\))', source))


def _picture(png: str, text: str = "") -> str:
    return f'<img src="data:image/png;base64,{png}" alt="{escape(text)}">'


def output(value: Any) -> Iterator[str]:
    """The pieces of one output, each of which can stand on a slide."""
    value = value.summary() if isinstance(value, Shown) else value
    if isinstance(value, Explanation):
        yield from (as_html.render([block]) for block in value.blocks)
    elif isinstance(value, Form):
        yield f'<div class="task">{as_html.render(value.on_paper())}</div>'
    elif isinstance(value, Explorer):
        picture = _picture(value.static()["image/png"], value.say("caption"))
        numbers = as_html.render([*value.readout, Paragraph(say("export.live"), "aside")])
        yield f'<div class="explorer">{picture}{numbers}</div>'
    elif isinstance(value, Figure):
        value.savefig(file := io.BytesIO(), format="png", dpi=110, bbox_inches="tight")
        yield _picture(base64.b64encode(file.getvalue()).decode())
    elif hasattr(value, "to_html"):
        yield f'<div class="wide">{value.to_html(border=0, max_rows=20)}</div>'
    elif hasattr(value, "_repr_latex_") and (latex := value._repr_latex_()):
        bare = latex.strip("$").removeprefix(r"\displaystyle")
        yield f'<div class="math">{mathml(bare, True)}</div>'
    else:
        yield f"<pre>{escape(value if isinstance(value, Printed) else repr(value))}</pre>"


def solution(form: Form) -> list[str]:
    return [as_html.render([block]) for block in list(feedback.solution(form.attempt.task))[1:]]


def page(title: str, body: str, root: str, kind: str) -> str:
    links = f'<link rel="stylesheet" href="{root}assets/course.css">'
    return as_html.page(title, f'{links}<div class="{kind}">{body}</div>', current())


def write_pages(
    out: Path, pages: Sequence[Page], make: Callable[[Page], tuple[str, str]], track: Track
) -> None:
    """`make` gives a page's path under `out` and its HTML."""
    shutil.copytree(ASSETS, out / "assets", dirs_exist_ok=True)
    with (out / "assets" / "course.css").open("a", encoding="utf-8") as sheet:
        sheet.write(HtmlFormatter(style="friendly").get_style_defs(".code"))
    with ProcessPoolExecutor() as pool:
        for path, html in track(pool.map(make, pages), len(pages)):
            (out / path).parent.mkdir(parents=True, exist_ok=True)
            (out / path).write_text(html, "utf-8")
