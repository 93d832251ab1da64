"""What a lesson's notebook calls: its tasks, its explorer, and the words for its plots."""

from typing import TYPE_CHECKING, Any

from betahat.course.record import store_here
from betahat.course.tasks import tasks_of
from betahat.display.explanation import Explanation
from betahat.display.feedback import notices, on_answers
from betahat.errors import one_of, set_language
from betahat.language import say
from betahat.practice.attempt import Attempt
from betahat.practice.problems import KINDS, problem
from betahat.practice.store import Store
from betahat.widgets.explorers import NAMES, explore

if TYPE_CHECKING:
    from betahat.widgets.explorer import Explorer
    from betahat.widgets.form import Form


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
        return Explanation([*notices(self.store), *on_answers(attempt.task, verdicts)])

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
