"""The feedback for one student: what they typed, how it was marked, and the worked solution."""

from collections.abc import Iterator, Sequence
from typing import Any

from betahat import limits
from betahat.display import feedback
from betahat.display.document import (
    Atom,
    Block,
    Code,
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
from betahat.practice.coding import Coding, is_written
from betahat.practice.reading import is_blank
from betahat.practice.tasks import Chain, Typed, Verdicts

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


def _on_steps(chain: Chain, typed: Typed, verdicts: Verdicts) -> Iterator[Block]:
    for field in fields(chain):
        verdict = verdicts[field.name]
        label = Atom(field.label, "text" if field.in_words else "symbol")
        sign = Atom(f"\u2003{feedback.MARKS[verdict.status]}", "text")
        yield equation(label, op(":"), _as_typed(field, typed.get(field.name)), sign)
        if verdict.status != "correct" or verdict.remarks:
            yield Paragraph(feedback.comment(verdict, field, final=True), "note")


def _on_function(typed: Typed, verdicts: Verdicts) -> Iterator[Block]:
    if is_written(source := typed.get("answer")):
        yield Code(shortened(str(source), limits.FUNCTION_LENGTH))
    for verdict in verdicts.values():
        words = f"{feedback.MARKS[verdict.status]} {feedback.comment(verdict, final=True)}"
        yield Paragraph(words, "plain" if verdict.status == "correct" else "note")


def student_report(
    record: dict[str, Any], marks: Marks, tasks: Sequence[Chain | Coding], hand_in: HandIn | None
) -> Iterator[Block]:
    yield Heading(title_of(record), 1)
    yield Paragraph(f"{marks.name} ({marks.id}): {_out_of(marks.score, marks.most)}")
    if marks.found != "marked" and (hand_in or not marks.corrections):
        yield Paragraph(say(f"homework.status.{marks.found}"), "note")
    if marks.waiting:
        yield Paragraph(say("homework.status.waiting"), "note")
    specs = record["students"][marks.id]["problems"]
    for number, (spec, score) in enumerate(zip(specs, marks.scores, strict=True), 1):
        if score is not None or hand_in:
            earned = _out_of(score, spec["points"])
            yield Heading(say("homework.question_marked", number=number, score=earned), 1)
        if number in marks.corrections:
            yield Paragraph(f"{say('homework.corrected')} {marks.corrections[number][1]}", "note")
        if hand_in:  # a student who may yet hand in again is not shown the solution
            task, verdicts = tasks[number - 1], marks.verdicts[number - 1]
            typed = hand_in.answers.get(str(number), {})
            yield from questions.asked(spec, task)
            yield Heading(say("homework.your_answers"))
            if isinstance(task, Coding):
                yield from _on_function(typed, verdicts)
            else:
                yield from _on_steps(task, typed, verdicts)
            yield from feedback.solution(task) if score is not None else ()
