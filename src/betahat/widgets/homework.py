"""The widgets of a homework notebook. They never say whether an answer is right."""

from collections.abc import Callable
from typing import Any

import traitlets

from betahat.display import as_html
from betahat.display.document import Block
from betahat.language import say
from betahat.practice.attempt import Attempt
from betahat.widgets.base import Widget, script
from betahat.widgets.form import Form


class QuietForm(Form):
    def __init__(
        self, attempt: Attempt, question: list[Block], changed: Callable[[], None]
    ) -> None:
        self.question, self.changed = question, changed
        super().__init__(attempt)

    def asked(self) -> list[Block]:
        return list(self.question)

    def buttons(self) -> dict[str, str]:
        return {}

    def act(self, action: str, **details: Any) -> None:
        super().act("type", **details)
        self.changed()


class HandInButton(Widget):
    """`prepare` gives what to say, and the name and text of the file to offer."""

    _esm = script("hand_in")
    label = traitlets.Unicode().tag(sync=True)
    offer = traitlets.Dict().tag(sync=True)

    def __init__(self, prepare: Callable[[], tuple[list[Block], str, str]]) -> None:
        self.prepare, self.label = prepare, say("homework.button")
        super().__init__()

    def act(self, action: str, **details: Any) -> None:
        blocks, name, text = self.prepare()
        self.offer = {"html": as_html.render(blocks), "name": name, "text": text}

    def withdraw(self) -> None:
        """An answer has changed, so the file on offer is out of date."""
        self.offer = {}

    def static(self) -> dict[str, Any]:
        return {"text/plain": self.label}
