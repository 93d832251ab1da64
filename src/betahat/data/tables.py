"""The columns of a data file, as numbers where they are numbers."""

import os
import re
from collections.abc import Collection, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.data.numerals import readings
from betahat.data.sheets import read_sheet
from betahat.errors import DataError, one_of
from betahat.language import Message, decimal_mark

NO_TEXT = {"", "NA", "N/A", "n/a", "#N/A"}
NO_NUMBER = NO_TEXT | {
    "NaN",
    "nan",
    "NULL",
    "null",
    "None",
    "na",
    ".",
    "-",
    "–",
    "—",
    "#NV",
    "#Н/Д",
    "н/д",
    "k.A.",
    "k. A.",
}
LONG = 50_000  # characters
UNITS = re.compile(r"[%％$€£¥￥₩₽]")


class FileTable:
    """Reads like a dict of columns. Only the columns that are asked for are converted."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        wanted: Collection[str] = (),
        encoding: str | None = None,
        decimal: str | None = None,
        sheet: str | None = None,
    ) -> None:
        self._sheet = read_sheet(path, wanted, encoding, sheet)
        self._decimal = decimal and one_of(decimal, ".,", "decimal")
        self._header = list(self._sheet.header)
        self.notes: list[Message] = []
        self.index: list[str] | None = None
        self._in_bulk = self._read_in_bulk()
        if not self._in_bulk:
            self._tidy()

    @property
    def _rows(self) -> list[list[str]]:
        return self._sheet.rows

    def _read_in_bulk(self) -> dict[int, NDArray[np.float64]]:
        """The numeric columns of a long file by NumPy's parser, if there is nothing to tidy."""
        sheet, first, delimiter = self._sheet, self._sheet.first_rows, self._sheet.delimiter
        if (
            len(sheet.text) < LONG
            or not all(self._header)
            or "Unnamed: 0" in self._header
            or not delimiter
        ):
            return {}
        marks = (
            {"."}
            if delimiter == ","
            else _certain_marks([readings(c) for row in first for c in row])
        )
        body = sheet.text.split("\n", sheet.header_line)[-1]
        if len(marks) != 1 or self._decimal or (marks == {","} and "." in body):
            return {}
        numeric = [
            j for j, cells in enumerate(zip(*first, strict=False)) if all(map(readings, cells))
        ]
        lines = (body.replace(",", ".") if marks == {","} else body).splitlines()
        separators = {line.count(delimiter) for line in lines}
        if not numeric or separators != {len(self._header) - 1}:
            return {}
        try:
            table = np.loadtxt(
                lines, delimiter=delimiter, usecols=numeric, ndmin=2, comments=None, quotechar='"'
            )
        except ValueError:
            return {}
        may_be_totals = np.isclose(table[-1], table[:-1].sum(axis=0), rtol=1e-4).any()
        return {} if may_be_totals else dict(zip(numeric, table.T, strict=True))

    def _tidy(self) -> None:
        self._set_footnotes_aside()
        self._make_rectangular()
        self._refuse_totals()
        nameless = (j for j, name in enumerate(self._header) if name in ("", "Unnamed: 0"))
        filled = [j for j in nameless if any(map(str.strip, self._cells(j)))]
        first_named = next((j for j, name in enumerate(self._header) if name), 0)
        if filled and filled[0] <= first_named:
            labels = [cell.strip() for cell in self._cells(filled.pop(0))]
            self.index = None if all(map(str.isdecimal, labels)) else labels
        for j in filled:
            self._header[j] = f"V{j + 1}"

    def keys(self) -> list[str]:
        return [name for name in self._header if name not in ("", "Unnamed: 0")]

    def _cells(self, j: int) -> list[str]:
        return list(map(itemgetter(j), self._rows))

    def _error(self, key: str, row: int, **values: object) -> DataError:
        return DataError(key, file=self._sheet.name, line=self._sheet.lines[row], **values)

    def _set_footnotes_aside(self) -> None:
        while self._rows and len(self._header) > 1:
            text, *others = [cell for cell in self._rows[-1] if cell.strip()]
            if others or readings(text) or len(text.split()) < 2:
                return
            self._rows.pop()
            self.notes.insert(0, Message("notes.footnote", line=self._sheet.lines[len(self._rows)]))

    def _make_rectangular(self) -> None:
        widths = set(map(len, self._rows))
        if widths == {len(self._header) + 1} and all(row[-1].strip() for row in self._rows):
            labels = self._cells(0)  # R's write.table gives row names no heading
            # With decimal commas in a comma-separated file, the extra cell is half of a number.
            counted = labels == [str(i + 1) for i in range(len(labels))]
            named = self._sheet.delimiter != "," or counted or not any(map(readings, labels))
            if named and len(set(labels)) == len(labels):
                self._header.insert(0, "")
        width = len(self._header)
        named_width = max((j + 1 for j, name in enumerate(self._header) if name), default=0)
        for i, row in enumerate(self._rows if widths != {width} else []):
            if len(row) < named_width or "".join(row[width:]).strip():
                raise self._error("file_ragged", i, cells=len(row), width=named_width)
            row[:] = (row + [""] * width)[:width]

    def _refuse_totals(self) -> None:
        """A last row that adds up the others would be fitted as one more observation."""
        if len(self._rows) < 4 or all(map(readings, self._rows[-1])):
            return
        sums = 0
        for j in (j for j, cell in enumerate(self._rows[-1]) if readings(cell)):
            try:
                values = self._column(j)
            except DataError:
                continue
            if values.dtype == float and values[-1]:
                if not np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-4, atol=0):
                    return
                sums += 1
        if sums > 1:
            raise self._error("file_totals", len(self._rows) - 1)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._column(self._header.index(name))

    def _column(self, j: int) -> NDArray[Any]:
        if j in self._in_bulk:
            return self._in_bulk[j]
        cells = self._cells(j)
        if (numbers := self._plain_numbers(cells)) is not None:
            return numbers
        distinct = {cell: cell.strip() for cell in dict.fromkeys(cells)}
        present = {cell: text for cell, text in distinct.items() if text not in NO_NUMBER}
        units = {unit for text in present.values() for unit in UNITS.findall(text)}
        unit = units.pop() if len(units) == 1 else None
        read = {cell: readings(text.replace(unit or "", "", 1)) for cell, text in present.items()}
        if unit in ("%", "％"):  # 12% beside a plain 12 could mean the same or a hundredth of it
            read = {cell: ways if unit in cell else {} for cell, ways in read.items()}
        if not all(read.values()):
            as_truth = {"TRUE": True, "FALSE": False}
            truths = all(text.upper() in as_truth for text in present.values())
            texts = {c: as_truth.get(t.upper()) if truths else t for c, t in distinct.items()}
            return np.array([None if distinct[c] in NO_TEXT else texts[c] for c in cells], object)
        doubtful = [cell for cell, ways in read.items() if len(set(ways.values())) > 1]
        mark = self._mark(read.values(), doubtful[0]) if doubtful else "."
        if not mark:
            row = cells.index(doubtful[0])
            raise self._error("file_ambiguous", row, name=self._header[j], cell=doubtful[0].strip())
        scale = "e-2" if unit in ("%", "％") else ""
        chosen = {cell: ways.get(mark) or next(iter(ways.values())) for cell, ways in read.items()}
        value = {
            c: float(t) / 100 if scale and "e" in t.lower() else float(t + scale)
            for c, t in chosen.items()
        }
        return np.array([value.get(cell, np.nan) for cell in cells])

    def _plain_numbers(self, cells: list[str]) -> NDArray[np.float64] | None:
        """The quick way, for a column that leaves no doubt about its decimal mark."""
        text = "\n".join(cells)
        marks = [mark for mark in ".," if mark in text]
        if len(marks) > 1 or "_" in text:
            return None
        if marks and not re.search(rf"[{marks[0]}]([0-9]{{1,2}}|[0-9]{{4,}})\b", text):
            return None
        numbers = text.replace(",", ".").split("\n") if marks == [","] else cells
        try:
            return np.fromiter(map(float, numbers), float) if len(numbers) == len(cells) else None
        except ValueError:
            return None

    def _mark(self, column: Collection[dict[str, str]], doubtful: str) -> str | None:
        """Which mark is the decimal one, for a cell such as 1,234 or 1.234."""
        if self._decimal:
            return self._decimal
        if marks := _certain_marks(list(column)) or self._marks_in_file:
            return next(iter(marks)) if len(marks) == 1 else None
        delimiter = self._sheet.delimiter
        if "," in doubtful:
            return "," if delimiter == ";" else None
        return "." if delimiter == "," or (delimiter != ";" and decimal_mark() == ".") else None

    @cached_property
    def _marks_in_file(self) -> set[str]:
        return _certain_marks([readings(cell) for row in self._rows[:1000] for cell in row])


def _certain_marks(cells: Sequence[dict[str, str]]) -> set[str]:
    return {mark for ways in cells if len(ways) == 1 for mark in ways}
