"""A student's marks: the marker's verdicts, and the lecturer's corrections on top of them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from betahat.data.sheets import read_sheet
from betahat.data.syntax import normal
from betahat.errors import BetahatError
from betahat.practice.reading import read_number
from betahat.practice.tasks import Verdicts

Corrections = dict[int, tuple[float, str]]  # by question: the score, and a comment


@dataclass(frozen=True)
class Marks:
    """`verdicts` has an entry for each question, or none if nothing could be marked.

    The entry of a function that could not be run is empty.
    """

    id: str
    name: str
    found: str
    points: list[float]
    verdicts: list[Verdicts]
    corrections: Corrections

    @property
    def status(self) -> str:
        return "waiting" if self.waiting else "corrected" if self.corrections else self.found

    @property
    def waiting(self) -> bool:
        return any(not v and n not in self.corrections for n, v in enumerate(self.verdicts, 1))

    @property
    def scores(self) -> list[float | None]:
        """Each step of a question weighs the same."""
        earned = {
            number: points * sum(v.credit for v in verdicts.values()) / len(verdicts)
            for number, (points, verdicts) in enumerate(
                zip(self.points, self.verdicts, strict=False), 1
            )
            if verdicts
        }
        earned |= {number: score for number, (score, _) in self.corrections.items()}
        return [
            round(earned[n], 2) if n in earned else None for n in range(1, len(self.points) + 1)
        ]

    @property
    def score(self) -> float | None:
        scores = [score for score in self.scores if score is not None]
        return round(sum(scores), 2) if scores and not self.waiting else None

    @property
    def most(self) -> float:
        return round(sum(self.points), 2)


def read_corrections(path: Path, students: dict[str, Any]) -> dict[str, Corrections]:
    corrections: dict[str, Corrections] = defaultdict(dict)
    if not path.exists() or not path.stat().st_size:
        return corrections
    sheet = read_sheet(path, ("id", "question", "score", "comment"))
    for line, cells in zip(sheet.lines, sheet.rows, strict=True):
        row = defaultdict(str, zip(map(str.lower, sheet.header), map(normal, cells), strict=False))
        student_id = row["id"] if row["id"] in students else row["id"].removeprefix("'")
        if student_id not in students:  # Excel drops leading zeros
            padded = [known for known in students if known.lstrip("0") == student_id]
            if len(padded) != 1:
                raise BetahatError("correction_id", file=path.name, line=line, id=row["id"])
            student_id = padded[0]
        points = {
            str(n): spec["points"] for n, spec in enumerate(students[student_id]["problems"], 1)
        }
        question = row["question"].lower().removeprefix("q").removesuffix(".0")
        scores = [
            float(s) for s in read_number(row["score"]) if 0 <= float(s) <= points.get(question, -1)
        ]
        # With 7,5 unquoted in a comma-separated file, the 5 would pass for the comment.
        split_number = len(cells) > len(sheet.header) or (
            sheet.delimiter == "," and row["comment"].isdecimal()
        )
        if len(scores) != 1 or split_number:
            raise BetahatError("correction_score", file=path.name, line=line, questions=len(points))
        corrections[student_id][int(question)] = scores[0], row["comment"]
    return corrections
