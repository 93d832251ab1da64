"""The response to an answer: marks, the mistake by name, a hint, and the worked solution."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from betahat.display import values
from betahat.display.by_hand import Hand
from betahat.display.document import Atom, Block, Heading, Paragraph, equation, op
from betahat.display.formulas import record_of
from betahat.display.steps import calculation, entry_line, explain_step
from betahat.display.tasks import Field, fields, plain_label, texts, working_for
from betahat.display.working import Working
from betahat.language import has_message, listed, say
from betahat.language.numerals import separator
from betahat.practice.answers import Verdict
from betahat.practice.reading import is_blank, read_number
from betahat.practice.tasks import Chain, Choice, Expression, Numbers, Prediction, Task, Verdicts

MARKS = {"correct": "✓", "follows": "↳", "wrong": "✗", "unreadable": "?", "missing": "○"}
COMPARED = {
    "F_decision": ("F", "F_critical"),
    "t_decision": ("t", "t_critical"),
    "partial_decision": ("partial_F", "partial_critical"),
}


def read_as(typed: Any) -> str:
    """How an entry was read, where that is not plain from the entry itself."""
    if is_blank(typed):
        return ""
    if not (ways := read_number(typed)):
        return say("practice.not_a_number")
    texts = [values.cell(way, 6) for way in ways]
    if texts == [str(typed).strip().replace("-", "−")]:
        return ""
    return ("= " if values.full_decimal(ways[0]) else "≈ ") + f" {say('practice.or')} ".join(texts)


def mistake_name(mistake: str) -> str:
    return (
        say(f"mistakes.{mistake}.name")
        if has_message(f"mistakes.{mistake}.name")
        else say(mistake)
        if has_message(mistake)
        else mistake
    )


def comment(verdict: Verdict, field: Field | None = None, final: bool = False) -> str:
    """The status, where the fault lies, and the mistake by name. `final`: there is no next try."""
    parts = [say(f"practice.{'final' if final else 'status'}.{verdict.status}")]
    if verdict.entries and field and field.shape:
        places = [
            f"({f'{separator()} '.join(map(str, entry))})" if len(entry) > 1 else str(entry[0])
            for entry in verdict.entries
        ]
        parts.append(say("practice.at_fault", entries=places))
    if verdict.mistake:
        general = f"mistakes.{verdict.mistake}"
        parts += (
            [say(verdict.mistake)]
            if has_message(verdict.mistake)
            else [
                say("practice.looks_like", mistake=say(f"{general}.name")),
                say(f"{general}.advice"),
            ]
        )
    return " ".join([*parts, *map(str, verdict.remarks)])


def on_answers(task: Task, verdicts: Verdicts) -> Iterator[Block]:
    by_name, statuses = (
        {field.name: field for field in fields(task)},
        [v.status for v in verdicts.values()],
    )
    several = len(verdicts) > 1
    if several and set(statuses) in ({"correct"}, {"missing"}):
        yield Paragraph(f"{MARKS[statuses[0]]} {say(f'practice.all_{statuses[0]}')}")
        return
    for name, verdict in verdicts.items():
        if not several or verdict.status not in ("correct", "missing") or verdict.remarks:
            label = f"{plain_label(by_name[name])}: " if several else ""
            words = comment(verdict, by_name.get(name), final=isinstance(task, Prediction))
            yield Paragraph(f"{MARKS[verdict.status]} {label}{words}")
    if several:
        empty = [
            plain_label(by_name[name])
            for name, verdict in verdicts.items()
            if verdict.status == "missing"
        ]
        tally = say("practice.tally", right=statuses.count("correct"), steps=len(statuses))
        yield Paragraph(
            f"{tally} {say('practice.still_empty', fields=listed(empty, 20))}" if empty else tally,
            "aside",
        )


def hint(task: Task) -> Iterator[Block]:
    yield from (Paragraph(paragraph.text, "note") for paragraph in texts(task, "hint"))


def worked_step(working: Working, name: str) -> Iterator[Block]:
    if name in COMPARED:
        statistic, critical = (float(np.ravel(working[step])[-1]) for step in COMPARED[name])
        key = "practice.rejected" if working.graph[name] else "practice.kept"
        yield Paragraph(
            say(
                key,
                name="|t|" if name == "t_decision" else "F",
                statistic=abs(statistic),
                critical=critical,
            )
        )
    elif name in ("det_M", "M_inv", "unknowns"):
        method = {"det_M": "determinant", "M_inv": "adjugate", "unknowns": "cramer"}[name]
        yield from Hand(working["M"], working.graph.given.get("b")).explain(method)
    elif has_message(f"steps.{name}.title"):
        yield from explain_step(working, name)
    else:
        yield from calculation(working, name)
        for index in np.ndindex(working[name].shape) if name == "AB" else ():
            yield entry_line(working, name, record_of(working.definition(name)), index)


def solution(task: Task) -> Iterator[Block]:
    yield Heading(say("practice.solution"))
    if isinstance(task, Chain):
        working = working_for(task)
        for name in task.ask:
            yield from worked_step(working, name)
    elif isinstance(task, Choice):
        yield Paragraph(f"✓ {say(f'{task.key}.options.{task.right}', **task.values)}")
        yield Paragraph(say(f"{task.key}.feedback.{task.right}", **task.values))
    elif isinstance(task, Numbers):
        for field in fields(task):
            value = np.array(task.answers[field.name], object)
            shown = values.plain_matrix(
                np.vectorize(lambda v: float(f"{v:.6g}") if isinstance(v, float) else v, "O")(value)
            )
            yield equation(Atom(field.label, "text"), op(":"), shown)
    elif isinstance(task, Expression):
        yield Paragraph(f"{fields(task)[0].label}: {task.answer}")
    yield from texts(task, "solution")
