"""Least squares in exact arithmetic: one fraction-free sweep of the Gram matrix of [X y].

Sweeping column j regresses every other column on it. Once the columns of X are swept, the table
holds −(XᵀX)⁻¹, β̂ and SSE. A column with nothing left at its turn depends on the earlier ones.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from betahat.engine.arithmetic import Floats, Objects, fractions, rounded
from betahat.engine.column import Column
from betahat.engine.products import combine, exact_gram
from betahat.engine.roots import Root
from betahat.engine.system import System, rounding_noise


class ExactSolution:
    route = "exact"

    def __init__(self, system: System, gram: tuple[Objects, Objects] | None = None) -> None:
        self.system, p = system, system.p
        self._gram, self._scales = gram or exact_gram(system.augmented)
        self._inexact = np.array([not column.exact for column in system.augmented])
        self._table, self._divisor = self._gram, 1  # each entry stands for entry / divisor
        self._swept: list[int] = []
        self._stages: list[tuple[int, Objects, int]] = []
        self.dependencies: dict[int, Objects] = {}
        self.remaining = [self._left_of(p)]  # SSE with no column, then after each in turn
        for j in system.order:
            if self._left_of(j):
                self._sweep(j)
            else:
                self.dependencies[j] = self._coefficients(j)
            self.remaining.append(self._left_of(p))
        self.SSE, self.SSTO = self.remaining[-1], self.remaining[system.constant is not None]
        self.SSR = self.SSTO - self.SSE

    def _sweep(self, j: int) -> None:
        column, pivot = self._table[j], self._table[j, j]
        self._stages.append((j, column, self._divisor))
        table = (self._table * pivot - column[:, None] * column) // self._divisor
        table[j], table[:, j], table[j, j] = column, column, -self._divisor
        self._table, self._divisor = table, pivot
        self._swept.append(j)

    def _left_of(self, j: int) -> Fraction:
        """The sum of squares of column j that the swept columns do not account for."""
        left = Fraction(self._table[j, j], self._divisor * self._scales[j] ** 2)
        if left and self._inexact.any():
            sizes = self._term_sizes(j)
            if math.sqrt(left) <= rounding_noise(sizes, self._inexact):
                return Fraction(0)
        return left

    def _term_sizes(self, j: int) -> Floats:
        """The norms of column j and of each term in its regression on the swept columns."""
        sizes = np.zeros(len(self._table))
        for i in self._swept:
            weight = self._table[i, j] * self._scales[i] / (self._divisor * self._scales[j])
            sizes[i] = abs(weight) * self._norms[i]
        sizes[j] = self._norms[j]
        return sizes

    @cached_property
    def _norms(self) -> Floats:
        return np.sqrt((self._gram.diagonal() / self._scales**2).astype(float))

    def _coefficients(self, j: int) -> Objects:
        """Column j regressed on the swept columns."""
        kept = self._swept
        if self._inexact.any() and not self._left_of(j):
            sizes = self._term_sizes(j)
            kept = [i for i in kept if sizes[i] > rounding_noise(sizes, self._inexact)]
        weights = np.full(self.system.p, Fraction(0))
        numerators = self._table[kept, j] * self._scales[kept]
        weights[kept] = fractions(numerators, self._divisor * self._scales[j])
        return weights

    def subset(self, kept: list[int]) -> "ExactSolution":
        """The fit on some of the columns, without another pass over the rows."""
        both = [*kept, self.system.p]
        gram = self._gram[np.ix_(both, both)], self._scales[both]
        return ExactSolution(self.system.subset(kept), gram)

    @cached_property
    def sums(self) -> Objects:
        """[X y]ᵀ[X y]."""
        return np.asarray(fractions(self._gram, np.outer(self._scales, self._scales)))

    @property
    def det(self) -> Fraction:
        scale = math.prod(self._scales[:-1]) ** 2
        return Fraction(0) if self.dependencies else Fraction(self._divisor, scale)

    @cached_property
    def beta(self) -> Objects:
        return self._coefficients(self.system.p)

    @cached_property
    def _inverse_numerators(self) -> Objects:
        return -self._table[:-1, :-1] * np.outer(self._scales[:-1], self._scales[:-1])

    @cached_property
    def XtX_inv(self) -> Objects:
        return np.asarray(fractions(self._inverse_numerators, self._divisor))

    @property
    def rounded_inverse(self) -> Floats:
        return (self._inverse_numerators / self._divisor).astype(float)

    @cached_property
    def centred_sums(self) -> Objects:
        """XᵀX with each column's mean taken off."""
        sums = self.sums[self.system.constant, :-1]
        return np.asarray(self.sums[:-1, :-1] - np.outer(sums, sums) / self.system.n)

    @cached_property
    def _gram_schmidt(self) -> tuple[Objects, Floats]:
        """Weights that turn the columns of X into orthogonal ones, and the lengths of those."""
        weights = np.full((self.system.p, len(self._stages)), Fraction(0))
        lengths = np.empty(len(self._stages))
        for stage, (j, column, divisor) in enumerate(self._stages):
            earlier, scale = self._swept[:stage], self._scales[j]
            numerators = -column[earlier] * self._scales[earlier]
            weights[earlier, stage] = fractions(numerators, divisor * scale)
            weights[j, stage] = Fraction(1)
            lengths[stage] = float(Root(Fraction(column[j], divisor * scale**2)))
        return weights, lengths

    @property
    def inverse_root(self) -> Floats:
        """T, for which XT has orthonormal columns and TTᵀ = (XᵀX)⁻¹."""
        weights, lengths = self._gram_schmidt
        return np.asarray(rounded(weights) / lengths)

    def orthonormal(self, columns: Sequence[Column]) -> Floats:
        """These rows times T."""
        weights, lengths = self._gram_schmidt
        rows = combine(columns, weights)
        rows /= lengths
        return rows

    def fitted(self, columns: Sequence[Column]) -> Floats:
        return combine(columns, self.beta[:, None])[:, 0]

    def residuals(self, system: System) -> Floats:
        if not self.SSE:
            return np.zeros(system.n)
        return combine(system.augmented, np.array([*-self.beta, Fraction(1)])[:, None])[:, 0]
