"""A class list: our own plain one, a Moodle grading worksheet, or a Canvas gradebook."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from betahat.data.sheets import Sheet, read_sheet
from betahat.data.syntax import normal
from betahat.errors import BetahatError, known_language

HEADINGS = (
    "id",
    "name",
    "lang",
    "Id",
    "ID",
    "Name",
    "Student",
    "Section",
    "Identifier",
    "Full name",
)
PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    lang: str | None
    row: int  # in the sheet


@dataclass(frozen=True)
class Roster:
    kind: str  # plain, moodle or canvas
    sheet: Sheet
    students: list[Student]


def file_stem(student_id: str) -> str:
    """The id as a file name that is safe on every system, and different for different ids."""
    stem = "".join(c if c.isalnum() or c in "-_.@" else quote(c, safe="") for c in student_id)
    reserved = re.match(r"(?i)[.-]|(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem)
    return f"%{ord(stem[0]):02X}{stem[1:]}" if reserved else stem


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path, HEADINGS)
    headings, width = [name.casefold() for name in sheet.header], len(sheet.header)
    for line, cells in zip(sheet.lines, sheet.rows, strict=True):
        if len(cells) < min(2, width) or "".join(cells[width:]).strip():
            raise BetahatError(
                "file_ragged", file=sheet.name, line=line, cells=len(cells), width=width
            )
    rows = [
        dict(zip(headings, [*map(normal, cells), *[""] * width], strict=False))
        for cells in sheet.rows
    ]
    participants = [PARTICIPANT.fullmatch(row[headings[0]]) for row in rows]
    if "id" in headings and "name" in headings:
        kind, entries = "plain", [(row["id"], row["name"], row.get("lang")) for row in rows]
    elif "id" in headings and "section" in headings:
        names = headings[: headings.index("id")]
        kind, entries = (
            "canvas",
            [(row["id"], ", ".join(row[n] for n in names), None) for row in rows],
        )
    elif (
        width > 3 and all(participants) and len({match[1] for match in participants if match}) == 1
    ):
        pairs = zip(participants, rows, strict=True)
        kind, entries = (
            "moodle",
            [(match[2], row[headings[1]], None) for match, row in pairs if match],
        )
    else:
        raise BetahatError("roster_columns", file=sheet.name, columns=sheet.header)
    students, seen = [], set()
    for row, (student_id, name, lang) in enumerate(entries):
        if kind == "canvas" and not student_id:
            continue  # Points Possible, and its like
        where = {"file": sheet.name, "line": sheet.lines[row]}
        if not student_id or len(file_stem(student_id).encode()) > 150:
            raise BetahatError("roster_id", **where)
        if student_id.casefold() in seen:  # they would share a file on Windows and macOS
            raise BetahatError("roster_repeat", **where, id=student_id)
        seen.add(student_id.casefold())
        students.append(Student(student_id, name, known_language(lang) if lang else None, row))
    if not students:
        raise BetahatError("file_empty", file=sheet.name)
    return Roster(kind, sheet, students)
