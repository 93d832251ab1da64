"""Rows of a spreadsheet that are no observations: totals and means of the other rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import dropwhile, pairwise

import numpy as np
from numpy.typing import NDArray

from betahat.data.cells import UNITS
from betahat.data.numerals import readings
from betahat.engine.arithmetic import Floats

TOTAL = (
    "(?:sub-?)?totals?|sum|Σ|(?:gesamt|zwischen)?(?:summe|ergebnis)|(?:ins)?gesamt"
    "|(?:под)?итого?|всего|сумма|[합총소]계|총합|[合总小]计|总和|汇总"
)
MEAN = (
    "mean|average|avg|mittel(?:wert)?|durchschnitt|Ø"
    r"|среднее|средняя|в среднем|ср\. ?знач|평균|平均值?|均值"
)
TOTAL_OR_MEAN = f"{TOTAL}|{MEAN}"
OTHER_STATISTICS = (
    "n|count|median|sd|std|st\\w*\\W*dev\\w*|variance|min|max|minimum|maximum|anzahl|standardabweichung"
    "|медиана|количество|мин(?:имум)?|макс(?:имум)?|중앙값|표준편차|최[소솟대댓]값|개수|中位数|标准差|最[小大]值|计数"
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


def _heads(values: Floats) -> tuple[int, ...]:
    """The first rows of the blocks, if the column falls into blocks that begin with their totals."""
    if len(values) < 5 or not 0 < np.nansum(values[1:3]) <= values[0]:
        return ()
    running, heads = np.nancumsum(values), [0]
    while (i := heads[-1]) < len(values):
        end = int(np.searchsorted(running, running[i] + values[i] * (1 + 1e-4), "right"))
        if end <= i or not is_total(values[i], values[i + 1 : end]):
            return ()
        heads.append(end)
    return tuple(heads)


def totals_head_groups(columns: Iterable[Floats]) -> bool:
    """In one column it may be chance; in two alike, hardly."""
    found = list(filter(None, map(_heads, columns)))
    return len(set(found)) < len(found)


def numbers_the_columns(rows: Sequence[Sequence[str]]) -> bool:
    """Official forms have a row of 1 2 3 … under the headings, perhaps after a letter or two."""
    top = [
        (j, cell.strip()) for j, cell in enumerate(rows[0] if len(rows) > 2 else ()) if cell.strip()
    ]
    counted = list(dropwhile(lambda pair: len(pair[1]) == 1 and pair[1].isalpha(), top))
    if (
        len(top) < 3
        or len(counted) < 2
        or [c for _, c in counted] != [str(i + 1) for i in range(len(counted))]
    ):
        return False

    def is_out_of_place(j: int, cell: str) -> bool:
        below = [readings(row[j]) for row in rows[1:] if j < len(row) and row[j].strip()]
        sizes = [abs(float(number)) for ways in below for number in ways.values()]
        return min(sizes, default=np.inf) > 10 * int(cell)

    # A small table may well begin with 1, 2, 3.
    return len(counted) > 5 or any(is_out_of_place(*pair) for pair in counted)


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

    def doubtful_total(self) -> int | None:
        """A row that is labelled and sized like a total, but is not the sum of its rows."""
        totals = [i for i, label in self.labels.items() if TOTAL_LABEL.fullmatch(label)]
        if len(totals) == 1 and totals[0] not in (0, *self._closing_statistics()):
            return None  # once, among the observations, it is more likely a word
        large = []
        for before, i in pairwise([-1, *totals]):
            block = range(before + 1, i) if i else range(1, len(self.rows))
            figures = list(self._figures(i, slice(block.start, block.stop))) if block[1:] else []
            towering = sum(value > 1.25 * np.nanmax(parts, initial=0) for value, parts in figures)
            if 2 * towering > len(figures):
                large.append(i)
        return large[-1] if 2 * len(large) >= len(totals) > 0 else None

    def head_their_groups(self) -> bool:
        columns = map(self._column, range(len(self.rows[0]) if self.rows else 0))
        return totals_head_groups(column for column in columns if column is not None)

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
