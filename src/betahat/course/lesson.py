"""What a lesson's notebook calls: its tasks, its explorer, and the words for its plots."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from betahat.course import sources
from betahat.course.tasks import tasks_of
from betahat.display.document import Block, Heading, Paragraph, Table
from betahat.display.explanation import Explanation
from betahat.display.feedback import mistake_name, on_answers
from betahat.errors import one_of, set_language
from betahat.language import say
from betahat.practice.attempt import Attempt
from betahat.practice.problems import KINDS, problem
from betahat.practice.store import Store
from betahat.widgets.explorers import NAMES, explore

if TYPE_CHECKING:
    from betahat.widgets.explorer import Explorer
    from betahat.widgets.form import Form

KEEP_ANSWERS = ("notebooks", "exercises")


def store_here() -> Store:
    """Beside the notebook. The course's other folders are read too, so answers cross languages."""
    here = Path.cwd()
    root = here.parent.parent
    folders = (
        [f for part in KEEP_ANSWERS for f in (root / part).glob("*/")]
        if here.parent.name in KEEP_ANSWERS
        else []
    )
    return Store(here, [folder for folder in folders if folder != here])


class Lesson:
    """Sets the notebook up: its language, the look of plots, and how NumPy prints."""

    def __init__(self, number: int, lang: str | None = None, save: bool = True) -> None:
        import matplotlib
        import numpy as np

        from betahat.display import look

        if lang:
            set_language(lang)
        matplotlib.rcParams.update(look.settings())
        np.set_printoptions(precision=6, suppress=True, linewidth=100, legacy="1.25")
        self.number, self.topic = number, f"lesson{number:02}"
        self.store = store_here() if save else Store(None)
        self._attempts: dict[str, Attempt] = {}
        self._forms: dict[str, Form] = {}

    def _attempt(self, name: str) -> Attempt:
        if name not in self._attempts:
            tasks = tasks_of(self.number)
            if one_of(name, [*tasks, *KINDS], "name") in tasks:
                attempt = Attempt(f"{self.topic}.{name}", lambda _: tasks[name], self.store)
            else:
                attempt = Attempt(
                    f"{self.topic}.{name}",
                    lambda i: problem(name, f"{self.number}/{i}"),
                    self.store,
                    endless=True,
                )
            self._attempts[name] = attempt
        return self._attempts[name]

    def task(self, name: str, function: Any = None) -> "Form":
        """The form of a task, or of an endless kind of problem. A function is tried at once."""
        from betahat.widgets.form import Form

        attempt = self._attempt(name)
        if function is not None:
            attempt.enter({"answer": function})
            attempt.check()
        self._forms[name] = Form(attempt)
        return self._forms[name]

    def answer(self, name: str, answer: Any = None, /, **fields: Any) -> Explanation:
        """Answer from code, as the form would: one value, or one keyword for each field."""
        attempt = self._attempt(name)
        shapes = attempt.task.shapes()
        typed = fields if answer is None else {next(iter(shapes)): answer, **fields}
        attempt.enter({one_of(field, shapes, "field"): value for field, value in typed.items()})
        verdicts = attempt.check()
        if name in self._forms:
            self._forms[name].lay_out()
        return Explanation([*_notices(self.store), *on_answers(attempt.task, verdicts)])

    def explorer(self, *arguments: Any, **options: Any) -> "Explorer":
        """This lesson's explorer. One that shows data also takes a formula and your own data."""
        return explore(NAMES[self.number - 1], *arguments, **options)

    def text(self, key: str, /, **values: object) -> str:
        """A label for a plot or a table, in the notebook's language."""
        return say(f"{self.topic}.text.{key}", **values)

    def label(self, ax: Any, x: str = "", y: str = "", title: str = "") -> None:
        """Label a plot's axes, and write their numbers as the notebook's language does."""
        from betahat.display import look

        look.label(ax, x, y, title)


def _notices(store: Store) -> list[Block]:
    return [Paragraph(str(store.notice), "note")] if store.notice else []


def _set_tasks(number: int) -> list[list[str]]:
    """The names of the tasks that a lesson shows, and of those in its exercises."""
    lesson = next(name for name in sources.lessons() if int(name[:2]) == number)
    texts = (
        sources.path_of(name, "en").read_text("utf-8")
        for name in (lesson, lesson + sources.EXERCISES)
    )
    return [re.findall(r'(?m)^lesson\.task\("(\w+)"', text) for text in texts]


def progress() -> Explanation:
    """What has been done in each lesson, and which mistakes recur."""
    store = store_here()
    records, rows = store.records(), []
    for number in range(1, len(NAMES) + 1):
        counts = []
        for names in _set_tasks(number):
            done = [
                records.get(f"lesson{number:02}.{name}", {}).get("done", False) for name in names
            ]
            counts.append(f"{'●' * sum(done)}{'○' * done.count(False)} {sum(done)}/{len(done)}")
        rows.append([f"{number}. {say(f'course.titles.{number}')}", *counts])
    blocks: list[Block] = [Heading(say("course.progress")), *_notices(store)]
    blocks.append(
        Table([say("course.lesson"), say("course.in_lesson"), say("course.exercises")], rows, 3)
    )
    mistakes = sum(
        (Counter[str](record.get("mistakes", {})) for record in records.values()), Counter[str]()
    )
    if recurring := [
        [mistake_name(key), str(times)] for key, times in mistakes.most_common(8) if times > 1
    ]:
        blocks += [
            Heading(say("course.recurring")),
            Table([say("course.mistake"), say("course.times")], recurring),
        ]
    return Explanation(blocks)
