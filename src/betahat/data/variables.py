"""One column of a user's table, as numbers or as categories."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import repeat
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.data.numerals import readings
from betahat.engine.arithmetic import as_fraction
from betahat.engine.column import Column, from_fractions, from_numbers
from betahat.errors import DataError

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Factor:
    """Categories. `objection` says why the column may be a factor only through `factor()`."""

    codes: NDArray[np.intp]
    levels: tuple[str, ...]
    objection: DataError | None = None

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> "Factor":
        """These rows, without the levels that no longer occur."""
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.levels)) > 0
        levels = tuple(level for level, occurs in zip(self.levels, used, strict=True) if occurs)
        return Factor((used.cumsum() - 1)[codes], levels, self.objection)


Variable = Column | Factor


def as_factor(variable: Variable) -> Factor:
    if isinstance(variable, Factor):
        return Factor(variable.codes, variable.levels)
    values, codes = np.unique(variable.floats(), return_inverse=True)
    return Factor(codes, tuple(_level(value) for value in values))


def read_variable(name: str, source: Any, reuse: bool = False) -> tuple[Variable, Mask | None]:
    """The values, and where they are missing, if anywhere. A missing value is held as 0."""
    if categories := getattr(getattr(source, "cat", None), "categories", np.empty(0)).tolist():
        codes = source.cat.codes.to_numpy().astype(np.intp)
        return Factor(np.maximum(codes, 0), tuple(map(_level, categories))), codes < 0
    if hasattr(source, "factorize") and source.dtype.type is str:  # pandas' own types for text
        codes, distinct = source.factorize()
        return _categories(name, distinct.tolist(), codes)
    values = _array(name, source)
    if values.dtype.kind in "iuf":
        return _numbers(name, values, reuse)
    if values.dtype.kind not in "ObUT":
        raise DataError("column_type", name=name, kind=str(values.dtype))
    return _objects(name, values)


def _array(name: str, source: Any) -> NDArray[Any]:
    if isinstance(source, np.ma.MaskedArray):
        source = np.ma.filled(source.astype(float), np.nan)
    try:
        values = source.to_numpy() if hasattr(source, "to_numpy") else np.asarray(source)
        if not hasattr(source, "dtype") and values.dtype.kind == "U":
            values = np.array(source, object)  # NumPy has turned numbers among text into text
    except ValueError:
        raise DataError("column_shape", name=name) from None
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise DataError("column_shape", name=name)
    return np.asarray(values)


def _numbers(name: str, values: NDArray[Any], reuse: bool) -> tuple[Column, Mask | None]:
    if not values.flags.c_contiguous:
        values, reuse = values.copy(), True
    column = from_numbers(values, reuse)
    if column.exact or column.numerators.dtype == object or np.isfinite(column.largest):
        return column, None
    if (infinite := np.isinf(values)).any():
        raise DataError("infinite", name=name, row=int(infinite.argmax()) + 1)
    missing = np.isnan(values)
    return from_numbers(np.where(missing, 0, values), reuse=True), missing


def _objects(name: str, values: NDArray[Any]) -> tuple[Variable, Mask | None]:
    cells = values.tolist()
    try:
        distinct = list(dict.fromkeys(cells))
    except TypeError:
        raise DataError("column_shape", name=name) from None
    present = [cell for cell in distinct if not _is_missing(cell)]
    if all(isinstance(c, Real | Decimal) and not isinstance(c, bool) for c in present):
        return _python_numbers(name, cells, present)
    if odd := [c for c in present if not isinstance(c, str | Real | Decimal | np.bool_)]:
        raise DataError("column_type", name=name, kind=type(odd[0]).__name__)
    position = {cell: i for i, cell in enumerate(present)}
    codes = np.fromiter(map(position.get, cells, repeat(-1)), np.intp, len(cells))
    return _categories(name, present, codes)


def _categories(name: str, distinct: list[Any], codes: NDArray[np.intp]) -> tuple[Factor, Mask]:
    """`codes` point into the `distinct` cells, or are −1 for a missing one."""
    written = [None if _is_missing(cell) else _level(cell) for cell in distinct]
    levels = sorted({level for level in written if level is not None}, key=_alphabetical)
    position: dict[str | None, int] = {level: code for code, level in enumerate(levels)}
    ranks = np.array([*(position.get(level, -1) for level in written), -1], np.intp)[codes]
    objection = _objection(name, levels, ranks) if levels else None
    return Factor(np.maximum(ranks, 0), tuple(levels) or ("",), objection), ranks < 0


def _python_numbers(name: str, cells: list[Any], present: list[Any]) -> tuple[Column, Mask | None]:
    """Integers, fractions and decimals stay exact."""
    missing = np.array([_is_missing(cell) for cell in cells], bool)
    if all(isinstance(c, float) for c in present) or np.inf in map(abs, present):
        floats = [np.nan if gap else cell for cell, gap in zip(cells, missing, strict=True)]
        return _numbers(name, np.array(floats, float), reuse=True)
    written = [as_fraction(0 if gap else cell) for cell, gap in zip(cells, missing, strict=True)]
    rounded = any(isinstance(c, float) and float(f"{c:.15g}") != c for c in present)
    return from_fractions(written, exact=not rounded), missing


def _objection(name: str, levels: Sequence[str], codes: NDArray[np.intp]) -> DataError | None:
    """Text that is mostly numbers is a column with a typo, far more often than a factor."""
    rows = np.flatnonzero(codes >= 0)
    numeric = np.array([bool(readings(level)) for level in levels])[codes[rows]]
    if numeric.mean() >= 0.5:
        row = int(rows[numeric.argmin()])
        key = "numbers_as_text" if numeric.all() else "not_a_number"
        return DataError(key, name=name, row=row + 1, cell=levels[codes[row]][:60])
    if len(levels) == len(rows) > 3:
        return DataError("all_different", name=name, cell=levels[codes[rows[0]]][:60])
    return None


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def _level(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    return (
        f"{value:z.15g}"
        if isinstance(value, float)
        else unicodedata.normalize("NFC", str(value)).strip()
    )


def _alphabetical(level: str) -> tuple[str, str]:
    """Dictionary order, as R uses: a, A, b, B."""
    return unicodedata.normalize("NFD", level.casefold()), level.swapcase()
