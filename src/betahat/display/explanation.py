"""An explanation, and the forms that it can take."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from betahat import language
from betahat.display import as_html, as_latex, as_markdown, as_text
from betahat.display.document import Block, Heading, Paragraph
from betahat.errors import BetahatError
from betahat.files import notebook_text

ENDINGS = (".html", ".md", ".tex", ".ipynb", ".txt")


class Explanation:
    """Displays in Jupyter and prints as text."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(block for block in blocks if block != Paragraph(""))
        self.lang = language.current()

    def __repr__(self) -> str:
        return as_text.render(self.blocks)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": str(self), "text/markdown": self.markdown(), "text/html": self.html()}

    def markdown(self) -> str:
        return as_markdown.render(self.blocks)

    def latex(self, standalone: bool = False) -> str:
        """A passage that needs `amsmath`, or a whole document for XeLaTeX."""
        body = as_latex.render(self.blocks)
        return as_latex.page(body) if standalone else body

    def html(self, standalone: bool = False) -> str:
        """A fragment or a whole page. Neither loads anything from the network."""
        body = as_html.render(self.blocks)
        if not standalone:
            return as_html.style() + body
        title = next((block.text for block in self.blocks if isinstance(block, Heading)), "betahat")
        return as_html.page(title, body, self.lang)

    def notebook(self) -> str:
        """A notebook with a Markdown cell for each section."""
        sections: list[list[Block]] = []
        for block in self.blocks:
            if isinstance(block, Heading) or not sections:
                sections.append([])
            sections[-1].append(block)
        return notebook_text(("markdown", as_markdown.render(part), {}) for part in sections)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a whole document, in the format that the file's ending names."""
        writers = (
            lambda: self.html(True),
            self.markdown,
            lambda: self.latex(True),
            self.notebook,
            self.__str__,
        )
        if (ending := Path(path).suffix.lower()) not in ENDINGS:
            raise BetahatError("output_format", endings=ENDINGS)
        try:
            Path(path).write_text(writers[ENDINGS.index(ending)](), "utf-8")
        except OSError:
            raise BetahatError("cannot_write", file=str(path)) from None
