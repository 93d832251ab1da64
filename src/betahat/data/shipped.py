"""The course's data sets, and users' files, as pandas DataFrames."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from betahat.data.frame import Source
from betahat.errors import in_language, one_of
from betahat.language import say

if TYPE_CHECKING:
    import pandas as pd

FOLDER = Path(__file__).parent / "sets"


def data_sets() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.csv"))


def load(name: str) -> "pd.DataFrame":
    """A data set that ships with the course. `describe(name)` gives its columns and source."""
    import pandas as pd

    path = FOLDER / f"{one_of(name, data_sets(), 'name')}.csv"
    return pd.read_csv(path, index_col="Island" if name == "gala" else None)


def describe(name: str, lang: str | None = None) -> str:
    """What a shipped data set holds, where it comes from, and its terms."""
    with in_language(lang):
        return say(f"data.{one_of(name, data_sets(), 'name')}")


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> "pd.DataFrame":
    """A CSV, TSV or Excel file, read as `regress` reads it."""
    import pandas as pd

    source = Source(Path(path), encoding=encoding, decimal=decimal, sheet=sheet)
    table = pd.DataFrame({name: source[name] for name in source.keys}, index=source.data.index)
    table.attrs |= {"notes": [str(note) for note in source.notes], "from_file": True}
    return table
