"""A hand-in, and how one is recognised in a file by its content."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from betahat.practice import store
from betahat.practice.answers import Answer
from betahat.practice.coding import is_written

FORMAT, VERSION = "betahat-hand-in", 1
MIME_TYPE = "application/vnd.betahat.hand-in+json"  # of the output that carries it in a notebook
SAVED_TASK = re.compile(r"homework/(\w+)/(\w+)/(\d+)")
MAGIC = re.compile(r"(?m)^ *%%homework +([0-9]+).*")


class Damaged(Exception):
    """The file is one of ours, or is named like one, but cannot be read."""


@dataclass(frozen=True)
class HandIn:
    """`answers` maps each question's number, as text, to what was typed for each step."""

    assignment: str
    student: str
    variant: str
    saved: float
    answers: dict[str, dict[str, Any]]

    @cached_property
    def entries(self) -> dict[tuple[str, str], list[str]]:
        """What was typed, without the steps that were left blank."""
        steps = (
            (q, name, Answer(typed))
            for q, sheet in self.answers.items()
            for name, typed in sheet.items()
        )
        return {
            (q, name): list(map(str, answer.cells)) for q, name, answer in steps if not answer.blank
        }

    def as_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **asdict(self)}

    def as_json(self) -> str:
        return json.dumps(self.as_dict(), indent=1) + "\n"


def task_name(assignment: str, variant: str, question: int) -> str:
    """The name under which a question is kept in the file of saved answers."""
    return f"homework/{assignment}/{variant}/{question}"


def _checked(content: Any) -> HandIn:
    if content["format"] != FORMAT or content["version"] != VERSION:
        raise Damaged
    names = [content[key] for key in ("assignment", "student", "variant")]
    answers = {question: dict(sheet.items()) for question, sheet in content["answers"].items()}
    if not all(isinstance(name, str) for name in names) or not math.isfinite(
        saved := float(content["saved"])
    ):
        raise Damaged
    return HandIn(names[0], names[1], names[2], saved, answers)


def _in_notebook(notebook: Any) -> Iterator[HandIn]:
    for cell in notebook["cells"]:
        if "sheet" in (made := cell.get("metadata", {}).get("betahat", {})):
            yield _checked(
                {"format": FORMAT, "version": VERSION, "saved": 0, "answers": {}, **made["sheet"]}
            )
        for output in cell.get("outputs", ()):
            if carried := output.get("data", {}).get(MIME_TYPE):
                yield _checked(carried)


def _with_function_cells(hand_in: HandIn, notebook: Any) -> HandIn:
    """A function that was never saved by running its cell counts as it stands there."""
    cells = [(cell, "".join(cell.get("source", ""))) for cell in notebook["cells"]]
    if not hand_in.entries and any(text.startswith("homework.question(") for _, text in cells):
        return hand_in  # the other answers went with the outputs, which the lecturer must hear of
    written = {}
    for cell, text in cells:
        line, source = MAGIC.search(text), MAGIC.sub("", text).strip("\n")
        number = line[1] if line else cell.get("metadata", {}).get("betahat", {}).get("function")
        if number and is_written(source) and not hand_in.answers.get(str(number)):
            written[str(number)] = {"answer": source}
    return replace(hand_in, answers=hand_in.answers | written)


def _in_saved_answers(tasks: Any) -> Iterator[HandIn]:
    sheets: dict[tuple[str, str], dict[str, Any]] = {}
    for name, record in tasks.items():
        if match := SAVED_TASK.fullmatch(name):
            sheets.setdefault((match[1], match[2]), {})[match[3]] = record
    for (assignment, variant), records in sheets.items():
        saved = max(float(record["saved"]) for record in records.values())
        yield HandIn(
            assignment,
            "",
            variant,
            saved,
            {q: dict(r["typed"].items()) for q, r in records.items()},
        )


def _latest(found: Iterable[HandIn]) -> list[HandIn]:
    by_age = sorted(found, key=lambda hand_in: (bool(hand_in.entries), hand_in.saved))
    return list({hand_in.variant: hand_in for hand_in in by_age}.values())


def hand_ins_in(name: str, content: bytes) -> list[HandIn]:
    """The latest state of each sheet in a hand-in, a notebook or a file of saved answers."""
    try:
        parsed = json.loads(content)
        if "cells" in parsed:
            found = [_with_function_cells(each, parsed) for each in _latest(_in_notebook(parsed))]
        else:
            is_store = parsed["format"] == store.FORMAT and parsed["version"] == store.VERSION
            found = list(_in_saved_answers(parsed["tasks"])) if is_store else [_checked(parsed)]
        return _latest(found)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        if name.lower().endswith((".json", ".ipynb")) or FORMAT.encode() in content:
            raise Damaged from None
        return []
