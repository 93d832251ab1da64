"""Variants of an assignment on paper, and their worked key."""

from html import escape
from pathlib import Path
from typing import Any

from betahat.course.export import secrecy
from betahat.display import as_html, feedback, forms
from betahat.display.document import Code, Heading, Paragraph
from betahat.files import write_whole
from betahat.homework import questions
from betahat.homework.assignment import Assignment, title_of
from betahat.homework.variants import Spec, task_of
from betahat.language import current, say
from betahat.practice.coding import Coding

ON_PAPER = """<style>
:root { color-scheme: light; }
@page { margin: 14mm 16mm; }
@media screen { section + section { margin-top: 3em; } }
@media print { .betahat-page { font-size: 13px; margin: 0; max-width: none; } }
section + section, article + article { break-before: page; }
.field, fieldset, table, .matrix, .anova { break-inside: avoid; }
[role="heading"] { break-after: avoid; }
.betahat.betahat .fields, .betahat.betahat .wide { overflow: visible; }
.betahat.betahat .box { display: inline-block; margin: 1px 0; }
.box small, .box .mark { display: none; }
.name { margin: 1.2em 0; border-bottom: 1px solid; width: 60%; }
</style>"""


def _section(variant: int, body: str) -> str:
    """Each printed page says which variant it belongs to, since loose pages get mixed up."""
    footer = (
        f'@bottom-right {{ content: "{say("export.variant", number=variant)}"; font-size: 11px; }}'
    )
    style = f"<style>@page v{variant} {{ {footer} }}</style>"
    return f'<section style="page: v{variant}">{style}{body}</section>'


def write_worksheets(
    out: Path, assignment: Assignment, variants: int, seed: str | None = None
) -> Path:
    seed = secrecy.seed_for(assignment, seed, out / "key.html")
    title, sheets, keys = title_of(assignment.heading), [], [f"<!--{secrecy.stamp(seed)}-->"]
    origin = as_html.render([Paragraph(say("export.seed", seed=seed), "aside")]) if seed else ""
    for variant, specs in enumerate(assignment.variants("paper", range(1, variants + 1), seed), 1):
        heading = f"{title}: {say('export.variant', number=variant)}"
        sheet, key = _sheet_and_key(heading, assignment.heading["text"], specs)
        sheets.append(_section(variant, sheet))
        keys.append(_section(variant, (origin if variant == 1 else "") + key))
    out.mkdir(parents=True, exist_ok=True)
    for name, sections in (("key", keys), ("worksheet", sheets)):
        body = f"<style>{forms.style()}</style>{ON_PAPER}{''.join(sections)}"
        write_whole(out / f"{name}.html", as_html.page(title, body, current()))
    return out


def _sheet_and_key(heading: str, text: Any, specs: list[Spec]) -> tuple[str, str]:
    sheet = as_html.render([Heading(heading, 1), *questions.paragraphs(text)])
    sheet += f'<p class="name">{escape(say("export.name_line"))}</p>'
    key = as_html.render([Heading(f"{heading}. {say('export.key')}", 1)])
    for number, spec in enumerate(specs, 1):
        if isinstance(task := task_of(spec), Coding):
            blanks = as_html.render([Code(task.source("\n" * 14))])
        else:
            task.show_data = task.fit is not None  # paper has no other way to give them
            blanks = forms.form(task)
        asked = as_html.render([questions.heading(number, spec), *questions.asked(spec, task)])
        sheet += f'<article class="betahat">{asked}{blanks}</article>'
        key += asked + as_html.render(list(feedback.solution(task)))
    return sheet, key
