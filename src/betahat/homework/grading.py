"""Marking a class. Marks come from the assignment folder alone, whatever a hand-in claims."""

import tempfile
from pathlib import Path

from betahat.display.explanation import Explanation
from betahat.errors import BetahatError
from betahat.files import Track, writing
from betahat.homework import gradebooks
from betahat.homework.assigning import CORRECTIONS, read_record
from betahat.homework.assignment import title_of
from betahat.homework.class_report import class_report
from betahat.homework.collecting import Collection
from betahat.homework.functions import Marking, marking_functions
from betahat.homework.roster import file_stem, read_roster
from betahat.homework.scores import Corrections, Marks, read_corrections
from betahat.homework.student_report import student_report
from betahat.homework.variants import task_of
from betahat.language import decimal_mark, speaking
from betahat.practice.coding import Coding

RESULTS = (
    "feedback",
    "report.html",
    "moodle-feedback.zip",
    "moodle-grades.csv",
    "canvas-grades.csv",
    "grades-semicolon.csv",
    "grades.csv",
)


def grade(
    folder: Path,
    submissions: Path,
    out: Path,
    gradebook: Path | None = None,
    column: str | None = None,
    without_sandbox: bool = False,
    track: Track = list,
) -> list[Marks]:
    record = read_record(folder)
    corrections = read_corrections(folder / CORRECTIONS, record["students"])
    book = read_roster(gradebook) if gradebook else None
    if book and book.kind == "plain":
        raise BetahatError("not_a_gradebook", file=book.sheet.name)
    if (folder / "key").resolve().is_relative_to(
        submissions.resolve()
    ) and submissions.resolve().name != "key":
        raise BetahatError("key_among_submissions", folder=str(submissions))
    collection = Collection(record, submissions)
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        # All is written aside first, so that an interrupted run leaves the earlier results whole.
        with tempfile.TemporaryDirectory(prefix=".grading-", dir=out) as staging:
            new = Path(staging)
            (new / "feedback").mkdir()
            with marking_functions(collection, without_sandbox) as functions:
                marks = [
                    _mark(collection, each, functions, corrections[each], new / "feedback")
                    for each in track(list(record["students"]))
                ]
            texts, pairs = {"grades.csv": gradebooks.grades(marks)}, []
            if decimal_mark() == ",":  # what Excel expects in these countries
                texts["grades-semicolon.csv"] = gradebooks.grades(marks, ",")
            if book:
                pairs = list(gradebooks.matched(book, marks, record["roster"] == book.kind))
                texts[f"{book.kind}-grades.csv"] = gradebooks.filled_in(
                    book, pairs, title_of(record), column
                )
                if book.kind == "moodle":
                    gradebooks.pack_for_moodle(pairs, new / "feedback", new / "moodle-feedback.zip")
            entered = {m.id for _, m in pairs}
            unmatched = [m for m in marks if book and m.id not in entered]
            texts["report.html"] = Explanation(class_report(collection, marks, unmatched)).html(
                standalone=True
            )
            for name, text in texts.items():
                (new / name).write_bytes(text.encode(errors="replace"))
            _swap_in(new, out)
    return marks


def _mark(
    collection: Collection,
    student_id: str,
    functions: Marking,
    corrections: Corrections,
    feedback: Path,
) -> Marks:
    student, submission = (
        collection.record["students"][student_id],
        collection.submissions[student_id],
    )
    hand_in = submission.hand_in
    tasks = [task_of(spec) for spec in student["problems"]] if hand_in else []
    verdicts = [
        functions[student_id, i].result()
        if isinstance(task, Coding)
        else task.mark(hand_in.answers.get(str(i), {}))
        for i, task in enumerate(tasks, 1)
        if hand_in
    ]
    points = [spec["points"] for spec in student["problems"]]
    marks = Marks(student_id, student["name"], submission.status, points, verdicts, corrections)
    with speaking(student["lang"]):
        page = Explanation(student_report(collection.record, marks, tasks, hand_in)).html(
            standalone=True
        )
    (feedback / f"{file_stem(student_id)}.html").write_bytes(page.encode(errors="replace"))
    return marks


def _swap_in(new: Path, out: Path) -> None:
    """Undone if it fails half way, as it does on Windows while Excel has a table open."""
    (old := new / "earlier").mkdir()
    moves = [(out / name, old / name) for name in RESULTS if (out / name).exists()]
    moves += [(new / name, out / name) for name in RESULTS if (new / name).exists()]
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.rename(source)
        raise
