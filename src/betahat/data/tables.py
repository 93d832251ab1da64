"""A data file as named columns, without what stands around its table."""

import os
from collections.abc import Collection
from functools import cached_property, partial
from operator import itemgetter
from typing import Any

from numpy.typing import NDArray

from betahat.data.bulk import read_in_bulk
from betahat.data.cells import certain_marks, values_of
from betahat.data.numerals import readings
from betahat.data.sheets import Row, read_sheet
from betahat.data.summaries import Summaries, numbers_the_columns
from betahat.engine.arithmetic import Floats
from betahat.errors import DataError, one_of
from betahat.language import Message, decimal_mark

NAMELESS = ("", "Unnamed: 0")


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
        if numbers_the_columns(self._sheet.first_rows):
            raise DataError("file_column_numbers", **self.place(0))
        self._bulk = read_in_bulk(self._sheet, self._decimal)
        if not self._bulk:
            self._set_notes_aside()
            self._make_rectangular()
            self._set_summaries_aside()
        self._use_nameless_columns()
        if self._sheet.header_line > 2:  # or the rows that results name could not be found
            self.notes.append(Message("notes.first_row", line=self._sheet.header_line))

    def keys(self) -> list[str]:
        return [name for name in self._header if name not in NAMELESS]

    def __getitem__(self, name: str) -> NDArray[Any]:
        j = self._header.index(name)
        umpire = partial(self._decimal_mark, j)
        return self._bulk.column(j, umpire) if self._bulk else values_of(self._cells(j), umpire)

    def place(self, row: int) -> dict[str, object]:
        """Where a row of the data, counted from 0, stands in the file."""
        return {"file": self._sheet.name, "line": self._sheet.lines[row]}

    @property
    def _rows(self) -> list[Row]:
        return self._sheet.rows

    def _cells(self, j: int) -> list[str]:
        return self._bulk.cells(j) if self._bulk else list(map(itemgetter(j), self._rows))

    def _use_nameless_columns(self) -> None:
        """One on the left holds the names of the rows; any other gets a name as in R."""
        nameless = {j: self._cells(j) for j, name in enumerate(self._header) if name in NAMELESS}
        filled = [j for j, cells in nameless.items() if any(map(str.strip, cells))]
        first_named = next((j for j, name in enumerate(self._header) if name), 0)
        if filled and filled[0] <= first_named:
            labels = [cell.strip() for cell in nameless[filled.pop(0)]]
            self.index = None if all(map(str.isdecimal, labels)) else labels
        for j in filled:
            self._header[j] = f"V{j + 1}"

    def _set_notes_aside(self) -> None:
        """A few words in one cell of a last row."""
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
                raise DataError("file_ragged", **self.place(i), cells=len(row), width=named_width)
            self._rows[i] = (*row, *[""] * width)[:width]

    def _numbers(self, j: int, cells: list[str]) -> Floats | None:
        try:
            values = values_of(cells, partial(self._decimal_mark, j))
        except DataError:
            return None
        return values if values.dtype == float else None

    def _set_summaries_aside(self) -> None:
        summaries = Summaries(self._rows, self._numbers)
        if not (found := summaries.labelled()):
            if (i := summaries.unlabelled()) is not None:
                raise DataError("file_totals", **self.place(i))
            if (i := summaries.doubtful_total()) is not None:
                raise DataError("file_doubtful_total", **self.place(i))
            if summaries.head_their_groups():
                raise DataError("file_group_totals", **self.place(0))
            return
        if found[0] and found[-1] + 1 < len(self._rows):  # unless totals head their rows
            raise DataError("file_after_totals", **self.place(found[-1] + 1))
        self.notes.insert(
            0, Message("notes.summary_rows", lines=[self._sheet.lines[i] for i in found])
        )
        self._sheet.leave_out(set(found))

    def _decimal_mark(self, j: int, marks: set[str], cell: str) -> str:
        """For a cell such as 1,234 or 1.234. `marks` are those that the rest of its column has."""
        if self._decimal:
            return self._decimal
        marks, delimiter = marks or self._marks_in_file, self._sheet.delimiter
        if len(marks) == 1:
            return next(iter(marks))
        if not marks and "," in cell and delimiter == ";":
            return ","
        point_is_usual = delimiter == "," or (delimiter != ";" and decimal_mark() == ".")
        if not marks and "," not in cell and point_is_usual:
            return "."
        place = self.place(self._cells(j).index(cell))
        raise DataError("file_ambiguous", **place, name=self._header[j], cell=cell.strip())

    @cached_property
    def _marks_in_file(self) -> set[str]:
        return certain_marks(readings(cell) for row in self._rows[:1000] for cell in row)
