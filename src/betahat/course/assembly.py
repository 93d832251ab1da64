"""Sources into notebooks. Both `betahat start` and the build go through `assemble`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from nbformat import NotebookNode, v4

from betahat.course import sources
from betahat.course.sources import EXERCISES, START, Cell
from betahat.files import NOTEBOOK_METADATA
from betahat.language import say, speaking

LEFT_OUT = {
    "notebooks": ("notes",),
    "exercises": ("notes", "solution"),
    "solutions": ("notes", "unsolved"),
}


@dataclass(frozen=True)
class Page:
    folder: str
    lang: str
    name: str

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.folder, self.lang, f"{self.name}.ipynb")

    @property
    def number(self) -> int:
        return int(self.name[:2])

    def cells(self) -> list[Cell]:
        return sources.cells_in(self.name + EXERCISES * (self.folder != "notebooks"), self.lang)


def pages(lang: str) -> Iterator[Page]:
    for name in sources.pages():
        yield Page("notebooks", lang, name)
        if sources.path_of(name + EXERCISES, "en").exists():
            yield from (Page(folder, lang, name) for folder in ("exercises", "solutions"))


def set_up_code(page: Page) -> str:
    """The one cell whose code differs between editions."""
    options = f'{page.number}, lang="{page.lang}"' + ", save=False" * (page.folder == "solutions")
    imports = "import numpy as np\nimport betahat as bh\nfrom betahat.course import Lesson"
    return f"{imports}\n\nlesson = Lesson({options})"


def _link(text: str, page: Page) -> str:
    return f"[{text}](../../{page.path})"


def top_links(page: Page, languages: Sequence[str]) -> str:
    links = (
        []
        if page.name == START
        else [_link(say("course.map"), Page("notebooks", page.lang, START))]
    )
    for lang in languages:
        if lang != page.lang:
            with speaking(lang):
                links.append(_link(say("formats.name"), Page(page.folder, lang, page.name)))
    return " · ".join(links)


def end_links(page: Page) -> str:
    all_pages = list(pages(page.lang))
    wanted = {
        "notebooks": ["exercises"],
        "exercises": ["notebooks", "solutions"],
        "solutions": ["notebooks", "exercises"],
    }
    siblings = [Page(folder, page.lang, page.name) for folder in wanted[page.folder]]
    links = [
        _link(say(f"course.to_{other.folder}"), other) for other in siblings if other in all_pages
    ]
    if later := [other for other in all_pages if other.number > page.number]:
        links.append(
            _link(say("course.next", title=say(f"course.titles.{later[0].number}")), later[0])
        )
    return " · ".join(links)


def heading(page: Page) -> str:
    """A lesson has its title in its source; exercises and solutions share theirs."""
    words = {"number": page.number, "title": say(f"course.titles.{page.number}")}
    return (
        "" if page.folder == "notebooks" else f"# {say(f'course.{page.folder}_heading', **words)}"
    )


def assemble(page: Page, languages: Sequence[str] = (), checks: bool = False) -> NotebookNode:
    """`languages` are the editions to link to. `checks` keeps the cells that test the prose."""
    with speaking(page.lang):
        title, *body = (
            c
            for c in page.cells()
            if c.tag not in LEFT_OUT[page.folder] and (checks or c.tag != "check")
        )
        set_up = Cell("set-up", set_up_code(page), True)
        cells = [
            Cell("links", top_links(page, languages), False),
            Cell("heading", heading(page), False),
            *((set_up, title) if title.text.startswith("## ") else (title, set_up)),
            *body,
            Cell("onward", end_links(page), False),
        ]
        nodes = [_node(cell) for cell in cells if cell.text]
    return v4.new_notebook(cells=nodes, metadata=NOTEBOOK_METADATA)


def _node(cell: Cell) -> NotebookNode:
    text = f"> {say('course.stale')}\n\n{cell.text}" if cell.stale else cell.text
    node = NotebookNode(
        id=cell.key, source=text, metadata={"tags": ["check"]} if cell.tag == "check" else {}
    )
    code: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    node.update(code if cell.is_code else {"cell_type": "markdown"})
    return node
