"""An assignment as a Moodle XML bank: a category for each problem, a cloze question for each variant."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from betahat.course.export import secrecy
from betahat.display import as_latex, as_text, feedback
from betahat.display.document import Block, Equation, Grid, Heading, Paragraph, Row, Table
from betahat.display.fields import fields
from betahat.engine.arithmetic import as_floats
from betahat.errors import BetahatError
from betahat.files import write_whole
from betahat.homework import questions
from betahat.homework.assignment import Assignment, title_of
from betahat.homework.variants import Spec
from betahat.language import say
from betahat.practice.problems import chain_of
from betahat.practice.screening import rounded_sheets
from betahat.practice.tasks import Chain
from betahat.practice.tolerance import MOST_MOVED


def write_bank(out: Path, assignment: Assignment, variants: int, seed: str | None = None) -> Path:
    title, quiz = title_of(assignment.heading), ElementTree.Element("quiz")
    path = out if out.suffix else out / f"{assignment.name}.xml"
    if path.exists() and path.suffix.lower() != ".xml":
        raise BetahatError("output_format", endings=[".xml"])
    if any("function" in problem for problem in assignment.problems):
        raise BetahatError("functions_in_moodle")
    seed = secrecy.seed_for(assignment, seed, path)
    drawn = assignment.variants("moodle", range(variants), seed)
    for number, specs in enumerate(zip(*drawn, strict=True), 1):
        _add(quiz, "category", category=f"$course$/{title.replace('/', '//')}/{number}")
        for variant, spec in enumerate(specs, 1):
            chain = chain_of(spec)
            chain.show_data = chain.fit is not None
            name = f"{title} {number}: {say('export.variant', number=variant)}"
            worked = "".join(map(_html, feedback.solution(chain)))
            _add(quiz, "cloze", name=name, questiontext=_cloze(spec, chain), generalfeedback=worked)
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree.indent(quiz)
    xml = ElementTree.tostring(quiz, "UTF-8", xml_declaration=True)
    write_whole(path, xml + f"\n<!--{secrecy.stamp(seed)}-->\n".encode())
    return path


def _add(quiz: ElementTree.Element, kind: str, **texts: str) -> None:
    question = ElementTree.SubElement(quiz, "question", type=kind)
    for tag, text in texts.items():
        holder = ElementTree.SubElement(
            question, tag, {} if tag in ("name", "category") else {"format": "html"}
        )
        ElementTree.SubElement(holder, "text").text = text


def _text(text: str) -> str:
    """Braces would open a gap, and backslashes or dollars maths."""
    safe = escape(as_text.printable(text), quote=False).replace("{", "&#123;")
    return re.sub(r"[\\$]", r"<span>\g<0></span>", safe)


def _table(rows: Any) -> str:
    return (
        '<table cellpadding="4">'
        + "".join(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" for cells in rows)
        + "</table>"
    )


def _html(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h5>{_text(text)}</h5>"
        case Paragraph(text):
            return f"<p>{_text(text)}</p>"
        case Table(header, rows):
            return _table(
                [
                    [f"<b>{_text(cell)}</b>" for cell in header],
                    *(map(_text, cells) for cells in rows),
                ]
            )
    assert isinstance(block, Equation)
    bare = [
        Grid(item.cells, rule=item.rule, bars=item.bars) if isinstance(item, Grid) else item
        for item in block.math.items
    ]
    return rf"<p>\(\displaystyle {escape(as_latex.aligned(Equation(Row(bare))), quote=False)}\)</p>"


def _in_gap(text: str) -> str:
    return re.sub(r"[}#]", r"\\\g<0>", escape(text, quote=False).replace("~", " "))


def _gaps(chain: Chain, name: str, sheets: list[dict[str, Any]]) -> Iterator[str]:
    """Moodle cannot follow a student's own rounding, so the tolerance has to hold all of it."""
    key = chain.answer_key
    truth, unit = as_floats(key.truth(name)), 0.5 * 10.0 ** -(key.decimals_for(name) or 0)
    drift = np.max([np.abs(as_floats(sheet[name]) - truth) for sheet in sheets], axis=0)
    # Rounding can leave a step undefined, as the root of a negative SSE: fmin passes over that.
    carried = np.fmin(1.05 * drift, MOST_MOVED * np.abs(truth))
    allowed = carried + np.maximum(unit, np.abs(truth) / 1000)
    three_digits = 0.5 * 10 ** (np.floor(np.log10(np.abs(truth) + 1e-99)) - 2)
    tolerances = np.maximum(allowed, three_digits) * (not key.must_be_exact(name))
    mistaken = [
        (m, as_floats(v))
        for m, v in key.mistaken_values(name, {})
        if np.shape(v) == truth.shape and m != "coarse_inverse"
    ]
    for index in np.ndindex(truth.shape):
        seen, tolerance = [truth[index]], tolerances[index]
        alternatives = [f"={truth[index]:.12g}:{tolerance:.4g}"]
        for mistake, values in mistaken:
            if all(abs(values[index] - other) > 2 * tolerance for other in seen):
                seen.append(values[index])
                words = say("practice.looks_like", mistake=feedback.mistake_name(mistake))
                alternatives.append(
                    f"%0%{values[index]:.12g}:{max(unit, abs(values[index]) / 500):.4g}#{_in_gap(words)}"
                )
        yield f"{{1:NUMERICAL:{'~'.join(alternatives)}}}"


def _cloze(spec: Spec, chain: Chain) -> str:
    chain.show_instruction = False  # ours would allow fractions, which Moodle cannot read
    chain.layout = "steps"
    parts = [
        *map(_html, questions.asked(spec, chain)),
        _html(Paragraph(say("export.moodle", decimals=spec["decimals"]))),
    ]
    sheets = list(rounded_sheets(chain))
    for field in fields(chain):
        if field.options:
            right = chain.solution()[field.name]
            options = "~".join(
                "=" * (value == right) + _in_gap(text) for value, text in field.options.items()
            )
            parts.append(f"<p>{_text(field.label)}: {{1:MULTICHOICE:{options}}}</p>")
            continue
        gaps = np.array(list(_gaps(chain, field.name, sheets)), object).reshape(
            (*field.shape, 1)[0], -1
        )
        rows = [
            [_text(label), *cells]
            for label, cells in zip(field.row_labels or [""] * len(gaps), gaps, strict=True)
        ]
        head = [["", *map(_text, field.column_labels)]] if field.column_labels else []
        label = _text(field.label) if field.in_words else rf"\({as_latex.symbol(field.label)}\)"
        parts.append(f"<p>{label} =</p>{_table(head + rows)}")
    return "\n".join(parts)
