"""What all our widgets share: a look, a language, and a stand-in for views without a kernel."""

from pathlib import Path
from typing import Any

import anywidget

from betahat import language
from betahat.display import as_html, forms

FOLDER = Path(__file__).parent
CSS = as_html.css() + forms.style() + (FOLDER / "widgets.css").read_text("utf-8")


def script(name: str) -> str:
    return "".join((FOLDER / f"{part}.js").read_text("utf-8") for part in ("panel", name))


class Widget(anywidget.AnyWidget):  # type: ignore[misc]
    _css = CSS

    def __init__(self) -> None:
        """Call this last, so that the browser gets the whole state in the opening message."""
        super().__init__()
        self.lang = language.current()
        self.on_msg(self._received)

    def _received(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        with language.speaking(self.lang):
            self.act(**message)

    def act(self, action: str, **details: Any) -> None:
        """Respond to the browser."""
        raise NotImplementedError

    def static(self) -> dict[str, Any]:
        """The same from run to run, so that a stored notebook can show it and nbval compare it."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        live, metadata = super()._repr_mimebundle_(**options)
        with language.speaking(self.lang):
            return {**live, **self.static()}, metadata
