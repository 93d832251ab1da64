"""A least-squares problem, and the test of dependence that both routes share."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from betahat.engine.arithmetic import Floats
from betahat.engine.column import Column

ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class System:
    """The columns of X, the response y, and which column, if any, is the constant."""

    columns: tuple[Column, ...]
    response: Column
    constant: int | None

    @property
    def n(self) -> int:
        return len(self.response)

    @property
    def p(self) -> int:
        return len(self.columns)

    @property
    def augmented(self) -> tuple[Column, ...]:
        """The columns of [X y]."""
        return (*self.columns, self.response)

    @property
    def exact(self) -> bool:
        return all(column.exact for column in self.augmented)

    @property
    def order(self) -> list[int]:
        """The order in which columns enter the model: the constant, then left to right."""
        return sorted(range(self.p), key=lambda j: j != self.constant)

    def rows(self, rows: Any) -> Self:
        columns = tuple(column[rows] for column in self.columns)
        return replace(self, columns=columns, response=self.response[rows])

    def subset(self, kept: list[int]) -> "System":
        constant = kept.index(self.constant) if self.constant in kept else None
        return System(tuple(self.columns[j] for j in kept), self.response, constant)


def rounding_noise(sizes: Floats, inexact: NDArray[np.bool_]) -> float:
    """How large a sum of terms of these sizes can come out through rounded data alone."""
    if not sizes[inexact].any():
        return 0.0
    return float(max(ROUNDING * sizes[inexact].max(), ROUNDING / 100 * sizes.sum()))
