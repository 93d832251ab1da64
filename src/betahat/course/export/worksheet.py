"""Variants of an assignment on paper, and their worked key."""

from html import escape
from pathlib import Path

from betahat.display import as_html, feedback, forms
from betahat.display.document import Heading
from betahat.homework import questions
from betahat.homework.assignment import read_assignment, title_of
from betahat.language import current, say
from betahat.practice.problems import chain_of

ON_PAPER = """<style>
:root { color-scheme: light; }
@page { margin: 16mm; }
@media print { .betahat-page { font-size: 13px; margin: 0; max-width: none; } }
section + section { break-before: page; margin-top: 3em; }
.field, fieldset, table { break-inside: avoid; }
article + article { break-before: page; }
.betahat .fields { overflow: visible; }
.name { margin: 1.2em 0; border-bottom: 1px solid; width: 60%; }
</style>"""


def write_worksheets(out: Path, source: str, variants: int) -> Path:
    assignment, taken = read_assignment(source), set[str]()
    title, sheets, keys = title_of(assignment.heading), [], []
    for variant in range(1, variants + 1):
        heading = f"{title}: {say('export.variant', number=variant)}"
        sheet = as_html.render(
            [Heading(heading, 1), *questions.paragraphs(assignment.heading["text"])]
        )
        sheet += f'<p class="name">{escape(say("export.name_line"))}</p>'
        key = as_html.render([Heading(f"{heading}. {say('export.key')}", 1)])
        for number, spec in enumerate(assignment.variant(f"paper {variant}", taken), 1):
            chain = chain_of(spec)
            chain.show_data = chain.fit is not None  # paper has no other way to give them
            asked = as_html.render([questions.heading(number, spec), *questions.asked(spec, chain)])
            reminder = f'<p class="aside">{escape(heading)}</p>' * (
                number > 1
            )  # on a page of its own
            sheet += f'<article class="betahat">{reminder}{asked}{forms.form(chain)}</article>'
            key += asked + as_html.render(list(feedback.solution(chain)))
        sheets.append(f"<section>{sheet}</section>")
        keys.append(f"<section>{key}</section>")
    out.mkdir(parents=True, exist_ok=True)
    for name, sections in (("worksheet", sheets), ("key", keys)):
        body = f"<style>{forms.style()}</style>{ON_PAPER}{''.join(sections)}"
        (out / f"{name}.html").write_text(as_html.page(title, body, current()), "utf-8")
    return out
