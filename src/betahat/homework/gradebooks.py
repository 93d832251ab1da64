"""The marks as tables: our own, and the lecturer's Moodle worksheet or Canvas gradebook filled in."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from betahat.data.numerals import readings
from betahat.errors import BetahatError, one_of
from betahat.homework.roster import Roster, Student, file_stem, name_key
from betahat.homework.scores import Marks

MOODLE_GRADE = ("Grade", "Bewertung", "Оценка", "성적", "成绩")


def as_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    """With the byte-order mark that makes Excel read UTF-8, and no cell that it would run."""
    file = io.StringIO()
    runs = re.compile(r"\s*[=+@-].|[\t\r]", re.S)
    safe = (
        [f"'{cell}" if runs.match(cell) and not readings(cell) else cell for cell in row]
        for row in rows
    )
    csv.writer(file, delimiter=delimiter).writerows(safe)
    return "\ufeff" + file.getvalue()


def _written(score: float | None, mark: str) -> str:
    return "" if score is None else f"{round(score, 2):.12g}".replace(".", mark)


def grades(marks: Sequence[Marks], mark: str = ".") -> str:
    header = [
        "id",
        "name",
        "status",
        "score",
        "max_score",
        *(f"q{i + 1}" for i in range(len(marks[0].points))),
    ]
    rows = (
        [m.id, m.name, m.status, *(_written(s, mark) for s in (m.score, m.most, *m.scores))]
        for m in marks
    )
    return as_csv([header, *rows], ";" if mark == "," else ",")


def _listed_by_id(cells: Sequence[str], by_id: Mapping[str, Marks], name: str) -> list[Marks]:
    """An LMS may have the registry's id in a column of its own, which tells namesakes apart."""
    listed = (by_id.get(cell) for cell in set(map(str.strip, cells)))
    return [marks for marks in listed if marks and name_key(marks.name) == name]


def matched(
    book: Roster, marks: Sequence[Marks], same_ids: bool
) -> Iterator[tuple[Student, Marks]]:
    """By id if the class list came from the same system; otherwise by a name that is unique."""
    by_id, by_name = {m.id: m for m in marks}, {name_key(m.name): m for m in marks}
    bearers = Counter(name_key(m.name) for m in marks) | Counter(
        name_key(s.name) for s in book.students
    )
    for student in book.students:
        key, same_id = name_key(student.name), by_id.get(student.id)
        if same_id and (same_ids or name_key(same_id.name) == key):
            yield student, same_id
        elif len(listed := _listed_by_id(book.sheet.rows[student.row], by_id, key)) == 1:
            yield student, listed[0]
        elif key in by_name and bearers[key] == 1:
            yield student, by_name[key]


def filled_in(
    book: Roster, pairs: Sequence[tuple[Student, Marks]], title: str, column: str | None
) -> str:
    """Scores are scaled to the maximum that the LMS has for the assignment."""
    header = list(book.sheet.header)
    rows = [[*cells, *[""] * len(header)][: len(header)] for cells in book.sheet.rows]
    plain_titles = [re.sub(r" \(\d+\)$", "", name) for name in header]
    if column:
        j = (
            plain_titles.index(column)
            if column in plain_titles
            else header.index(one_of(column, header, "column"))
        )
    elif book.kind == "moodle":
        if not (known := [name for name in header if name in MOODLE_GRADE]):
            raise BetahatError("gradebook_column", columns=header)
        j = header.index(known[0])
    else:
        j = (*plain_titles, title).index(title)
    if j == len(header):  # Canvas offers to create an assignment for a column that it does not know
        header.append(title)
        rows = [[*cells, ""] for cells in rows]
    possible = next((cells for cells in rows if cells[0].strip() == "Points Possible"), None)
    if possible and not possible[j] and pairs:
        possible[j] = _written(pairs[0][1].most, ".")
    for student, marks in pairs:
        cells = rows[student.row]
        maximum = (
            (possible[j] if possible else "") if book.kind == "canvas" else (*cells, "")[j + 1]
        )
        mark = "," if re.search(r",\d\d?$", maximum) else "."
        if marks.score is not None and cells[j].strip() != "EX":
            scale = float(readings(maximum).get(mark) or marks.most) / marks.most
            cells[j] = _written(marks.score * scale, mark)
    return as_csv([header, *rows], book.sheet.delimiter or ",")


def pack_for_moodle(pairs: Sequence[tuple[Student, Marks]], feedback: Path, target: Path) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for student, marks in pairs:
            # Moodle finds the student by the second field between underscores.
            name = re.sub(r"[\W_]+", " ", student.name).strip() or "Participant"
            page = feedback / f"{file_stem(marks.id)}.html"
            archive.write(page, f"{name}_{student.id}_assignsubmission_file/feedback.html")
