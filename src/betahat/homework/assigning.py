"""The assignment folder: each student's problems, their notebook, and a hand-in for full marks."""

import json
from pathlib import Path
from typing import Any

from betahat.display import as_markdown
from betahat.display.document import Heading, Paragraph
from betahat.errors import BetahatError
from betahat.files import Track, notebook_text, write_whole, writing
from betahat.homework import questions
from betahat.homework.assignment import Assignment, digest, numbers_of, title_of
from betahat.homework.hand_in import HandIn
from betahat.homework.roster import Roster, file_stem
from betahat.homework.student import sheet_version
from betahat.homework.variants import for_student, task_of
from betahat.language import current, say, speaking
from betahat.practice.coding import Coding

RECORD, FORMAT, VERSION = "assignment.json", "betahat-assignment", 2
CORRECTIONS = "corrections.csv"


def read_record(folder: Path) -> dict[str, Any]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == FORMAT and record["version"] in (1, VERSION) and record["students"]:
            return {"seed": "", **record}  # version 1 had no secret seed
    except (OSError, ValueError, KeyError, TypeError):
        raise BetahatError("not_an_assignment", folder=str(folder), file=RECORD) from None
    raise BetahatError("newer_format", file=RECORD)


def assign(
    assignment: Assignment,
    roster: Roster,
    folder: Path,
    seed: str | None = None,
    track: Track = list,
) -> tuple[int, int]:
    """Give each student who has none a variant. Returns how many were added, and how many kept."""
    record = {
        "format": FORMAT,
        "version": VERSION,
        **assignment.heading,
        "roster": roster.kind,
        "seed": assignment.secret(seed),
        "students": {},
    }
    if (folder / RECORD).exists():
        record = read_record(folder)
    if record["id"] != assignment.heading["id"] or seed not in (None, record["seed"]):
        raise BetahatError("other_assignment", folder=str(folder))
    students: dict[str, Any] = record["students"]
    taken = {numbers_of(spec) for student in students.values() for spec in student["problems"]}
    known, kept = {student_id.casefold() for student_id in students}, len(students)
    # Excel drops an id's leading zeros when it saves the roster again.
    people = {(student_id.lstrip("0"), each["name"]) for student_id, each in students.items()}
    new = [s for s in roster.students if s.id.casefold() not in known]
    for student in track([s for s in new if (s.id.lstrip("0"), s.name) not in people]):
        problems = assignment.variant(student.id, taken, record["seed"])
        variant = digest([record["id"], student.id, problems])
        students[student.id] = {
            "name": student.name,
            "lang": student.lang or current(),
            "variant": variant,
            "problems": problems,
        }
    with writing(folder):
        for part in ("students", "key"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        write_whole(folder / RECORD, json.dumps(record))
        for student_id in track(list(students)):
            for path, make in (
                (f"students/{file_stem(student_id)}.ipynb", _notebook),
                (f"key/{file_stem(student_id)}.json", _key),
            ):
                if not (folder / path).exists():
                    write_whole(folder / path, make(record, student_id))
        if not (folder / CORRECTIONS).exists():
            write_whole(folder / CORRECTIONS, "\ufeffid,question,score,comment\r\n")
    return len(students) - kept, kept


def _key(record: dict[str, Any], student_id: str) -> str:
    student = record["students"][student_id]
    answers = {str(i): task_of(spec).solution() for i, spec in enumerate(student["problems"], 1)}
    return HandIn(record["id"], student_id, student["variant"], 0.0, answers).as_json()


def _notebook(record: dict[str, Any], student_id: str) -> str:
    student = record["students"][student_id]
    identity = {"assignment": record["id"], "student": student_id, "variant": student["variant"]}
    sheet = {
        "version": sheet_version(student["problems"]),
        "name": record["name"],
        **identity,
        "lang": student["lang"],
        "problems": list(map(for_student, student["problems"])),
    }
    with speaking(student["lang"]):
        opening = [
            Heading(title_of(record), 0),
            Paragraph(f"{student['name']} ({student_id})"),
            *questions.paragraphs(record["text"]),
        ]
        cells: list[tuple[str, str, dict[str, Any]]] = [
            (
                "markdown",
                as_markdown.render([*opening, *questions.instructions(student["problems"])]),
                {},
            ),
            (
                "code",
                f"from betahat.homework import Homework\n\nhomework = Homework({json.dumps(sheet)!r})",
                {"betahat": {"sheet": identity}, "jupyter": {"source_hidden": True}},
            ),
        ]
        for number, spec in enumerate(student["problems"], 1):
            cells.append(("markdown", as_markdown.render([questions.heading(number, spec)]), {}))
            if "function" in spec:
                task = Coding(spec["function"])
                cells.append(
                    ("markdown", as_markdown.render(list(questions.asked(spec, task))), {})
                )
                cells.append(
                    (
                        "code",
                        f"%%homework {number}\n{task.source()}",
                        {"betahat": {"function": number}},
                    )
                )
                continue
            if "kind" not in spec:
                cells.append(("code", f"data = homework.data({number})\ndata.head()", {}))
            cells.append(("code", f"homework.question({number})", {}))
        cells += [
            ("markdown", f"## {say('homework.handing_in')}", {}),
            ("code", "homework.hand_in()", {}),
        ]
    return notebook_text(cells)
