"""Answers and progress, saved on every change in a versioned file beside the notebook."""

import json
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from filelock import FileLock

from betahat.files import write_whole
from betahat.language import Message

FILE_NAME, FORMAT, VERSION = "betahat-answers.json", "betahat-answers", 1
FIELDS = {"typed": dict, "mistakes": dict, "done": bool, "round": int, "saved": float}

Records = dict[str, dict[str, Any]]


class NewerFormat(Exception):
    """The file is sound, but a later release wrote it."""


def _read(path: Path) -> Records:
    content = json.loads(path.read_bytes())
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError
    if content.get("version") != VERSION:
        raise NewerFormat
    tasks = content.get("tasks")
    if not isinstance(tasks, dict) or not all(map(_sound, tasks.values())):
        raise ValueError
    return tasks


def _sound(record: Any) -> bool:
    if not isinstance(record, dict) or not all(
        isinstance(record.get(name, kind()), kind) for name, kind in FIELDS.items()
    ):
        return False
    return all(isinstance(times, int) for times in record.get("mistakes", {}).values())


class Store:
    """Writes to `folder`, or nowhere without one. Newer records in the `others` count too."""

    def __init__(self, folder: Path | None, others: Iterable[Path] = ()) -> None:
        self.path = folder and folder / FILE_NAME
        self.others = [other / FILE_NAME for other in others]
        self.notice: Message | None = None
        self._unsaved: Records = {}

    def records(self) -> Records:
        found = [self._own(), self._unsaved]
        for path in self.others:
            try:
                found.append(_read(path))
            except (OSError, ValueError, RecursionError, NewerFormat):
                continue  # its own notebooks report it
        by_age = sorted(
            (item for records in found for item in records.items()),
            key=lambda item: item[1].get("saved", 0.0),
        )
        return dict(by_age)

    def _own(self) -> Records:
        if not self.path:
            return {}
        try:
            return _read(self.path)
        except FileNotFoundError:
            return {}
        except NewerFormat:
            self.notice, self.path = Message("practice.store.newer", file=FILE_NAME), None
        except (ValueError, RecursionError):
            self._set_aside(self.path)
        except OSError:
            self.notice, self.path = Message("practice.store.unwritable"), None
        return {}

    def _set_aside(self, path: Path) -> None:
        aside = path.with_name(f"betahat-answers.damaged-{time.time_ns()}.json")
        try:
            path.rename(aside)
            self.notice = Message("practice.store.damaged", file=aside.name)
        except OSError:
            self.notice, self.path = Message("practice.store.unwritable"), None

    def save(self, task: str, record: dict[str, Any]) -> None:
        self._unsaved[task] = record
        if not self.path:
            return
        try:
            # The lock keeps two notebooks from each writing back a file without the other's answer.
            with FileLock(self.path.with_name(".betahat-answers.lock"), timeout=5):
                content = {
                    "format": FORMAT,
                    "version": VERSION,
                    "tasks": self._own() | self._unsaved,
                }
                if not self.path:
                    return
                write_whole(self.path, json.dumps(content, indent=1))
        except OSError:
            self.notice = Message("practice.store.unwritable")
        else:
            self._unsaved = {}
            if self.notice and self.notice.key.endswith("unwritable"):
                self.notice = None
