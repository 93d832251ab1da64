"""The fit's own copy of the variables that it uses, on the rows where none is missing."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat.data.slips import with_objection
from betahat.data.syntax import Name, normal
from betahat.data.variables import Variable, read_variable
from betahat.errors import DataError, nearest
from betahat.language import Message

Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Frame:
    """`rows` and `missing` are positions in the user's table; `index` has its row labels."""

    variables: dict[str, Variable]
    rows: Rows
    missing: Rows = field(default_factory=lambda: np.empty(0, np.intp))
    index: Any = None

    def row_number(self, i: int) -> int:
        return int(self.rows[i]) + 1

    def row_label(self, i: int) -> str:
        """A row's name if the table names its rows; otherwise its number, counted from 1."""
        label = None if self.index is None else self.index[self.rows[i]]
        return label if isinstance(label, str) else str(self.row_number(i))

    @property
    def row_keys(self) -> Any:
        """What tells that a row of another frame is the same observation."""
        unique = getattr(self.index, "is_unique", False)
        return np.asarray(self.index)[self.rows] if unique else self.rows

    def take(self, kept: Any) -> "Frame":
        variables = {name: variable[kept] for name, variable in self.variables.items()}
        return replace(self, variables=variables, rows=self.rows[kept])


class Source:
    """A DataFrame, a dict of columns or a file, with its columns under normalised names."""

    def __init__(self, data: Any, wanted: Iterable[str] = (), **file_options: Any) -> None:
        self.notes: list[Message] = []
        self.is_file = isinstance(data, str | os.PathLike)
        if self.is_file:
            from betahat.data.tables import FileTable

            data = FileTable(data, list(wanted), **file_options)
            self.notes = data.notes
        if not hasattr(data, "keys"):
            raise DataError("data_type", kind=type(data).__name__)
        self.data, keys = data, list(data.keys())
        self.keys = {normal(key): key for key in keys}
        self.repeated = repeated(map(normal, keys)) if len(self.keys) < len(keys) else []

    def __getitem__(self, name: str) -> Any:
        if name not in self.keys:
            close = [str(Name(known)) for known in nearest(name, self.keys)]
            if close:
                raise DataError("unknown_column_near", name=name, nearest=close[0])
            # Under the wrong code page, none of the name's letters is in any heading.
            foreign = {c for key in self.keys for c in key if not c.isascii()}
            garbled = self.is_file and foreign and not name.isascii() and foreign.isdisjoint(name)
            key = "unknown_column_garbled" if garbled else "unknown_column"
            raise DataError(key, name=name, columns=[Name(key) for key in self.keys])
        if name in self.repeated:
            raise DataError("repeated_column", name=name)
        return self.data[self.keys[name]]

    def frame(self, names: Sequence[str]) -> Frame:
        index = None if isinstance(self.data, dict) else getattr(self.data, "index", None)
        frame = complete_rows({name: self[name] for name in names}, index)
        if not (self.is_file or getattr(self.data, "attrs", {}).get("from_file")):
            return frame
        variables = {name: with_objection(name, v) for name, v in frame.variables.items()}
        return replace(frame, variables=variables)

    @contextmanager
    def naming_lines(self) -> Iterator[None]:
        """An error about a row of the data also says where that row stands in the file."""
        try:
            yield
        except DataError as error:
            if not self.is_file or "row" not in error.values:
                raise
            place = self.data.place(error.values["row"] - 1)
            raise DataError("at_line", cause=error.message, **place) from None


def repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def complete_rows(
    columns: Mapping[str, Any], index: Any = None, owned: Iterable[str] = ()
) -> Frame:
    """`owned` columns are private copies already, and may be overwritten."""
    owned = set(owned)
    read = {name: read_variable(name, values, name in owned) for name, values in columns.items()}
    (first, n), *others = ((name, len(variable)) for name, (variable, _) in read.items())
    for name, length in others:
        if length != n:
            raise DataError("unequal_lengths", name=name, length=length, other=first, n=n)
    frame = Frame(
        {name: variable for name, (variable, _) in read.items()}, np.arange(n), index=index
    )
    if gaps := [missing for _, missing in read.values() if missing is not None]:
        incomplete = np.logical_or.reduce(gaps)
        if incomplete.any() or not n:
            frame = replace(frame.take(~incomplete), missing=np.flatnonzero(incomplete))
    if not len(frame.rows):
        raise DataError("no_rows", names=list(columns))
    return frame
