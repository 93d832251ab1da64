"""Solving small systems by hand, in fractions. Each method returns its working as records."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from betahat.engine.arithmetic import Objects, determinant


def minor(A: Objects, i: int, j: int) -> Objects:
    """A without row i and column j."""
    return np.delete(np.delete(A, i, axis=0), j, axis=1)


def cofactor(A: Objects, i: int, j: int) -> Fraction:
    return Fraction((-1) ** (i + j) * determinant(minor(A, i, j)))


def adjugate(A: Objects) -> Objects:
    """The transposed cofactors: A⁻¹ = adj(A) / det(A)."""
    return np.array([[cofactor(A, j, i) for j in range(len(A))] for i in range(len(A))], object)


def cramer_matrix(A: Objects, b: Objects, j: int) -> Objects:
    """A with b in place of column j: its determinant over det(A) is unknown j."""
    return np.column_stack([A[:, :j], b, A[:, j + 1 :]])


@dataclass(frozen=True)
class RowOperation:
    """Swap `row` with `other`, scale it by `factor`, or add `factor` times `other` to it."""

    kind: Literal["swap", "scale", "add"]
    row: int
    other: int = 0
    factor: Fraction = Fraction(1)

    def __call__(self, M: Objects) -> Objects:
        M = M.copy()
        if self.kind == "swap":
            M[[self.row, self.other]] = M[[self.other, self.row]]
        elif self.kind == "scale":
            M[self.row] *= self.factor
        else:
            M[self.row] += self.factor * M[self.other]
        return M


def next_operation(M: Objects, width: int) -> RowOperation | None:
    """Gauss–Jordan's next move on the first `width` columns; nothing once they are reduced."""
    row = 0
    for j in range(width):
        pivot = next((i for i in range(row, len(M)) if M[i, j]), None)
        if pivot is None:
            continue
        if pivot != row:
            return RowOperation("swap", row, pivot)
        if M[row, j] != 1:
            return RowOperation("scale", row, factor=1 / Fraction(M[row, j]))
        for i in range(len(M)):
            if i != row and M[i, j]:
                return RowOperation("add", i, row, -M[i, j])
        row += 1
    return None


def gauss_jordan(M: Objects, width: int) -> Iterator[tuple[RowOperation, Objects]]:
    """Each row operation, with the matrix that it leaves."""
    while operation := next_operation(M, width):
        M = operation(M)
        yield operation, M
