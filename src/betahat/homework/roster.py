"""A class list: our own plain one, a Moodle grading worksheet, or a Canvas gradebook."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from betahat.data.sheets import Sheet, read_sheet
from betahat.data.syntax import normal
from betahat.errors import BetahatError, known_language
from betahat.language.choice import matching

# As registries head these columns. The likeliest ids come first.
IDS = (
    "id", "Student ID", "Student number", "ID number", "Matrikelnummer", "Matrikelnr.", "Matr.-Nr.", "mtknr",
    "Номер зачётной книжки", "Номер зачетной книжки", "Зачётка", "Студенческий билет", "학번", "学号",
)  # fmt: skip
NAMES = (
    "name", "Full name", "Student name", "First name", "Last name", "Surname", "Vorname", "Nachname",
    "ФИО", "Фамилия", "Имя", "Отчество", "이름", "성명", "姓名",
)  # fmt: skip
WHOLE_NAMES = ("fullname", "studentname", "фио", "성명", "姓名")
LANGUAGES = ("lang", "language", "sprache", "язык", "언어", "语言")
HEADINGS = (*IDS, *NAMES, "lang", "Id", "ID", "Name", "Student", "Section", "Identifier")
Entry = tuple[str, str, str | None]  # id, name and language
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


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _joined(parts: list[str]) -> str:
    """A name from its parts, unless one of them is the whole name already."""
    longest = max(parts, key=len)
    whole = all(part in longest for part in parts) and " " in longest
    return longest if whole else normal(" ".join(parts))


def _entries(sheet: Sheet) -> tuple[str, list[Entry]]:
    """Which kind of list it is, and an entry for each row."""
    headings, width = list(map(_letters, sheet.header)), len(sheet.header)
    rows = [[*map(normal, cells), *[""] * (width + 1)] for cells in sheet.rows]
    plain_id = headings.index("id") if "id" in headings else None
    if plain_id is None or "name" not in headings:
        if plain_id is not None and "section" in headings:
            return "canvas", [(row[plain_id], ", ".join(row[:plain_id]), None) for row in rows]
        participants = [match for row in rows if (match := PARTICIPANT.fullmatch(row[0]))]
        alike = len(participants) == len(rows) and len({match[1] for match in participants}) == 1
        if width > 3 and alike and headings[0] not in map(_letters, IDS[1:]):
            return "moodle", [
                (m[2], row[1], None) for m, row in zip(participants, rows, strict=True)
            ]
    ids = [headings.index(key) for key in map(_letters, IDS) if key in headings]
    names = [j for j, heading in enumerate(headings) if heading in map(_letters, NAMES)]
    names = [j for j in names if headings[j] in WHOLE_NAMES][:1] or names
    if not ids or not names:
        raise BetahatError("roster_columns", file=sheet.name, columns=sheet.header)
    lang = next((headings.index(key) for key in LANGUAGES if key in headings), width)
    if "lang" not in headings:  # a registry may list languages that we do not have
        for row in rows:
            row[lang] = matching(row[lang]) or ""
    return "plain", [(r[ids[0]], _joined([r[j] for j in names]), r[lang]) for r in rows]


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path, HEADINGS)
    width = len(sheet.header)
    for line, cells in zip(sheet.lines, sheet.rows, strict=True):
        if len(cells) < min(2, width) or "".join(cells[width:]).strip():
            raise BetahatError(
                "file_ragged", file=sheet.name, line=line, cells=len(cells), width=width
            )
    kind, entries = _entries(sheet)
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


def name_key(name: str) -> str:
    """The letters of a name in any order, since systems put the family name first or last."""
    return "".join(sorted(_letters(normal(name))))
