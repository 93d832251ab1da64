"""What a student's homework notebook calls."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from betahat import limits
from betahat.display import forms
from betahat.display.document import Block, Code, Paragraph
from betahat.display.explanation import Explanation
from betahat.display.feedback import notices
from betahat.display.fields import fields, plain_label
from betahat.errors import BetahatError, set_language
from betahat.files import write_whole
from betahat.homework import questions, sandbox
from betahat.homework.functions import sources_in
from betahat.homework.hand_in import MIME_TYPE, Damaged, HandIn, hand_ins_in, task_name
from betahat.homework.roster import file_stem
from betahat.homework.variants import Spec, task_of
from betahat.language import listed, say
from betahat.practice.attempt import Attempt
from betahat.practice.coding import EXAMPLE, Coding, cells_for, defines, is_written
from betahat.practice.store import Store

if TYPE_CHECKING:
    import pandas as pd


def sheet_version(problems: list[Spec]) -> int:
    """Version 2 brought functions. A sheet without them still opens in an earlier release."""
    return 2 if any("function" in spec for spec in problems) else 1


class Homework:
    """`sheet` is JSON: who the student is, and their problems. It holds no answers."""

    def __init__(self, sheet: str) -> None:
        self.sheet = json.loads(sheet)
        if self.sheet["version"] not in (1, 2):
            raise BetahatError("newer_format", file=self.sheet["name"])
        set_language(self.sheet["lang"])
        self.store = Store(Path.cwd())
        self.file = (
            Path.cwd() / f"{file_stem(self.sheet['name'])}-{file_stem(self.sheet['student'])}.json"
        )
        self.attempts = [
            self._attempt(number, spec) for number, spec in enumerate(self.sheet["problems"], 1)
        ]
        self._carriers: list[Any] = []
        self._buttons: list[Any] = []
        self._fails: dict[int, bool] = {}
        self._recover()
        if self.sheet["version"] > 1:
            from IPython.core.getipython import get_ipython

            if shell := get_ipython():
                shell.register_magic_function(self._function_cell, "cell", "homework")

    def _attempt(self, number: int, spec: dict[str, Any]) -> Attempt:
        name = task_name(self.sheet["assignment"], self.sheet["variant"], number)
        return Attempt(name, lambda _: task_of(spec), self.store)

    def _recover(self) -> None:
        """A notebook that was moved without its file of answers still has them in its outputs."""
        if self.current().entries:
            return
        found = []
        for path in (*Path.cwd().glob("*.ipynb"), self.file):
            try:
                small = path.stat().st_size <= limits.SUBMISSION_BYTES
                found += hand_ins_in(path.name, path.read_bytes()) if small else []
            except (OSError, Damaged):
                continue
        own = [
            hand_in
            for hand_in in found
            if hand_in.variant == self.sheet["variant"] and hand_in.entries
        ]
        for number, attempt in enumerate(self.attempts if own else (), 1):
            attempt.enter(max(own, key=lambda hand_in: hand_in.saved).answers.get(str(number), {}))

    def current(self) -> HandIn:
        answers = {str(number): attempt.typed for number, attempt in enumerate(self.attempts, 1)}
        sheet, saved = self.sheet, max(attempt.saved for attempt in self.attempts)
        return HandIn(sheet["assignment"], sheet["student"], sheet["variant"], saved, answers)

    def _empty(self, attempt: Attempt) -> list[str]:
        if isinstance(attempt.task, Coding):
            return [] if is_written(attempt.typed.get("answer")) else [attempt.task.name]
        boxes = forms.to_boxes(attempt.typed, shapes := attempt.task.shapes())
        return [
            plain_label(f)
            for f in fields(attempt.task)
            if not all(boxes.get(b, "").strip() for b in forms.box_names(f.name, shapes[f.name]))
        ]

    def _carrier(self) -> dict[str, Any]:
        """An ordinary output, because the contents of widgets are not saved with a notebook."""
        steps = sum(len(attempt.task.shapes()) for attempt in self.attempts)
        filled = steps - sum(len(self._empty(attempt)) for attempt in self.attempts)
        return {
            "text/plain": say("homework.filled", filled=filled, steps=steps),
            MIME_TYPE: self.current().as_dict(),
        }

    def _changed(self) -> None:
        carrier = self._carrier()
        for handle in self._carriers:
            handle.update(carrier, raw=True)
        if self.file.exists():
            self._write()
        for button in self._buttons:
            button.withdraw()

    def _write(self) -> bool:
        try:
            write_whole(self.file, self.current().as_json())
        except OSError:
            return False
        return True

    def _display(self, widget: Any) -> None:
        from IPython.display import display

        display(widget)
        if handle := display(self._carrier(), raw=True, display_id=True):
            self._carriers.append(handle)

    def _spec(self, number: int) -> dict[str, Any]:
        if number not in range(1, len(self.attempts) + 1):
            raise BetahatError("setting_range", name="question", low=1, high=len(self.attempts))
        return self.sheet["problems"][number - 1]

    def question(self, number: int) -> None:
        """Show a question with its answer boxes."""
        from betahat.widgets.homework import QuietForm

        spec, attempt = self._spec(number), self.attempts[number - 1]
        self._display(QuietForm(attempt, list(questions.asked(spec, task_of(spec))), self._changed))

    def _function_cell(self, line: str, source: str) -> None:
        """`%%homework 2`: the cell is saved first, so that no fault in it can lose it."""
        from IPython.core.getipython import get_ipython

        number = re.match(r"\s*([0-9]{1,4})", line)
        response = self.function(int(number[1]) if number else 0, source)
        get_ipython().run_cell(source)  # type: ignore[union-attr]
        self._display(response)

    def function(self, number: int, source: str) -> Explanation:
        """Save a function's source, and show what it gives when it is run as for marking."""
        tasks = {n: a.task for n, a in enumerate(self.attempts, 1) if isinstance(a.task, Coding)}
        # A cell that was copied with its first line would overwrite another answer.
        meant = [n for n, task in tasks.items() if defines(source, task.name)]
        if number not in (meant or tasks):
            raise BetahatError("not_a_function", number=[*meant, *tasks, 1][0])
        attempt, task = self.attempts[number - 1], tasks[number]
        if not is_written(source):  # a fresh copy of the notebook must not wipe the answer out
            earlier = attempt.typed.get("answer")
            kept: list[Block] = [Paragraph(say("homework.saved_earlier")), Code(str(earlier))]
            return Explanation(kept if earlier else [Paragraph(say("practice.function.nothing"))])
        attempt.enter({"answer": source.strip("\n")})
        self._changed()
        cells = cells_for(task.name, sources_in(self.current(), self.sheet["problems"]))
        outcomes = sandbox.outcomes(cells, task.name, [EXAMPLE], trusted=True) or []
        self._fails[number] = not all(isinstance(got, np.ndarray) for got in outcomes)
        remarks = [Paragraph(str(task.function.remark(EXAMPLE, got))) for got in outcomes]
        return Explanation([*notices(self.store), *remarks])

    def data(self, number: int) -> "pd.DataFrame":
        """The data of a question, to compute with."""
        import pandas as pd

        return pd.DataFrame(self._spec(number).get("data"))

    def hand_in(self) -> None:
        """Show the button that makes the file to hand in."""
        from betahat.widgets.homework import HandInButton

        self._buttons.append(HandInButton(self._prepare))
        self._display(self._buttons[-1])

    def _prepare(self) -> tuple[list[Block], str, str]:
        gaps = [
            (number, empty)
            for number, attempt in enumerate(self.attempts, 1)
            if (empty := self._empty(attempt))
        ]
        blocks: list[Block] = [
            Paragraph(say("homework.still_empty", number=n, fields=listed(empty, 30)), "note")
            for n, empty in gaps
        ]
        failing = [number for number, fails in sorted(self._fails.items()) if fails]
        blocks += [Paragraph(say("homework.failing", number=n), "note") for n in failing]
        blocks = blocks or [Paragraph(say("homework.complete"))]
        if any(isinstance(attempt.task, Coding) for attempt in self.attempts):
            blocks.append(Paragraph(say("homework.as_last_run")))
        blocks.append(
            Paragraph(say("homework.file_ready" if self._write() else "homework.download_only"))
        )
        return blocks, self.file.name, self.current().as_json()
