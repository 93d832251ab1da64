"""Whose hand-in each submitted file is, whatever an LMS or a student has called it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from betahat.homework.archives import files_in
from betahat.homework.hand_in import Damaged, HandIn, hand_ins_in
from betahat.homework.roster import file_stem, name_key
from betahat.language import Message

MOODLE = re.compile(r"(?:^|/)(?P<name>[^/_]*)_(?P<id>\d+)_assignsubmission_")
CANVAS = re.compile(r"^(?:[^/]*/)?(?P<name>[^/_]+)_(?:LATE_)?(?P<id>\d+)_\d+_[^/]+")
ILIAS = re.compile(r"(?:^|/)(?P<name>[^/_]+_[^/_]+)_(?P<login>[^/]+)_(?P<id>\d+)/")
# What a student with nothing markable is told about, the most telling first.
FAILURES = ("other_variant", "wrong_assignment", "damaged", "empty", "unrecognised")


@dataclass
class Submission:
    hand_ins: list[HandIn] = field(default_factory=list)
    failures: set[str] = field(default_factory=set)
    paths: list[str] = field(default_factory=list)  # that of the marked file first

    @property
    def hand_in(self) -> HandIn | None:
        return max(
            self.hand_ins, key=lambda hand_in: (hand_in.saved, len(hand_in.entries)), default=None
        )

    @property
    def status(self) -> str:
        if not (latest := self.hand_in):
            return next((failure for failure in FAILURES if failure in self.failures), "missing")
        entries = latest.entries.items()
        return "marked" if all(h.entries.items() <= entries for h in self.hand_ins) else "duplicate"


class Collection:
    def __init__(self, record: dict[str, Any], source: Path) -> None:
        self.record, students = record, record["students"]
        self.submissions = {student_id: Submission() for student_id in students}
        self.remarks: list[Message] = []
        self._by_variant = {
            student["variant"]: student_id for student_id, student in students.items()
        }
        self._by_stem = {file_stem(student_id): student_id for student_id in students}
        self._by_name = defaultdict(list)
        for student_id, student in students.items():
            self._by_name[name_key(student["name"])].append(student_id)
        misnamed: list[tuple[str, str, str, HandIn]] = []
        for path, content in files_in(source):
            if not re.search(r"(^|/)(\.[^./]|__MACOSX/)", path):
                misnamed += self._take(path, content)
        # A file under one student's name with another's sheet in it: renamed, or borrowed?
        has_own = {
            student_id for student_id, submission in self.submissions.items() if submission.hand_ins
        }
        for path, named, owner, hand_in in misnamed:
            borrowed = owner in has_own and named not in has_own
            self._note(path, named if borrowed else owner, "other_variant" if borrowed else hand_in)
            self.remarks.append(Message("homework.report.misnamed", file=path, owner=owner))

    def uploader(self, path: str) -> str | None:
        """Who the LMS says uploaded the file."""
        for system, pattern in (("moodle", MOODLE), ("canvas", CANVAS), ("ilias", ILIAS)):
            if match := pattern.search(path):
                namesakes = self._by_name.get(name_key(match["name"]), [])
                # An LMS's numbers are our ids only if the roster came from it; else they may coincide.
                trusted = self.record["roster"] == system or match["id"] in namesakes
                ids = [match["id"]] if trusted else []
                ids.append(match.groupdict().get("login"))
                if len(namesakes) == 1:
                    ids += namesakes
                if system != "canvas" and len(match["id"]) > 2:
                    ids.append(match["id"])
                return next(
                    (student_id for student_id in ids if student_id in self.submissions), None
                )
        return None

    def _named(self, path: str) -> str | None:
        parts = [PurePosixPath(path).stem, *PurePosixPath(path).parts[-2:-1]]
        parts.append(parts[0].removeprefix(f"{file_stem(self.record['name'])}-"))
        return next((self._by_stem[part] for part in parts if part in self._by_stem), None)

    def _take(self, path: str, content: bytes | None) -> Iterator[tuple[str, str, str, HandIn]]:
        uploader, named = self.uploader(path), self._named(path)
        try:
            if content is None:
                self.remarks.append(Message("homework.report.refused", file=path))
                raise Damaged
            found = hand_ins_in(path, content)
        except Damaged:
            tokens = re.findall(rb"\b[0-9a-f]{16}\b", content or b"")
            owners = (self._by_variant.get(token.decode()) for token in tokens)
            self._note(path, uploader or next(filter(None, owners), named), "damaged")
            return
        if not found:
            self._note(path, uploader or named, "unrecognised")
        for hand_in in found:
            owner = self._by_variant.get(hand_in.variant)
            sender = uploader or (
                hand_in.student if hand_in.student in self.submissions else owner or named
            )
            if hand_in.assignment != self.record["id"]:
                self._note(path, sender, "wrong_assignment")
            elif not owner or sender != owner:
                self._note(path, sender, "other_variant")
            elif hand_in.entries and not uploader and named not in (None, owner):
                yield path, str(named), owner, hand_in
            else:
                self._note(path, owner, hand_in if hand_in.entries else "empty")

    def _note(self, path: str, student_id: str | None, found: HandIn | str) -> None:
        if student_id is None:
            self.remarks.append(Message("homework.report.unclaimed", file=path))
            return
        submission = self.submissions[student_id]
        if isinstance(found, HandIn):
            submission.hand_ins.append(found)
        else:
            submission.failures.add(found)
        submission.paths.insert(0 if found is submission.hand_in else len(submission.paths), path)
