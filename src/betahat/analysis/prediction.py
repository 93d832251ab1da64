"""Predictions at new rows."""

from typing import Any

import numpy as np

from betahat.analysis.arguments import checked_level, in_arithmetic_of
from betahat.analysis.result import Columns
from betahat.engine.column import Column
from betahat.engine.graph import Graph
from betahat.errors import BetahatError, one_of
from betahat.model import Model
from betahat.textbook import inference


def _interval_graph(
    model: Model, graph: Graph, interval: str, level: Any, simultaneous: bool
) -> Graph:
    # As in MATLAB, a band for new observations has one more dimension: the new error.
    dimensions = model.system.p + (one_of(interval, ("mean", "new"), "interval") == "new")
    rules = inference.SIMULTANEOUS if simultaneous else {}
    return graph.where(rules, level=checked_level(level), dimensions=dimensions)


def _at(model: Model, columns: tuple[Column, ...]) -> dict[str, Any]:
    """ŷ₀ and h₀ from the route: a rounded β̂ or inverse can lose all of their digits."""
    solved = model.default["solved"]
    Q = solved.orthonormal(columns)
    return {"prediction": solved.fitted(columns), "h0": np.einsum("ij,ij->i", Q, Q)}


def predict(
    model: Model, columns: tuple[Column, ...], interval: str, level: Any, simultaneous: bool
) -> Columns:
    graph = _interval_graph(model, model.default, interval, level, simultaneous)
    graph = graph.where(**_at(model, columns))
    lower, upper = graph[f"{interval}_interval"].T
    return {
        "fit": graph["prediction"],
        "se": graph[f"se_{interval}"],
        "lower": lower,
        "upper": upper,
    }


def prediction_graph(
    model: Model, new: Any, interval: str = "mean", level: Any = 0.95, simultaneous: bool = False
) -> Graph:
    """The steps of one prediction, in the arithmetic that working is shown in."""
    if new is None:
        raise BetahatError("needs_argument", argument="new")
    columns, frame = model.design.new_rows(new)
    if len(frame.rows) != 1:
        raise BetahatError("one_new_row", n=len(frame.rows))
    x0 = in_arithmetic_of(model, np.concatenate([column.fractions() for column in columns]))
    graph = _interval_graph(model, model.best, interval, level, simultaneous).where(x0=x0)
    if model.is_exact:
        return graph
    return graph.where(**{name: values[0] for name, values in _at(model, columns).items()})
