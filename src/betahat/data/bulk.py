"""A long, regular text file, split and converted by Arrow, ten times faster than cell by cell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.data.cells import DAY, NO_NUMBER, Umpire, are_dates, certain_marks, values_of
from betahat.data.numerals import readings
from betahat.data.sheets import Sheet
from betahat.data.summaries import LABEL, TOTAL_OR_MEAN, is_mean, is_total, totals_head_groups
from betahat.engine.arithmetic import Floats

LONG = 20_000  # bytes


class Bulk:
    def __init__(self, table: Any, numeric: list[int]) -> None:
        self._table = table
        self.numbers = {j: table[j].to_numpy() for j in numeric}

    def cells(self, j: int, rows: slice = slice(None)) -> list[str]:
        return list(self._table[rows][j].to_pylist())

    def column(self, j: int, umpire: Umpire) -> NDArray[Any]:
        if j in self.numbers:
            return np.asarray(self.numbers[j])
        coded = self._table[j].combine_chunks().dictionary_encode()
        return values_of(coded.dictionary.to_pylist(), umpire)[coded.indices.to_numpy()]

    def may_hold_summaries(self, texts: list[int]) -> bool:
        columns = self.numbers.values()
        for values in columns:
            # One pass over the rows serves for all three of the last ones.
            end = np.append(_sum(values[:-4]), values[-4:])
            if any(is_total(end[-back], end[:-back]) for back in (1, 2, 3)):
                return True
        if totals_head_groups(columns):
            return True
        if all(np.isnan(v[-1]) or is_mean(v[-1], v[:-1]) for v in columns):
            return True
        return any(_has_label(self._table[j].unique()) for j in texts)


def _sum(values: Floats) -> float:
    """`nansum` copies the column, so it is kept for those with gaps."""
    return float(np.nansum(values) if np.isnan(total := values.sum()) else total)


def _has_label(texts: Any) -> bool:
    """Arrow's search is the quicker, but knows no word boundaries outside ASCII."""
    from pyarrow import compute

    likely = compute.match_substring_regex(texts, TOTAL_OR_MEAN, ignore_case=True)
    return any(map(LABEL.search, texts.filter(likely).to_pylist()))


def read_in_bulk(sheet: Sheet, decimal: str | None) -> Bulk | None:
    """Nothing if the file is short, or if any of it may need a closer look."""
    width, first = len(sheet.header), sheet.first_rows
    if len(sheet.content) < LONG or sheet.delimiter == " " or set(map(len, first)) != {width}:
        return None
    if not sheet.header[-1] and not all(cells[-1].strip() for cells in first):
        return None
    read = {text: readings(text) for text in {cell.strip() for cells in first for cell in cells}}
    mark = _mark({decimal} if decimal else certain_marks(read.values()), sheet.delimiter)
    plain = {text for text, ways in read.items() if _is_plain(text, ways, mark)}
    numeric = [
        j
        for j, cells in enumerate(zip(*first, strict=True))
        if sheet.header[j]
        and plain.issuperset(map(str.strip, cells))
        and not (are_dates(cells) or all(map(DAY.fullmatch, cells)))
    ]
    if not numeric or (table := _parsed(sheet, numeric, mark)) is None:
        return None
    bulk, texts = Bulk(table, numeric), sorted(set(range(width)) - set(numeric))
    same_split = all(
        [cell.strip() for cell in bulk.cells(j, slice(len(first)))] == [r[j].strip() for r in first]
        for j in texts
    )
    has_empty_row = all(table[j].null_count for j in numeric) and (
        np.all([np.isnan(values) for values in bulk.numbers.values()], axis=0).any()
    )
    return bulk if same_split and not has_empty_row and not bulk.may_hold_summaries(texts) else None


def _mark(marks: set[str], delimiter: str | None) -> str | None:
    """The decimal mark, if the first rows settle it. Without one, only whole numbers are read."""
    if len(marks) == 1:
        return next(iter(marks))
    return "." if delimiter == "," and not marks else None


def _is_plain(text: str, ways: dict[str, str], mark: str | None) -> bool:
    as_it_stands = text.replace(mark, ".") if mark else text
    if not mark and not text.lstrip("-").isdecimal():
        return text in NO_NUMBER
    return text in NO_NUMBER or ways.get(mark or ".") == as_it_stands


def _parsed(sheet: Sheet, numeric: list[int], mark: str | None) -> Any:
    import pyarrow
    from pyarrow import csv

    kinds = {str(j): "double" if j in numeric else "string" for j in range(len(sheet.header))}
    try:
        return csv.read_csv(
            pyarrow.py_buffer(sheet.content),
            csv.ReadOptions(skip_rows=sheet.header_line, column_names=list(kinds)),
            csv.ParseOptions(delimiter=sheet.delimiter, newlines_in_values=b'"' in sheet.content),
            csv.ConvertOptions(
                column_types=kinds,
                null_values=list(NO_NUMBER),
                decimal_point=mark or "~",  # so that either real mark fails
            ),
        )
    except pyarrow.ArrowInvalid:
        return None
