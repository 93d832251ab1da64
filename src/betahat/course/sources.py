"""The jupytext sources. English owns the order and all code; other languages hold prose by key."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "sources"
START, REFERENCE = "00-start", "20-reference"
EXERCISES = ".exercises"


@dataclass(frozen=True)
class Cell:
    """`tag` is empty, `solution`, `unsolved`, `notes` (for the lecturer) or `check` (for tests)."""

    key: str
    text: str
    is_code: bool
    tag: str = ""
    of: str = ""  # in a translation: the fingerprint of the English that it translates
    stale: bool = False


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def pages() -> list[str]:
    """The names of the start page, the lessons and the reference page, in order."""
    return sorted(
        path.stem for path in (FOLDER / "en").glob("*.md") if not path.stem.endswith(EXERCISES)
    )


def lessons() -> list[str]:
    return [name for name in pages() if name not in (START, REFERENCE)]


def path_of(name: str, lang: str) -> Path:
    return FOLDER / lang / f"{name}.md"


@cache
def written_cells(name: str, lang: str) -> tuple[Cell, ...]:
    if not (path := path_of(name, lang)).exists():
        return ()
    import jupytext  # slow to load, and not needed inside a lesson

    cells: list[Cell] = []
    prose_key, since_prose = "top", 0
    for cell in jupytext.reads(path.read_text("utf-8"), "md").cells:
        is_code = cell.cell_type == "code"
        prose_key, since_prose = (
            (prose_key, since_prose + 1) if is_code else (cell.metadata.get("key", ""), 0)
        )
        key = f"{prose_key}-{since_prose}" if is_code else prose_key
        tag = "".join(cell.metadata.get("tags", []))
        cells.append(Cell(key, cell.source.strip("\n"), is_code, tag, cell.metadata.get("of", "")))
    return tuple(cells)


def cells_in(name: str, lang: str) -> list[Cell]:
    """The English cells, with translated prose wherever that is up to date."""
    translations = {cell.key: cell for cell in written_cells(name, lang)}

    def translated(cell: Cell) -> Cell:
        if cell.is_code or lang == "en":
            return cell
        own = translations.get(cell.key)
        fresh = own is not None and own.of == fingerprint(cell.text)
        return Cell(
            cell.key, own.text if own and fresh else cell.text, False, cell.tag, stale=not fresh
        )

    return [translated(cell) for cell in written_cells(name, "en")]
