"""An explanation, and the forms that it can take."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from betahat import language
from betahat.display import as_html, as_latex, as_markdown, as_text
from betahat.display.document import Block, Heading, Paragraph
from betahat.errors import BetahatError
from betahat.files import notebook_text, writing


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
        writers: dict[str, Callable[[], str]] = {
            ".html": lambda: self.html(standalone=True),
            ".md": self.markdown,
            ".tex": lambda: self.latex(standalone=True),
            ".ipynb": self.notebook,
            ".txt": self.__str__,
        }
        if not (writer := writers.get(Path(path).suffix.lower())):
            raise BetahatError("output_format", endings=list(writers))
        with writing(path):
            Path(path).write_text(writer(), "utf-8")
