"""A CSV, TSV or Excel file as a header and rows of text. Data files and rosters both come here."""

import csv
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from betahat import limits
from betahat.data.numerals import readings
from betahat.data.syntax import normal
from betahat.errors import DataError, LimitError
from betahat.language import say

DELIMITERS = "\t;,| "
TOP = 50  # rows searched for the header
ALWAYS_TRIED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]

Row = tuple[str, ...]


class Sheet:
    """The rows are split when they are first needed. `content` is a text file's, in UTF-8."""

    def __init__(
        self,
        name: str,
        cells: Iterable[list[str]],
        wanted: Collection[str],
        delimiter: str | None = None,
        content: bytes = b"",
    ) -> None:
        self.name, self.delimiter, self.content = name, delimiter, content
        self._unread = self._filled_rows(cells)
        if not (top := list(islice(self._unread, TOP))):
            raise DataError("file_empty", file=name)
        position = _header_row([row for _, row in top], wanted)
        self.header_line, headings = top[position]
        self.header = [normal(cell) for cell in headings]
        if all(readings(cell) for cell in self.header if cell) and not _hits(headings, wanted):
            raise DataError("file_no_header", file=name)
        self._first = top[position + 1 :]

    def _filled_rows(self, cells: Iterable[Sequence[str]]) -> Iterator[tuple[int, Row]]:
        try:
            # Tuples, because the garbage collector would look through lists again and again.
            for line, row in enumerate(map(tuple, cells), 1):
                if "".join(row).strip():
                    yield line, row
        except csv.Error:
            raise DataError("file_quotes", file=self.name) from None

    @property
    def first_rows(self) -> list[Row]:
        return [row for _, row in self._first]

    @cached_property
    def _numbered(self) -> list[tuple[int, Row]]:
        return [*self._first, *self._unread]

    @cached_property
    def rows(self) -> list[Row]:
        return [row for _, row in self._numbered]

    @cached_property
    def lines(self) -> list[int]:
        """The number of each row in the file."""
        return [line for line, _ in self._numbered]

    def leave_out(self, rows: Collection[int]) -> None:
        self.lines = [line for i, line in enumerate(self.lines) if i not in rows]
        self.rows = [row for i, row in enumerate(self.rows) if i not in rows]


def read_sheet(
    path: str | os.PathLike[str],
    wanted: Collection[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Sheet:
    """`wanted` headings settle which worksheet, delimiter and header row are meant."""
    name, content = Path(path).name, read_bytes(Path(path))
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Sheet(name, _worksheet(name, content, wanted, sheet), wanted)
    text = decoded(name, content, encoding)
    if declared := re.match(r"\"?sep=.\"?(?=[\r\n])", text):
        text = text[declared.end() :]
    top = "".join(islice(io.StringIO(text[:200_000], newline=""), 4 * TOP))
    delimiter = max(DELIMITERS, key=lambda d: _plausibility(top, d, wanted))
    if not (text.isascii() and len(text) == len(content)):
        content = text.encode()
    return Sheet(name, _split(content, delimiter), wanted, delimiter, content)


def read_bytes(path: Path) -> bytes:
    try:
        if path.expanduser().stat().st_size > limits.FILE_BYTES:
            raise LimitError("file_too_large", file=path.name, limit=limits.FILE_BYTES // 10**6)
        return path.expanduser().read_bytes()
    except FileNotFoundError:
        raise DataError("file_missing", file=str(path)) from None
    except (OSError, ValueError):
        raise DataError("file_unreadable", file=str(path)[:200]) from None


def decoded(name: str, content: bytes, encoding: str | None = None) -> str:
    import chardet

    candidates = [*ALWAYS_TRIED, say("formats.code_page")]
    telling = 4096 if content.isascii() else len(content) + 1  # a lone é may be in the last line
    try:
        encoding = (
            encoding
            or chardet.detect(
                content,
                include_encodings=candidates,
                max_bytes=telling,
                no_match_encoding="utf-8",
            )["encoding"]
        )
        return content.decode(encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise DataError("file_encoding", file=name) from None


def _split(content: bytes, delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        content = re.sub(rb"(?m)^ +| +(?=\r?$)", b"", content)
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _hits(row: Sequence[str], wanted: Collection[str]) -> int:
    return len({normal(cell) for cell in row} & set(wanted)) if wanted else 0


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _plausibility(text: str, delimiter: str, wanted: Collection[str]) -> tuple[int, bool, float]:
    try:
        rows = [row for row in islice(_split(text.encode(), delimiter), TOP) if len(row) > 1]
    except csv.Error:
        rows = []
    if not rows:
        return int(text.partition("\n")[0].strip() in wanted), False, 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    cells = [cell for row in rows if len(row) == width for cell in row][-60:]
    numbers = sum(bool(readings(cell)) for cell in cells) / len(cells)
    regular = count > min(TOP, text.count("\n")) / 3
    if delimiter == " " and (not regular or any(mark in cells[-1] for mark in ";\t")):
        return 0, False, 0  # the words of a heading are not columns
    return (
        max(_hits(row, wanted) for row in rows),
        regular and delimiter != " ",
        count * (1 + numbers),
    )


def _header_row(rows: list[Row], wanted: Collection[str]) -> int:
    """The row with the most wanted headings; failing that, the first that is as full as a table's."""
    hits = [_hits(row, wanted) * (1 + (_filled(row) > 1)) for row in rows]
    if max(hits):
        return hits.index(max(hits))
    width = Counter(map(_filled, rows[::-1])).most_common(1)[0][0]
    return next(i for i, row in enumerate(rows) if _filled(row) >= min(width, max(2, width - 1)))


def _worksheet(
    name: str, content: bytes, wanted: Collection[str], chosen: str | None
) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            unpacked = sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(content)).infolist())
            if unpacked > limits.FILE_BYTES:
                raise LimitError("file_too_large", file=name, limit=limits.FILE_BYTES // 10**6)
        has_merges = b"opendocument" not in content[:100]  # it cannot tell those of an ODS file
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if chosen is not None and chosen not in book.sheet_names:
            raise DataError("file_which_sheet", file=name, sheets=book.sheet_names)
        sheets = {
            title: [list(map(_as_text, row)) for row in rows]
            for title in ([chosen] if chosen else book.sheet_names)
            if (rows := _rows_of(book, title, has_merges))
        }
    except (CalamineError, zipfile.BadZipFile):
        raise DataError("file_unreadable", file=name) from None
    hits = {title: max(_hits(row, wanted) for row in rows[:TOP]) for title, rows in sheets.items()}
    best = [title for title in sheets if hits[title] == max(hits.values())]
    if len(best) > 1:
        raise DataError("file_which_sheet", file=name, sheets=best)
    return sheets[best[0]] if best else []


def _rows_of(book: Any, title: str, has_merges: bool) -> list[list[Any]]:
    """From A1 on, so that row numbers are the spreadsheet's."""
    sheet = book.get_sheet_by_name(title, load_merged_cells=has_merges)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in (sheet.merged_cell_ranges or ()) if has_merges else ():
        # A cell that is merged downwards belongs to each row beside it.
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]
    return rows


def _as_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text  # 1.234 is not 1234
