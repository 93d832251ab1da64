"""One student's work on one task. The form and answers given from code both go through here."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from betahat.practice.answers import Answer
from betahat.practice.reading import as_text
from betahat.practice.store import Store
from betahat.practice.tasks import Function, Prediction, Task, Typed, Verdicts


class Attempt:
    """`make` gives the task for each round; an `endless` task has a new problem in each."""

    def __init__(
        self, name: str, make: Callable[[int], Task], store: Store, endless: bool = False
    ) -> None:
        self.name, self.make, self.store, self.endless = name, make, store, endless
        record = store.records().get(name, {})
        self.round: int = record.get("round", 0)
        self.typed: dict[str, Any] = record.get("typed", {})
        self.done: bool = record.get("done", False)
        self.mistakes = Counter[str](record.get("mistakes", {}))
        self.saved: float = record.get("saved", 0.0)
        self.verdicts: Verdicts
        self._begin()
        if self.done and not isinstance(self.task, Function):
            verdicts = self.task.mark(self.typed)
            self.verdicts = (
                verdicts if all(v.status == "correct" for v in verdicts.values()) else {}
            )

    def _begin(self) -> None:
        self.task = self.make(self.round)
        self.verdicts = {}
        self.hints, self.solution_shown = 0, False
        self._checked: Any = None

    def enter(self, typed: Typed) -> None:
        """Note what stands in the fields. Verdicts on what stood there before no longer apply."""
        changed = [name for name, value in typed.items() if not _same(value, self.typed.get(name))]
        self.typed = {**self.typed, **typed}
        if changed and not isinstance(self.task, Function):
            self.verdicts = {name: v for name, v in self.verdicts.items() if name not in changed}
            self._save()

    def check(self) -> Verdicts:
        self.verdicts = verdicts = self.task.mark(self.typed)
        if not all(verdict.status == "missing" for verdict in verdicts.values()):
            guess = isinstance(self.task, Prediction)
            self.done |= guess or all(verdict.status == "correct" for verdict in verdicts.values())
            named = {verdict.mistake for verdict in verdicts.values() if verdict.mistake}
            self.mistakes.update(named - (self._checked or set()))  # checking twice is one mistake
            self._checked = named
            self._save()
        return verdicts

    def another(self) -> None:
        self.round, self.typed = self.round + 1, {}
        self._begin()
        self._save()

    def _save(self) -> None:
        typed = (
            {}
            if isinstance(self.task, Function)
            else {name: _as_saved(value) for name, value in self.typed.items()}
        )
        record = {
            "typed": typed,
            "done": self.done,
            "mistakes": dict(self.mistakes),
            "round": self.round,
        }
        self.saved = time.time()
        self.store.save(self.name, {**record, "saved": self.saved})


def _as_saved(value: Any) -> Any:
    answer = Answer(value)
    cells = list(map(as_text, answer.cells))
    width = answer.shape[1]
    if width > 1:
        return [cells[start : start + width] for start in range(0, len(cells), width)]
    return cells[0] if len(cells) == 1 else cells


def _same(first: Any, second: Any) -> bool:
    return not callable(first) and _as_saved(first) == _as_saved(second)
