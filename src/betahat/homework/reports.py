"""The feedback for one student, and the report on the class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from betahat.display import feedback, tasks
from betahat.display.document import (
    Atom,
    Block,
    Grid,
    Heading,
    Math,
    Paragraph,
    Table,
    equation,
    op,
)
from betahat.display.meanings import percent
from betahat.homework import questions
from betahat.homework.assignment import title_of
from betahat.homework.collecting import Collection
from betahat.homework.hand_in import HandIn
from betahat.homework.scores import Marks
from betahat.language import decimal, say
from betahat.practice.answers import Answer
from betahat.practice.reading import is_blank
from betahat.practice.tasks import Chain


def _out_of(score: float | None, points: float) -> str:
    return (
        say("homework.no_score")
        if score is None
        else say("homework.score", score=decimal(score, 6), points=points)
    )


def _as_typed(field: tasks.Field, typed: Any) -> Math:
    answer, options = Answer(typed), field.options or {}
    cells = [
        Atom("–" if is_blank(c) else options.get(str(c), str(c)[:60]), "text")
        for c in answer.cells[:200]
    ]
    if len(cells) < 2:
        return cells[0] if cells else Atom("–", "text")
    width = max(1, min(answer.shape[1], len(cells)))
    return Grid([cells[start : start + width] for start in range(0, len(cells) - width + 1, width)])


def for_student(
    record: dict[str, Any], marks: Marks, chains: Sequence[Chain], hand_in: HandIn | None
) -> Iterator[Block]:
    yield Heading(title_of(record), 1)
    yield Paragraph(f"{marks.name} ({marks.id}): {_out_of(marks.score, marks.most)}")
    if marks.found != "marked":
        yield Paragraph(say(f"homework.status.{marks.found}"), "note")
    specs = record["students"][marks.id]["problems"]
    for number, (spec, score) in enumerate(zip(specs, marks.scores, strict=True), 1):
        if score is not None:
            yield Heading(
                say(
                    "homework.question_marked", number=number, score=_out_of(score, spec["points"])
                ),
                1,
            )
        if number in marks.corrections:
            yield Paragraph(f"{say('homework.corrected')} {marks.corrections[number][1]}", "note")
        if hand_in:  # a student who may yet hand in again is not shown the solution
            chain, typed = chains[number - 1], hand_in.answers.get(str(number), {})
            yield from questions.asked(spec, chain)
            yield Heading(say("homework.your_answers"))
            for field in tasks.fields(chain):
                verdict = marks.verdicts[number - 1][field.name]
                label = Atom(field.label, "text" if field.in_words else "symbol")
                sign = Atom(f"\u2003{feedback.MARKS[verdict.status]}", "text")
                yield equation(label, op(":"), _as_typed(field, typed.get(field.name)), sign)
                if verdict.status != "correct":
                    yield Paragraph(feedback.comment(verdict, field, final=True), "note")
            yield from feedback.solution(chain)


def class_report(
    collection: Collection, marks: Sequence[Marks], unmatched: Sequence[Marks]
) -> Iterator[Block]:
    def words(key: str, **values: object) -> str:
        return say(f"homework.report.{key}", **values)

    scores = [m.score for m in marks if m.score is not None]
    yield Heading(words("title", title=title_of(collection.record)), 1)
    yield Paragraph(words("marked", marked=len(scores), students=len(marks)))
    if scores:
        yield Paragraph(
            words(
                "spread",
                median=median(scores),
                low=min(scores),
                high=max(scores),
                points=marks[0].most,
            )
        )
    yield Heading(words("attention"))
    rows = [
        [
            m.id,
            m.name,
            say(f"homework.status.{m.found}")
            + f" {say('homework.corrected')}" * bool(m.corrections),
            "; ".join(collection.submissions[m.id].paths[:4]),
        ]
        for m in marks
        if m.status != "marked"
    ]
    remarks = [
        *map(str, collection.remarks),
        *(words("not_in_gradebook", name=m.name, id=m.id) for m in unmatched),
    ]
    remarks += [
        words("also_other", name=m.name, id=m.id)
        for m in marks
        if m.verdicts and "other_variant" in collection.submissions[m.id].failures
    ]
    remarks += [
        words("unreadable", name=m.name, id=m.id)
        for m in marks
        if any(v.status == "unreadable" for q in m.verdicts for v in q.values())
    ]
    yield from [Table(["id", words("name"), words("status"), words("files")], rows, 4)] * bool(rows)
    yield from (Paragraph(remark, "note") for remark in remarks)
    yield from [Paragraph(words("nothing"))] * (not rows and not remarks)
    marked = [m.verdicts for m in marks if m.verdicts]
    for number, by_student in enumerate(zip(*marked, strict=True), 1):
        yield Heading(words("question", number=number))
        statuses, rows = list(feedback.MARKS), []
        for step in by_student[0]:
            counts = Counter(verdicts[step].status for verdicts in by_student)
            credit = sum(verdicts[step].credit for verdicts in by_student) / len(by_student)
            rows.append(
                [
                    tasks.step_label(step),
                    *(str(counts[status]) for status in statuses),
                    percent(credit),
                ]
            )
        yield Table(
            [words("step"), *map(words, (f"columns.{s}" for s in statuses)), words("credit")], rows
        )
    mistakes = Counter(
        name
        for student in marked
        for name in {v.mistake for q in student for v in q.values()}
        if name
    )
    if mistakes:
        yield Heading(words("mistakes"))
        commonest = sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:10]
        yield Table(
            [say("course.mistake"), words("students")],
            [[feedback.mistake_name(k), str(n)] for k, n in commonest],
        )
