"""A deck for each lesson. Formulas, code, pictures and questions go up; the prose becomes notes.

The deck is a list of steps. The browser, which alone can measure them, deals them onto slides.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from betahat.course import sources
from betahat.course.assembly import Page
from betahat.course.export import rendering
from betahat.course.running import Ran, run
from betahat.files import Track
from betahat.language import current, say, speaking
from betahat.practice.tasks import Prediction
from betahat.widgets.form import Form

SENTENCE_END = re.compile(r"(?<=[^\d\s].[.?!])\s+(?=[^a-zа-яäöü\d])|(?<=[。？！])")


def write_slides(out: Path, numbers: Sequence[int], track: Track) -> Path:
    pages = [Page("notebooks", current(), name) for name in sources.lessons()]
    pages = [page for page in pages if not numbers or page.number in numbers]
    rendering.write_pages(out, pages, _deck, track)
    links = "".join(
        f'<p><a href="{p.name}.html">{p.number}. {escape(say(f"course.titles.{p.number}"))}</a></p>'
        for p in pages
    )
    body = f"<h1>{escape(say('export.course'))}</h1><p>{escape(say('export.keys'))}</p>{links}"
    (out / "index.html").write_text(rendering.page("betahat", body, "", "site"), "utf-8")
    return out / "index.html"


def _step(html: str, kind: str = "") -> str:
    return f'<div class="step {kind}">{html}</div>'


def _sentences(paragraph: str) -> list[str]:
    """Never cut inside maths, code or emphasis."""
    sentences = [""]
    for part in SENTENCE_END.split(paragraph):
        is_open = any(sentences[-1].count(mark) % 2 for mark in ("$", "`", "**"))
        if sentences[-1] and not is_open:
            sentences.append("")
        sentences[-1] += f" {part}"
    return [sentence.strip() for sentence in sentences if sentence.strip()]


def _prose(text: str, opening: bool) -> Iterator[str]:
    md, lines = rendering.markdown(), text.splitlines()
    blocks = SyntaxTreeNode(md.parse(text)).children
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        source = "\n".join(lines[slice(*block.map or (0, 0))])
        if block.type == "heading":
            yield _step(md.render(source), "title")
        elif block.type == "paragraph":
            sentences = _sentences(source)
            leads_in = following is not None and following.type not in ("paragraph", "heading")
            # What a slide keeps: a definition, a lead-in, or the opening story up to its question.
            asked = [i for i, s in enumerate(sentences) if opening and s[-1] in "?？"]
            kept = [
                s
                for i, s in enumerate(sentences)
                if "**" in s or i <= max(asked, default=-1) or (leads_in and s == sentences[-1])
            ]
            yield f"<aside>{md.render(source)}</aside>"
            if kept:
                yield _step(md.render(" ".join(kept)), "lead" if leads_in else "")
        elif (
            block.type == "math_block"
            and (rows := re.search(r"(?s)\\begin\{aligned\}(.*)\\end\{aligned\}", block.content))
            and "\\begin" not in rows[1]
        ):
            for line in filter(str.strip, re.split(r"\\\\(?:\[\w+\])?", rows[1])):
                yield _step(
                    f'<div class="math">{rendering.mathml(line.replace("&", ""), True)}</div>'
                )
        elif block.type == "bullet_list":
            yield from (
                _step(md.render("\n".join(lines[slice(*item.map or (0, 0))])))
                for item in block.children
            )
        else:
            yield _step(md.render(source))


def _steps(ran: Ran, opening: bool) -> Iterator[str]:
    cell = ran.cell
    if cell.tag == "notes":
        yield f"<aside>{rendering.markdown().render(cell.text)}</aside>"
    elif not cell.is_code:
        yield from _prose(cell.text, opening)
    elif not rendering.is_bare_call(cell.text) and "plt." not in cell.text:
        yield _step(rendering.code(cell.text), "lead" * bool(ran.shown))
    for value in ran.shown:
        is_question = isinstance(value, Form)
        yield from (_step(html, "question" * is_question) for html in rendering.output(value))
        if is_question:
            guess = "held" * isinstance(value.attempt.task, Prediction)
            yield from (_step(html, f"answer {guess}") for html in rendering.solution(value))


def _deck(page: Page) -> tuple[str, str]:
    with speaking(page.lang):
        steps, held = list[str](), list[str]()
        for i, ran in enumerate(run(page)):
            for step in _steps(ran, i == 0):
                (held if step.startswith('<div class="step answer held"') else steps).append(step)
            if "lesson.explorer(" in ran.cell.text:  # the explorer settles the prediction first
                steps, held = steps + held, []
        body = f'<div id="steps">{"".join(steps + held)}</div><footer>{escape(say("export.keys"))}</footer>'
        body += f'<div id="notes" hidden aria-label="{escape(say("export.notes"))}"></div>'
        body += '<script src="assets/slides.js"></script>'
        return f"{page.name}.html", rendering.page(
            say(f"course.titles.{page.number}"), body, "", "deck"
        )
