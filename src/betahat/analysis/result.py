"""What all results share: they show as a table, give a DataFrame, and explain themselves."""

from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from betahat.engine.arithmetic import rounded
from betahat.engine.graph import Graph
from betahat.errors import in_language
from betahat.model import Model

if TYPE_CHECKING:
    import pandas as pd

    from betahat.display.explanation import Explanation

Columns = dict[str, Any]


class Shown:
    """Displays as its `summary()`, in a notebook and in a terminal."""

    def summary(self, lang: str | None = None) -> "Explanation":
        from betahat.display import summary_of

        with in_language(lang):
            return summary_of(self)

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return self.summary()._repr_mimebundle_()


class Result(Shown):
    kind: ClassVar[str]

    def __init__(self, model: Model, graph: Graph) -> None:
        self.model, self.graph = model, graph

    def _value(self, name: str) -> Any:
        return plain(self.graph[name])

    def columns(self) -> Columns:
        raise NotImplementedError

    def _row(self, *names: str) -> Columns:
        return {name: [getattr(self, name)] for name in names}

    @property
    def table(self) -> "pd.DataFrame":
        """The result as a tidy DataFrame."""
        return data_frame(self.columns())

    def explain(self, lang: str | None = None) -> "Explanation":
        """The working behind the result."""
        from betahat.display import working_of

        with in_language(lang):
            return working_of(self)


def data_frame(columns: Columns, index: Any = None) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(columns, index=index)


def plain(value: Any) -> Any:
    """An int for a count, a float for any other number, a float64 array for an array."""
    if isinstance(value, np.ndarray):
        return rounded(value)
    return int(value) if isinstance(value, Integral) else float(rounded(value))
