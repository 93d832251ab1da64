"""The report for the lecturer: what needs attention, and how the class did on each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from betahat.display import feedback
from betahat.display.document import Block, Heading, Paragraph, Table
from betahat.display.fields import step_label
from betahat.display.values import percent
from betahat.homework.assignment import title_of
from betahat.homework.collecting import Collection
from betahat.homework.scores import Marks
from betahat.language import say, sentences
from betahat.practice.tasks import Verdicts


def _words(key: str, **values: object) -> str:
    return say(f"homework.report.{key}", **values)


def class_report(
    collection: Collection, marks: Sequence[Marks], unmatched: Sequence[Marks]
) -> Iterator[Block]:
    scores = [m.score for m in marks if m.score is not None]
    yield Heading(_words("title", title=title_of(collection.record)), 1)
    yield Paragraph(_words("marked", marked=len(scores), students=len(marks)))
    if scores:
        spread = {"median": median(scores), "low": min(scores), "high": max(scores)}
        yield Paragraph(_words("spread", **spread, points=marks[0].most))
    yield Heading(_words("attention"))
    yield from list(_attention(collection, marks, unmatched)) or [Paragraph(_words("nothing"))]
    marked = [m.verdicts for m in marks if m.verdicts]
    for number, by_student in enumerate(zip(*marked, strict=True), 1):
        if all(by_student):  # no function is waiting
            yield Heading(_words("question", number=number))
            yield _by_step(by_student)
    yield from _mistakes(marked)


def _attention(
    collection: Collection, marks: Sequence[Marks], unmatched: Sequence[Marks]
) -> Iterator[Block]:
    def row(m: Marks) -> list[str]:
        corrected = say("homework.corrected") if m.corrections else ""
        waiting = say("homework.status.waiting") if m.waiting else ""
        found = "" if waiting and m.found == "marked" else say(f"homework.status.{m.found}")
        named = _words("first_file") if m.found == "duplicate" else ""
        status = sentences(found, named, waiting, corrected)
        return [m.id, m.name, status, "; ".join(collection.submissions[m.id].paths[:4])]

    if any(m.waiting for m in marks):
        yield Paragraph(_words("no_sandbox"), "note")
    if rows := [row(m) for m in marks if m.status != "marked"]:
        yield Table(["id", *map(_words, ("name", "status", "files"))], rows, 4)
    yield from (Paragraph(str(remark), "note") for remark in collection.remarks)
    marked = [m for m in marks if m.verdicts]
    concerned = {
        "not_in_gradebook": unmatched,
        "also_other": [
            m for m in marked if "other_variant" in collection.submissions[m.id].failures
        ],
        "unreadable": [
            m for m in marked if any(v.has_unreadable for q in m.verdicts for v in q.values())
        ],
    }
    for key, students in concerned.items():
        yield from (Paragraph(_words(key, name=m.name, id=m.id), "note") for m in students)


def _by_step(by_student: Sequence[Verdicts]) -> Table:
    statuses, rows = list(feedback.MARKS), []
    for step in by_student[0]:
        counts = Counter(verdicts[step].status for verdicts in by_student)
        credit = sum(verdicts[step].credit for verdicts in by_student) / len(by_student)
        rows.append([step_label(step), *(str(counts[s]) for s in statuses), percent(credit)])
    header = ["step", *(f"columns.{status}" for status in statuses), "credit"]
    return Table(list(map(_words, header)), rows)


def _mistakes(marked: Sequence[list[Verdicts]]) -> Iterator[Block]:
    by_student = ({v.mistake for q in student for v in q.values()} for student in marked)
    if counts := Counter(name for names in by_student for name in names if name):
        yield Heading(_words("mistakes"))
        commonest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:10]
        rows = [[feedback.mistake_name(name), str(n)] for name, n in commonest]
        yield Table([say("course.mistake"), _words("students")], rows)
