"""Tidy columns as a table in the reader's language."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from betahat.display.document import Table
from betahat.display.values import cell, probability
from betahat.display.working import shortened, whole_axis
from betahat.language import say

WORDED = ("source", "surface")  # their entries are our own keys, not the user's text
BLANK_WHERE_UNDEFINED = ("source", "model", "MS")


def table(columns: Mapping[str, Any], most: int = 30) -> Table:
    blanks = any(name in columns for name in BLANK_WHERE_UNDEFINED)

    def entry(name: str, value: Any) -> str:
        if name in WORDED or (name == "term" and value == "Residuals" and blanks):
            return say(f"tables.{value.lower() if name != 'term' else 'error'}")
        if isinstance(value, str):
            return value if name == "model" else shortened(value)
        if blanks and np.isnan(float(value)):
            return ""
        return (
            probability(value)
            if name == "p_value"
            else cell(value, 6 if name in ("estimate", "SS", "SSE") else 4)
        )

    shown = whole_axis([""] * len(next(iter(columns.values())))).shown(most)
    rows = [
        ["⋮" if i is None else entry(name, values[i]) for name, values in columns.items()]
        for i in shown
    ]
    words = sum(len(values) > 0 and isinstance(values[0], str) for values in columns.values())
    return Table([say(f"tables.{name}") for name in columns], rows, words)
