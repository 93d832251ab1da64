"""The response to an answer: marks, the mistake by name, a hint, and the worked solution."""

import re
from collections.abc import Iterator
from functools import singledispatch
from typing import Any

import numpy as np

from betahat.display import values
from betahat.display.by_hand import Hand
from betahat.display.document import Atom, Block, Code, Heading, Paragraph, equation, op
from betahat.display.fields import Field, fields, plain_label, step_label, working_for
from betahat.display.formulas import record_of
from betahat.display.steps import calculation, entry_line, explain_step
from betahat.display.tasks import texts
from betahat.display.working import Working
from betahat.engine.graph import Rule, needs
from betahat.language import decimal_mark, has_message, listed, say, sentences
from betahat.language.numerals import separator
from betahat.practice.answers import Verdict
from betahat.practice.coding import Coding
from betahat.practice.reading import is_blank, read_number
from betahat.practice.store import Store
from betahat.practice.tasks import Chain, Choice, Expression, Numbers, Prediction, Task, Verdicts

MARKS = {"correct": "✓", "follows": "↳", "wrong": "✗", "unreadable": "?", "missing": "○"}
COMPARED = {
    "F_decision": ("F", "F_critical"),
    "t_decision": ("t", "t_critical"),
    "partial_decision": ("partial_F", "partial_critical"),
}
MADE_FROM = {"partial_F": ("extra_SS", "df_extra")}


def read_as(typed: Any) -> str:
    """How an entry was read, where that is not plain from the entry itself."""
    if is_blank(typed):
        return ""
    if not (ways := read_number(typed)):
        return say("practice.not_a_number")
    # In the reader's own notation 3.182 is plain, even though 3182 would count too.
    if re.fullmatch(rf"[-−]?[0-9]+([{decimal_mark()}][0-9]+)?", str(typed).strip()):
        return ""
    texts = [values.cell(way, 6) for way in ways]
    return ("= " if values.full_decimal(ways[0]) else "≈ ") + f" {say('practice.or')} ".join(texts)


def mistake_name(mistake: str) -> str:
    """A general mistake has a name; a task's own trap has only its message."""
    key = next(filter(has_message, (f"mistakes.{mistake}.name", mistake)), None)
    return say(key) if key else mistake


def comment(verdict: Verdict, field: Field | None = None, final: bool = False) -> str:
    """The status, where the fault lies, and the mistake by name. `final`: there is no next try."""
    parts = [say(f"practice.{'final' if final else 'status'}.{verdict.status}")]
    if verdict.entries and field and field.shape:
        places = [
            f"({f'{separator()} '.join(map(str, entry))})" if len(entry) > 1 else str(entry[0])
            for entry in verdict.entries
        ]
        parts.append(say("practice.at_fault", entries=places))
    if verdict.mistake and has_message(verdict.mistake):
        parts.append(say(verdict.mistake))
    elif verdict.mistake:
        parts.append(say("practice.looks_like", mistake=mistake_name(verdict.mistake)))
        parts.append(say(f"mistakes.{verdict.mistake}.advice"))
    return sentences(*parts, *map(str, verdict.remarks))


def on_answers(task: Task, verdicts: Verdicts) -> Iterator[Block]:
    by_name = {field.name: field for field in fields(task)}
    statuses = [verdict.status for verdict in verdicts.values()]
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
        follows = statuses.count("follows")
        in_method = say("practice.tally_follows", follows=follows) if follows else ""
        gaps = say("practice.still_empty", fields=listed(empty, 20)) if empty else ""
        yield Paragraph(sentences(tally, in_method, gaps), "aside")


def hint(task: Task) -> Iterator[Block]:
    yield from (Paragraph(paragraph.text, "note") for paragraph in texts(task, "hint"))


def _from_what_is_given(chain: Chain, name: str) -> Rule | None:
    """Given two sums of squares, a student finds the third from them, and not from the rows."""
    others = {"SSTO", "SSE", "SSR"} - {name}
    forms = chain.answer_key.forms(name) if others <= set(chain.show) else ()
    return next((rule for rule in forms if set(needs(rule)) == others), None)


def worked_step(chain: Chain, working: Working, name: str) -> Iterator[Block]:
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
        yield from explain_step(working, name, _from_what_is_given(chain, name))
    else:
        yield from calculation(working, name)
        for index in np.ndindex(working[name].shape) if name == "AB" else ():
            yield entry_line(working, name, record_of(working.definition(name)), index)


def solution(task: Task) -> Iterator[Block]:
    yield Heading(say("practice.solution"))
    yield from _worked(task)
    yield from texts(task, "solution")


@singledispatch
def _worked(task: Task) -> Iterator[Block]:
    yield from ()


@_worked.register
def _(task: Chain) -> Iterator[Block]:
    working = working_for(task)
    # A lecturer's own question may leave out what a step is made from, and may ask for several tests.
    is_own = not has_message(f"{task.key}.question")
    for name in task.ask:
        if is_own and not has_message(f"steps.{name}.title"):
            yield Heading(step_label(name))
        for earlier in {**COMPARED, **MADE_FROM}.get(name, ()) if is_own else ():
            if earlier not in (*task.ask, *task.show):
                yield from calculation(working, earlier)
        yield from worked_step(task, working, name)


@_worked.register
def _(task: Choice) -> Iterator[Block]:
    yield Paragraph(f"✓ {say(f'{task.key}.options.{task.right}', **task.values)}")
    yield Paragraph(say(f"{task.key}.feedback.{task.right}", **task.values))


@_worked.register
def _(task: Numbers) -> Iterator[Block]:
    to_six_digits = np.vectorize(lambda v: float(f"{v:.6g}") if isinstance(v, float) else v, "O")
    for field in fields(task):
        value = to_six_digits(np.array(task.answers[field.name], object))
        yield equation(Atom(field.label, "text"), op(":"), values.plain_matrix(value))


@_worked.register
def _(task: Expression) -> Iterator[Block]:
    yield Paragraph(f"{fields(task)[0].label}: {task.answer}")


@_worked.register
def _(task: Coding) -> Iterator[Block]:
    yield Code(task.solution()["answer"])


def notices(store: Store) -> list[Block]:
    return [Paragraph(str(store.notice), "note")] if store.notice else []
