"""The answer form of a task, with its buttons: check, hint, solution, another problem."""

from collections.abc import Iterator
from typing import Any

import traitlets

from betahat.display import as_html, feedback, forms, tasks
from betahat.display.document import Block, Heading, Paragraph
from betahat.display.explanation import Explanation
from betahat.display.fields import fields, plain_label, working_for
from betahat.language import has_message, say
from betahat.practice.attempt import Attempt
from betahat.practice.reading import is_blank, read_number
from betahat.practice.tasks import Chain, Choice, Expression, FindError, Function, Prediction, Task
from betahat.widgets.base import Widget, script


def task_heading(task: Task) -> Heading:
    kinds = {Prediction: "predict", FindError: "find_error"}
    kind = next((name for cls, name in kinds.items() if isinstance(task, cls)), "task")
    return Heading(say(f"practice.heading.{kind}"))


class Form(Widget):
    """`sheet` is what is asked and what stands in the boxes; `reply` changes as they are filled."""

    _esm = script("form")
    sheet = traitlets.Dict().tag(sync=True)
    reply = traitlets.Dict().tag(sync=True)
    boxes = traitlets.Dict().tag(sync=True)

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.heard = attempt, 0
        self.lay_out()
        super().__init__()

    def asked(self) -> list[Block]:
        return [task_heading(self.attempt.task), *tasks.question(self.attempt.task)]

    def lay_out(self) -> None:
        task = self.attempt.task
        with self.hold_sync():
            self.refresh()
            html = as_html.render(self.asked()) + forms.form(task)
            self.sheet = {
                "html": html,
                "version": self.sheet.get("version", 0) + 1,
                "name": f"{self.attempt.name}/{self.attempt.round}",
                "offline": say("practice.offline"),
            }

    def buttons(self) -> dict[str, str]:
        attempt, task = self.attempt, self.attempt.task
        if isinstance(task, Prediction):
            return (
                {"solution": say("practice.buttons.reveal")}
                if attempt.done
                else {"check": say("practice.buttons.commit")}
            )
        names = {
            "check": not isinstance(task, Function),
            "hint": has_message(f"{task.key}.hint"),
            "solution": True,
            "another": attempt.endless,
        }
        labels = {
            name: say(f"practice.buttons.{name}") for name, offered in names.items() if offered
        }
        if isinstance(task, Chain) and (attempt.hints or "hint" not in labels):
            labels["hint"] = say("practice.buttons.next_step")
        return labels

    def act(self, action: str, **details: Any) -> None:
        attempt, self.heard = self.attempt, details.get("number", 0)
        if not isinstance(attempt.task, Function) and "boxes" in details:
            attempt.enter(forms.from_boxes(details["boxes"], attempt.task.shapes()))
        if action == "check":
            attempt.check()
        elif action == "hint":
            attempt.hints += 1
        elif action == "solution":
            attempt.solution_shown = True
        elif action == "another" and attempt.endless:
            attempt.another()
            self.lay_out()
        self.refresh()

    def refresh(self) -> None:
        attempt, task = self.attempt, self.attempt.task
        self.boxes = (
            {} if isinstance(task, Function) else forms.to_boxes(attempt.typed, task.shapes())
        )
        choices = {field.name for field in fields(task) if field.options}
        numbers = {} if isinstance(task, Expression) else self.boxes
        self.reply = {
            "heard": self.heard,
            "read": {
                box: feedback.read_as(text) for box, text in numbers.items() if box not in choices
            },
            "marks": dict(self._marks()),
            "buttons": list(self.buttons().items()),
            "html": as_html.render([*feedback.notices(attempt.store), *self.response()]),
        }

    def _marks(self) -> Iterator[tuple[str, tuple[str, str]]]:
        """A sign for each box of a step that is right, and for each box at fault."""
        task = self.attempt.task
        if isinstance(task, Prediction | Function):
            return
        for name, verdict in self.attempt.verdicts.items():
            at_fault = ["/".join([name, *(str(i - 1) for i in entry)]) for entry in verdict.entries]
            shape = task.shapes()[name]
            for box in at_fault if shape and at_fault else forms.box_names(name, shape):
                if is_blank(text := self.boxes.get(box)):
                    continue
                status = "unreadable" if shape and not read_number(text) else verdict.status
                yield box, (status, feedback.MARKS[status])

    def response(self) -> Iterator[Block]:
        attempt, task = self.attempt, self.attempt.task
        if isinstance(task, Prediction):
            if attempt.solution_shown:
                yield from feedback.on_answers(task, verdicts := task.mark(attempt.typed))
                yield from feedback.solution(task) if not verdicts["answer"].credit else ()
            elif attempt.done or attempt.verdicts:
                yield Paragraph(
                    say("practice.noted" if attempt.done else "practice.status.missing")
                )
            return
        if attempt.verdicts.keys() == task.shapes().keys():
            yield from feedback.on_answers(task, attempt.verdicts)
        if attempt.solution_shown:
            yield from feedback.solution(task)
        elif attempt.hints:
            yield from (advice := list(feedback.hint(task)))
            if isinstance(task, Chain) and attempt.hints > bool(advice):
                unsolved = [
                    name for name, v in task.mark(attempt.typed).items() if v.status != "correct"
                ]
                yield from (
                    feedback.worked_step(task, working_for(task), unsolved[0]) if unsolved else ()
                )

    def on_paper(self) -> list[Block]:
        """The question for a reader who has no boxes to type into."""
        task, blocks = self.attempt.task, self.asked()
        if isinstance(task, Choice):
            blocks += [Paragraph(f"○ {text}") for text in (fields(task)[0].options or {}).values()]
        if labels := [plain_label(field) for field in fields(task) if field.label]:
            blocks.append(Paragraph(say("practice.to_find", fields=labels), "aside"))
        return blocks

    def static(self) -> dict[str, Any]:
        markdown = Explanation(self.on_paper()).markdown()
        return {"text/plain": task_heading(self.attempt.task).text, "text/markdown": markdown}
