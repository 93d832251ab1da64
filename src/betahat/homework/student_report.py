"""The feedback for one student: what they typed, how it was marked, and the worked solution."""

from collections.abc import Iterator, Sequence
from typing import Any

from betahat.display import feedback
from betahat.display.document import (
    Atom,
    Block,
    Grid,
    Heading,
    Math,
    Paragraph,
    equation,
    op,
)
from betahat.display.fields import Field, fields
from betahat.display.values import shortened
from betahat.homework import questions
from betahat.homework.assignment import title_of
from betahat.homework.hand_in import HandIn
from betahat.homework.scores import Marks
from betahat.language import decimal, say
from betahat.practice.answers import Answer
from betahat.practice.reading import is_blank
from betahat.practice.tasks import Chain

MOST_LETTERS = 60


def _out_of(score: float | None, points: float) -> str:
    return (
        say("homework.no_score")
        if score is None
        else say("homework.score", score=decimal(score, 6), points=points)
    )


def _as_typed(field: Field, typed: Any) -> Math:
    answer, options = Answer(typed), field.options or {}
    cells = [
        Atom("–" if is_blank(c) else options.get(str(c), shortened(str(c), MOST_LETTERS)), "text")
        for c in answer.cells[:200]
    ]
    if len(cells) < 2:
        return cells[0] if cells else Atom("–", "text")
    width = max(1, min(answer.shape[1], len(cells)))
    return Grid([cells[start : start + width] for start in range(0, len(cells) - width + 1, width)])


def student_report(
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
            for field in fields(chain):
                verdict = marks.verdicts[number - 1][field.name]
                label = Atom(field.label, "text" if field.in_words else "symbol")
                sign = Atom(f"\u2003{feedback.MARKS[verdict.status]}", "text")
                yield equation(label, op(":"), _as_typed(field, typed.get(field.name)), sign)
                if verdict.status != "correct" or verdict.remarks:
                    yield Paragraph(feedback.comment(verdict, field, final=True), "note")
            yield from feedback.solution(chain)
