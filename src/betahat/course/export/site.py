"""The course as a static site, laid out like the notebooks so that their links keep working."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path

from betahat.course import assembly
from betahat.course.assembly import Page
from betahat.course.export import rendering
from betahat.course.running import Ran, run
from betahat.files import Track
from betahat.language import say, speaking
from betahat.widgets.form import Form


def write_site(out: Path, languages: Sequence[str], track: Track) -> Path:
    pages = [
        page for lang in languages for page in assembly.pages(lang) if page.folder != "solutions"
    ]
    rendering.write_pages(out, pages, partial(_page, languages=languages), track)
    doors = []
    for lang in languages:
        with speaking(lang):
            start = next(assembly.pages(lang)).path.with_suffix(".html")
            words = escape(f"{say('formats.name')}: {say('export.course')}")
            doors.append(f'<p lang="{lang}"><a href="{start}">{words}</a></p>')
    (out / "index.html").write_text(
        rendering.page("betahat", f"<h1>betahat</h1>{''.join(doors)}", "", "site"), "utf-8"
    )
    return out / "index.html"


def _folded(parts: Sequence[str]) -> str:
    return (
        f"<details><summary>{escape(say('practice.solution'))}</summary>{''.join(parts)}</details>"
    )


def _cell(ran: Ran, fold_solutions: bool) -> Iterator[str]:
    cell = ran.cell
    if not cell.is_code:
        yield rendering.markdown().render(cell.text)
    elif not rendering.is_bare_call(cell.text) and "progress()" not in cell.text:
        yield rendering.code(cell.text)
    for value in ran.shown if "progress()" not in cell.text else ():
        yield f'<div class="output">{"".join(rendering.output(value))}</div>'
        if isinstance(value, Form) and fold_solutions:
            yield _folded(rendering.solution(value))


def _page(page: Page, languages: Sequence[str]) -> tuple[str, str]:
    with speaking(page.lang):
        parts, solution = [], list[str]()
        for ran in (*run(page, ("check", "notes")), None):
            if ran and ran.cell.tag == "solution":
                solution += _cell(ran, False)
                continue
            if solution:
                parts.append(_folded(solution))
            parts += _cell(ran, page.folder == "notebooks") if ran else ()
            solution = []
        top, end = (
            re.sub(r" · \[[^]]*\]\(\.\./\.\./solutions/[^)]*\)", "", links)
            for links in (assembly.top_links(page, languages), assembly.end_links(page))
        )
        top, heading, end = map(rendering.markdown().render, (top, assembly.heading(page), end))
        body = f"<nav>{top}</nav><main>{heading}{''.join(parts)}</main><nav>{end}</nav>"
        body = re.sub(
            r'(href="[^":]*)\.ipynb',
            r"\1.html",
            body.replace('href="../../solutions/', 'href="../../exercises/'),
        )
        title = say(f"course.titles.{page.number}")
        return str(page.path.with_suffix(".html")), rendering.page(title, body, "../../", "site")
