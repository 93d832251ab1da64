"""Rows of a spreadsheet that are no observations: totals and means of the other rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from betahat.data.cells import UNITS
from betahat.data.numerals import readings
from betahat.engine.arithmetic import Floats

TOTAL = (
    "(?:sub-?)?totals?|sum|Σ|(?:gesamt|zwischen)?(?:summe|ergebnis)|(?:ins)?gesamt"
    "|(?:под)?итого?|всего|сумма|[합총소]계|총합|[合总小]计|总和|汇总"
)
MEAN = r"mean|average|avg|mittel(?:wert)?|durchschnitt|Ø|среднее|ср\. ?знач|평균|平均值?|均值"
TOTAL_OR_MEAN = f"{TOTAL}|{MEAN}"
OTHER_STATISTICS = (
    "n|count|median|sd|std|st\\w*\\W*dev\\w*|variance|min|max|minimum|maximum|anzahl|standardabweichung"
    "|медиана|количество|мин|макс|중앙값|표준편차|최[소솟대댓]값|개수|中位数|标准差|最[小大]值|计数"
)
LABEL = re.compile(rf"(?i)\b(?:{TOTAL_OR_MEAN})\b")
TOTAL_LABEL = re.compile(f"(?i){TOTAL}")
OTHER_LABEL = re.compile(rf"(?i)\W*(?:{OTHER_STATISTICS})\W*")
LAST_ROWS = 8  # where a block of statistics may stand

Figure = tuple[float, Floats]  # a number, and the numbers that it may summarise


def is_total(value: float, parts: Floats) -> bool:
    return bool(value and len(parts) > 1 and abs(value - np.nansum(parts)) <= 1e-4 * abs(value))


def is_mean(value: float, parts: Floats, decimals: range = range(0)) -> bool:
    """To three digits or so, or rounded to one of these numbers of `decimals`."""
    if len(parts := parts[~np.isnan(parts)]) < 2:
        return False
    gap = abs(value - parts.mean())
    shown = next((d for d in decimals if round(value, d) == value), None)
    return bool(gap <= 5e-3 * abs(value) or (shown is not None and gap <= 0.5 * 10.0**-shown))


class Summaries:
    """`values` turns cells of the column with this index into numbers, if they are numbers."""

    def __init__(
        self, rows: Sequence[Sequence[str]], values: Callable[[int, list[str]], Floats | None]
    ) -> None:
        self.rows, self._values, self._column = rows, values, cache(self._numbers)
        texts = {cell for row in rows for cell in row if not cell[:1].isdigit()}
        found = {text: match[0].casefold() for text in texts if (match := LABEL.search(text))}
        self.labels = {
            i: found[cell]
            for i, row in enumerate(rows if found else ())
            for cell in row
            if cell in found
        }

    def _numbers(self, j: int) -> Floats | None:
        cells = [row[j] for row in self.rows]
        for i in {*self.labels, *range(max(0, len(cells) - LAST_ROWS), len(cells))}:
            cells[i] = cells[i] if readings(UNITS.sub("", cells[i])) else ""
        return self._values(j, cells)

    def _figures(self, i: int, block: slice) -> Iterator[Figure]:
        for j, cell in enumerate(self.rows[i]):
            column = self._column(j) if any(map(str.isdigit, cell)) else None
            if column is not None and not np.isnan(column[i]):
                yield column[i], column[block]

    def _bears_its_label_out(
        self, i: int, marks: NDArray[np.intp], plain: NDArray[np.bool_], at_an_end: bool
    ) -> bool:
        """Whether it sums or averages the rows back to the last label, on to the next, or all."""
        at = int(np.searchsorted(marks, i))
        blocks = [slice(marks[at - 1] + 1, i), slice(i, marks[at + 1])]
        may_be_total = TOTAL_LABEL.fullmatch(self.labels[i])
        for block in [*blocks, slice(None)] if at_an_end else blocks:
            figures = [(value, parts[plain[block]]) for value, parts in self._figures(i, block)]
            totals = sum(is_total(*figure) for figure in figures) if may_be_total else 0
            # Among the observations, one sum may be chance: the third row's number is 1 + 2.
            if totals > (0 if at_an_end else len(figures) / 2):
                return True
            if figures and all(is_mean(*figure, range(7)) for figure in figures):
                return True
        return False

    def labelled(self) -> list[int]:
        """Rows with a label such as Total that their numbers bear out, and statistics beside them.

        A category may be called "average" too, but then not each of its rows is one.
        """
        marks, by_label = np.array([-1, *self.labels, len(self.rows)]), defaultdict(list)
        for i, label in self.labels.items():
            by_label[label].append(i)
        closing = self._closing_statistics()
        plain = np.ones(len(self.rows), bool)
        plain[[*self.labels, *closing]] = False
        found = {
            i
            for label, rows in by_label.items()
            if rows[-1] in closing or TOTAL_LABEL.fullmatch(label)
            if all(self._bears_its_label_out(i, marks, plain, i in (0, *closing)) for i in rows)
            for i in rows
        }
        return sorted(found if found.isdisjoint(closing) else found.union(closing))

    def _closing_statistics(self) -> list[int]:
        """The last rows, if each is labelled as a statistic and one as a total or a mean."""
        n = end = len(self.rows)
        if (last := max(self.labels, default=-1)) < max(0, n - LAST_ROWS):
            return []
        j = next(j for j, cell in enumerate(self.rows[last]) if LABEL.search(cell))
        names = [row[j] for row in self.rows]
        while end > max(2, n - LAST_ROWS) and (
            end - 1 in self.labels
            or (OTHER_LABEL.fullmatch(names[end - 1]) and names.count(names[end - 1]) == 1)
        ):
            end -= 1
        if last < end:
            return []
        # Max may be someone's name: alone before a total, that row is an observation.
        alone = end not in self.labels and end + 1 in self.labels
        return list(range(end + 1 if alone else end, n))

    def unlabelled(self) -> int | None:
        """One of the last rows that sums or averages those above. In a few rows, it may be chance."""
        n = len(self.rows)
        for i in range(max(3, n - 3), n):
            nameless = not self.rows[i][0].strip()
            if i < 5 and not nameless and (i < n - 1 or all(map(readings, self.rows[i]))):
                continue
            if self._all_figures(i, is_total) or (nameless and self._all_figures(i, is_mean)):
                return i
        return None

    def _all_figures(self, i: int, test: Callable[[float, Floats], bool]) -> bool:
        """Whether the row has several numbers besides 0, and each passes against those above."""
        passed = 0
        for value, above in self._figures(i, slice(i)):
            if value and not test(value, above):
                return False
            passed += bool(value)
        return passed > 1
