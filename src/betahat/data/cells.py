"""One column of a file's cells, as numbers where they are numbers."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.data.numerals import readings
from betahat.engine.arithmetic import Floats

NO_TEXT = {"", "NA", "N/A", "n/a", "#N/A"}
NO_NUMBER = NO_TEXT | {"NaN", "nan", "NULL", "null", "None", "na", ".", "-", "–", "—"}
NO_NUMBER |= {"#NV", "#Н/Д", "н/д", "k.A.", "k. A."}
UNITS = re.compile(r"[%％$€£¥￥₩₽]")
MONTH = re.compile(r"(0[1-9]|1[0-2])\.(19|20)[0-9]{2}")
DAY = re.compile(r"(0[1-9]|[12][0-9]|3[01])\.(0[1-9]|1[0-2])")
TRUTHS = {"TRUE": True, "FALSE": False}

# Given the marks that a column's other cells settle, and a cell such as 1,234: its decimal mark.
Umpire = Callable[[set[str], str], str]


def certain_marks(cells: Iterable[dict[str, str]]) -> set[str]:
    """The decimal marks of the cells that have only one reading."""
    return {mark for ways in cells if len(ways) == 1 for mark in ways}


def are_dates(cells: Iterable[str]) -> bool:
    """Such as 11.2020, or 01.02 among other days, which would pass for decimals."""
    texts = (text for cell in cells if (text := cell.strip()) not in NO_NUMBER)
    if DAY.fullmatch(first := next(texts, "")):
        days = [first, *texts]
        return all(map(DAY.fullmatch, days)) and any(day[0] == "0" for day in days)
    return bool(MONTH.fullmatch(first)) and all(map(MONTH.fullmatch, texts))


def values_of(cells: Sequence[str], umpire: Umpire) -> NDArray[Any]:
    """Floats with nan for what is missing; or else texts or truth values, with None."""
    dates = are_dates(cells)
    if not dates and (numbers := _plain_numbers(cells)) is not None:
        return numbers
    texts = {cell: cell.strip() for cell in dict.fromkeys(cells)}
    present = {cell: text for cell, text in texts.items() if text not in NO_NUMBER}
    if not dates and (values := _numbers(present, umpire)) is not None:
        return np.array([values.get(cell, np.nan) for cell in cells])
    truths = all(text.upper() in TRUTHS for text in present.values())
    categories = {
        cell: TRUTHS.get(text.upper()) if truths else text
        for cell, text in texts.items()
        if text not in NO_TEXT
    }
    return np.array([categories.get(cell) for cell in cells], object)


def _plain_numbers(cells: Sequence[str]) -> Floats | None:
    """The quick way, for a column that leaves no doubt about its decimal mark."""
    if not NO_NUMBER.isdisjoint(cells):
        cells = ["nan" if cell in NO_NUMBER else cell for cell in cells]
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


def _numbers(texts: dict[str, str], umpire: Umpire) -> dict[str, float] | None:
    units = set(UNITS.findall("".join(texts.values())))
    unit = units.pop() if len(units) == 1 else ""
    in_percent, read = unit in ("%", "％"), {}
    for cell, text in texts.items():
        read[cell] = readings(text.replace(unit, "", 1))
        # 12% beside a plain 12 could mean the same or a hundredth of it.
        if not read[cell] or (in_percent and unit not in text):
            return None
    doubtful = next((cell for cell, ways in read.items() if len(set(ways.values())) > 1), None)
    mark = umpire(certain_marks(read.values()), doubtful) if doubtful else "."
    chosen = {cell: ways.get(mark) or next(iter(ways.values())) for cell, ways in read.items()}
    return {cell: (_hundredth if in_percent else float)(text) for cell, text in chosen.items()}


def _hundredth(number: str) -> float:
    """Shifted as text, since 7.1 / 100 is not the float of 0.071."""
    return float(number) / 100 if "e" in number.lower() else float(f"{number}e-2")
