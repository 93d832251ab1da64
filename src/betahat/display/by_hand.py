"""Determinants, Cramer's rule, the adjugate and Gauss–Jordan, written out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from betahat.display import values
from betahat.display.document import (
    Atom,
    Block,
    Equation,
    Grid,
    Heading,
    Math,
    Over,
    Paragraph,
    equation,
    op,
    row,
)
from betahat.display.formulas import PRODUCT, bracketed
from betahat.display.steps import relation
from betahat.engine.arithmetic import Objects, determinant, rounded
from betahat.language import say
from betahat.language.numerals import lowered
from betahat.textbook.elimination import RowOperation, adjugate, cramer_matrix, gauss_jordan, minor


class Hand:
    """Writes up Ax = b under the given names. If the data were rounded, so is every number."""

    def __init__(
        self,
        A: Objects,
        b: Objects | None,
        name: str = "A",
        unknowns: Sequence[str] = (),
        exact: bool = True,
    ) -> None:
        self.A, self.b, self.name, self.exact_data = A, b, name, exact
        self.unknowns = unknowns or [f"x{lowered(j + 1)}" for j in range(len(A))]
        self.det, self.rounded_any = determinant(A), False
        self.decimal_data = any(a.denominator > 1 for a in A.flat)

    def write(self, value: Any, **layout: Any) -> Math:
        entries = list(np.ravel(value if self.exact_data else rounded(value)))
        write, exact = values.shortest(entries, self.decimal_data, 4 if len(entries) > 9 else 6)
        self.rounded_any |= not exact
        if not np.ndim(value):
            return write(entries[0])
        return Grid(
            [list(map(write, line)) for line in np.reshape(value, (len(value), -1))], **layout
        )

    def factor(self, value: Any) -> Math:
        return bracketed(self.write(value), PRODUCT)

    def equals(self, value: Any) -> list[Math]:
        entries = list(np.ravel(value))
        return [
            relation(self.exact_data and values.shortest(entries, self.decimal_data)[1]),
            self.write(value),
        ]

    def explain(self, method: str) -> Iterator[Block]:
        yield Heading(say(f"hand.{method}.title"))
        yield Paragraph(say(f"hand.{method}.idea"))
        yield from getattr(self, f"_{method}")()
        if not self.det:
            yield Paragraph(say("errors.singular"), "note")
        if self.rounded_any:
            yield Paragraph(say("hand.rounded"), "aside")

    def _expansion(self, A: Objects, label: str) -> Equation:
        stages: list[Math] = [Atom(f"det({label})"), op("="), self.write(A, bars=True)]
        if len(A) == 2:
            (a, b), (c, d) = [[self.factor(entry) for entry in line] for line in A]
            stages += [op("="), a, op("·"), d, op("−"), b, op("·"), c]
        elif len(A) > 2:
            minors = [minor(A, 0, j) for j in range(len(A))]
            as_matrices = [[self.write(M, bars=True) for M in minors]] if len(A) <= 4 else []
            for parts in (*as_matrices, [self.factor(determinant(M)) for M in minors]):
                for j, part in enumerate(parts):
                    stages += [op("+−"[j % 2] if j else "="), self.factor(A[0, j]), op("·"), part]
        return equation(*stages, *self.equals(determinant(A)))

    def _determinant(self) -> Iterator[Block]:
        yield self._expansion(self.A, self.name)

    def _cramer(self) -> Iterator[Block]:
        assert self.b is not None
        yield from self._determinant()
        for j, unknown in enumerate(self.unknowns if self.det else []):
            A_j, label = cramer_matrix(self.A, self.b, j), f"A{lowered(j + 1)}"
            yield self._expansion(A_j, label)
            rule = Over(Atom(f"det({label})"), Atom(f"det({self.name})"))
            numbers = Over(self.write(determinant(A_j)), self.write(self.det))
            yield equation(
                Atom(unknown),
                op("="),
                rule,
                op("="),
                numbers,
                *self.equals(determinant(A_j) / self.det),
            )

    def _adjugate(self) -> Iterator[Block]:
        yield from self._determinant()
        adj, size = adjugate(self.A), len(self.A)
        for i, j in np.ndindex(size, size) if size == 3 else []:
            M = self.write(minor(self.A, i, j), bars=True)
            sign = [values.MINUS] * ((i + j) % 2)
            yield equation(
                Atom(f"C{lowered(i + 1)}{lowered(j + 1)}"),
                op("="),
                *sign,
                M,
                *self.equals(adj[j, i]),
            )
        yield equation(Atom(f"adj({self.name})"), op("="), Atom("Cᵀ"), *self.equals(adj))
        if self.det:
            scaled = row(Over(values.number("1"), self.write(self.det)), op("·"), self.write(adj))
            inverse = Atom(f"{self.name}⁻¹" if len(self.name) == 1 else f"({self.name})⁻¹")
            yield equation(inverse, op("="), scaled, *self.equals(adj / self.det))
            if self.b is not None:
                unknowns = Grid([[Atom(unknown)] for unknown in self.unknowns])
                product = row(self.write(adj / self.det), self.write(self.b))
                yield equation(unknowns, op("="), product, *self.equals(adj @ self.b / self.det))

    def operation(self, step: RowOperation) -> Math:
        this, other = Atom(f"R{lowered(step.row + 1)}"), Atom(f"R{lowered(step.other + 1)}")
        if step.kind == "swap":
            return row(this, op("↔"), other)
        if step.kind == "scale":
            return row(this, op("←"), self.factor(step.factor), op("·"), this)
        times = [] if abs(step.factor) == 1 else [self.write(abs(step.factor)), op("·")]
        return row(this, op("←"), this, op("+" if step.factor > 0 else "−"), *times, other)

    def _gauss_jordan(self) -> Iterator[Block]:
        size = len(self.A)
        right = np.eye(size, dtype=object) * Fraction(1) if self.b is None else self.b[:, None]
        M, rule = np.hstack([self.A, right]), right.shape[1]
        yield equation(self.write(M, rule=rule))
        steps = list(gauss_jordan(M, size))
        for (step, M), (following, _) in zip(steps, [*steps[1:], (None, None)], strict=False):
            # Past 3 × 3, the matrix is shown once a column is cleared, not after every move.
            if size > 3 and following and following.kind == "add":
                yield equation(self.operation(step))
            else:
                yield equation(self.operation(step), op("⇒"), self.write(M, rule=rule))
        if self.det and self.b is None:
            yield equation(Atom(f"{self.name}⁻¹"), *self.equals(M[:, size:]))
        elif self.det:
            yield equation(
                Grid([[Atom(unknown)] for unknown in self.unknowns]), *self.equals(M[:, -1])
            )

    def linear(self, weights: Sequence[Any], names: Sequence[str]) -> Math:
        """A weighted sum of symbols; the empty name stands for 1."""
        terms: list[Math] = []
        for weight, name in zip(weights, names, strict=True):
            if not weight:
                continue
            if terms:
                terms.append(op("−" if weight < 0 else "+"))
            elif weight < 0:
                terms.append(values.MINUS)
            if abs(weight) != 1 or not name:
                terms.append(self.write(abs(weight)))
            if name:
                terms.append(Atom("\u2009" + name))
        return row(*terms) if terms else values.number("0")
