"""One step's answer, entry by entry, and the verdict on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from betahat.engine.arithmetic import nearest_float
from betahat.language import Message
from betahat.practice.reading import is_blank, read_number
from betahat.practice.tolerance import agrees, is_rounding_of

Position = tuple[int, ...]
MOST_ENTRIES = 1_000_000


@dataclass(frozen=True)
class Verdict:
    """`status` is correct, follows, wrong, unreadable or missing.

    `entries` are those at fault, counted from 1: (row,) in a vector, (row, column) in a matrix.
    """

    status: str
    credit: float
    mistake: str | None = None
    entries: tuple[Position, ...] = ()
    remarks: tuple[Message, ...] = ()

    @property
    def has_unreadable(self) -> bool:
        """Whether any entry could not be read, even if the others could."""
        return any(remark.key.startswith("practice.unreadable") for remark in self.remarks)


def _is_list(typed: Any) -> bool:
    return isinstance(typed, list | tuple)


class Answer:
    def __init__(self, typed: Any) -> None:
        if hasattr(typed, "tolist") or hasattr(typed, "to_numpy"):
            typed = (typed.to_numpy() if hasattr(typed, "to_numpy") else typed).tolist()
        rows = typed if _is_list(typed) else [typed]
        rows = [
            list(row) if _is_list(row) else [row] for row in map(_unwrapped, rows[:MOST_ENTRIES])
        ]
        self.cells = [cell for row in rows for cell in row]
        widths = {len(row) for row in rows}
        self.shape = (len(rows), widths.pop()) if len(widths) == 1 else (-1, -1)
        self.readings = [() if is_blank(cell) else read_number(cell) for cell in self.cells]

    @property
    def blank(self) -> bool:
        return all(map(is_blank, self.cells))

    @property
    def unreadable(self) -> bool:
        return any(
            not ways and not is_blank(cell)
            for cell, ways in zip(self.cells, self.readings, strict=True)
        )

    @cached_property
    def distinct(self) -> set[Any]:
        return {ways[0] for ways in self.readings if ways}

    @property
    def filled_with_one_value(self) -> bool:
        return len(self.cells) > 1 and all(self.readings) and len(self.distinct) == 1

    def fits(self, value: Any) -> bool:
        """A vector may be typed as a row or as a column."""
        shape = np.shape(value)
        return (
            self.shape == shape
            if len(shape) == 2 and min(shape) > 1
            else np.size(value) == len(self.cells) and 1 in self.shape
        )

    def matches(self, value: Any, decimals: int | None, exactly: bool = False) -> list[bool]:
        if isinstance(value, Fraction | int | float) and self.shape == (1, 1):
            entries: Any = [value]
        elif self.fits(value):
            entries = np.array(value, object).flat
        else:
            return [False] * len(self.cells)
        pairs = zip(self.readings, entries, strict=True)
        return [any(agrees(way, entry, decimals, exactly) for way in ways) for ways, entry in pairs]

    def rounded_too_far(self, truth: Any, right: list[bool]) -> bool:
        """Whether each number that is not `right` is the true one with too few digits."""
        if not self.fits(truth):
            return False
        entries = zip(self.readings, np.array(truth, object).flat, right, strict=True)
        faults = [(ways, entry) for ways, entry, is_right in entries if ways and not is_right]
        return bool(faults) and all(
            any(is_rounding_of(way, entry) and way != entry for way in ways)
            for ways, entry in faults
        )

    def value(self, like: Any) -> Any:
        """The answer in the shape of `like`, taking the nearer of two readings."""
        chosen = [
            min(ways, key=lambda way: abs(nearest_float(way) - nearest_float(entry)))
            if ways
            else entry
            for ways, entry in zip(self.readings, np.array(like, object).flat, strict=True)
        ]
        return np.array(chosen, object).reshape(np.shape(like)) if np.ndim(like) else chosen[0]


def _unwrapped(row: Any) -> Any:
    return row.tolist() if isinstance(row, np.ndarray) else row


def positions(shape: tuple[int, ...], right: list[bool]) -> Iterator[Position]:
    for index, is_right in zip(np.ndindex(shape or (1,)), right, strict=True):
        if not is_right:
            yield tuple(i + 1 for i in index)


def unmarkable(answer: Answer) -> Verdict | None:
    if answer.blank:
        return Verdict("missing", 0.0)
    if not answer.distinct:
        return Verdict("unreadable", 0.0, remarks=(Message("practice.unreadable.number"),))
    return None


def by_entries(
    answer: Answer, truth: Any, right: list[bool], mistake: str | None, credit: float | None = None
) -> Verdict:
    """The verdict on an answer of which not every entry is right."""
    findings = {
        "unreadable.number": answer.unreadable,
        "boxes_empty": any(map(is_blank, answer.cells)),
        "too_few_digits": not mistake and answer.rounded_too_far(truth, right),
    }
    remarks = [Message(f"practice.{key}") for key, found in findings.items() if found]
    if not answer.fits(truth):
        shape = " × ".join(map(str, (*np.shape(truth), 1, 1)[:2]))
        return Verdict(
            "wrong", 0.0, mistake, remarks=(*remarks, Message("practice.shape", shape=shape))
        )
    share = sum(right) / len(right) if credit is None else credit
    share *= not answer.filled_with_one_value
    return Verdict(
        "wrong", share, mistake, tuple(positions(np.shape(truth), right)), tuple(remarks)
    )


NEVER_NEGATIVE = {"SSE", "SSR", "SSTO", "MSE", "MSR", "F", "partial_F", "det", "Sxx", "Syy"}
NEVER_NEGATIVE |= {"s", "se", "se_mean", "se_new"}


def _impossibility(name: str, values: list[float]) -> str | None:
    """A key under `practice.impossible`, if no data could give these values."""
    if name in ("R2", "p_value", "t_p_values", "leverage") and not all(0 <= v <= 1 for v in values):
        return "per_cent" if name == "R2" and 10 <= values[0] <= 100 else "share"
    if (name in ("R2_adj", "r") and max(values) > 1) or (name == "r" and min(values) < -1):
        return "above_one"
    if name in NEVER_NEGATIVE and min(values) < 0:
        return "negative"
    if name.startswith("df_") and any(v < 0 or v % 1 for v in values):
        return "count"
    return None


def with_impossibility(verdict: Verdict, name: str, answer: Answer) -> Verdict:
    values = [float(ways[0]) for ways in answer.readings if len(ways) == 1]
    if values and not np.isnan(values).any() and (reason := _impossibility(name, values)):
        return replace(
            verdict, remarks=(*verdict.remarks, Message(f"practice.impossible.{reason}"))
        )
    return verdict
