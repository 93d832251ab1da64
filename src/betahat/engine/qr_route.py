"""Least squares in float64, for long full-precision data and wide designs.

The centred columns of [X y] are reduced to a triangle R, a block of rows at a time.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from betahat.engine.arithmetic import Floats
from betahat.engine.column import Column
from betahat.engine.system import ROUNDING, System

BLOCK_CELLS = 48_000  # a block that stays in the processor's cache


def _triangular(A: Floats) -> Floats:
    return np.asarray(np.linalg.qr(A, "r"))


def _triangle(system: System, centres: list[int | float]) -> Floats:
    from scipy.linalg.lapack import dgeqrt  # several times quicker on tall blocks than qr()

    width = system.p + 1
    height = max(BLOCK_CELLS // width, 4 * width)
    R = np.empty((0, width))
    for start in range(0, system.n, height):
        block = np.empty((len(R) + min(height, system.n - start), width), order="F")
        block[: len(R)] = R
        for j, column in enumerate(system.augmented):
            block[len(R) :, j] = column.centred(centres[j], slice(start, start + height))
        panel = min(4 if width < 50 else 32, *block.shape)
        R = np.triu(dgeqrt(panel, block, overwrite_a=True)[0][:width])
    return R


class QRSolution:
    route = "qr"

    def __init__(self, system: System, triangle: Floats | None = None) -> None:
        self.system, p, columns = system, system.p, system.augmented
        centred = [system.constant not in (None, j) for j in range(p + 1)]
        self._centres = [c.centre if yes else 0 for c, yes in zip(columns, centred, strict=True)]
        self._means = np.array(
            [m / c.denominator for m, c in zip(self._centres, columns, strict=True)]
        )
        self._triangle = _triangle(system, self._centres) if triangle is None else triangle
        self._spreads = np.linalg.norm(self._triangle, axis=0)
        norms = np.hypot(self._spreads, self._means * system.n**0.5)
        self._noise = ROUNDING * np.where([c.exact for c in columns], self._spreads, norms)
        self.dependencies: dict[int, Floats] = {}
        self._kept, R = self._without_dependent_columns()
        rank = len(self._kept)
        self._R, effects = R[:rank, :rank], R[:rank, -1]
        self._weights = self._solve(effects)
        left = float(np.linalg.norm(R[rank:, -1]))
        noise = self._noise[p] + np.abs(self._weights) @ self._noise[:p] / 100
        self.SSE = left**2 if left > noise else 0.0
        if not self.SSE:
            self._weights[np.abs(self._weights) * self._spreads[:p] <= noise] = 0
        gains = np.zeros(p)
        gains[self._kept] = np.where(np.abs(effects) > (0 if self.SSE else noise), effects**2, 0)
        self.remaining = list(self.SSE + np.append(gains[system.order][::-1].cumsum()[::-1], 0))
        self.SSR = float(gains[[j != system.constant for j in range(p)]].sum())
        self.SSTO = self.SSR + self.SSE

    def _without_dependent_columns(self) -> tuple[list[int], Floats]:
        """Go through the columns in order, and take out each that adds nothing to those before."""
        kept, p = self.system.order, self.system.p
        R, rank = _triangular(self._triangle[:, [*kept, p]]), 0
        while rank < min(len(kept), len(R)):
            if abs(R[rank, rank]) > self._noise[kept[rank]]:
                rank += 1
                continue
            self._note_dependencies(
                kept[:rank], R[:rank, :rank], [kept.pop(rank)], R[:rank, [rank]]
            )
            R = np.delete(R, rank, axis=1)
            corner = _triangular(R[rank:, rank:])
            R = R[: rank + len(corner)]
            R[rank:, rank:] = corner
        self._note_dependencies(kept[:rank], R[:rank, :rank], kept[rank:], R[:rank, rank:-1])
        return kept[:rank], R

    def _note_dependencies(
        self, kept: list[int], R: Floats, later: list[int], parts: Floats
    ) -> None:
        if not later:
            return
        for j, solved in zip(later[:20], np.linalg.solve(R, parts[:, :20]).T, strict=True):
            weights = np.zeros(self.system.p)
            matters = np.abs(solved) * self._spreads[kept] > 1e-9 * self._spreads[j]
            weights[kept] = np.where(matters, solved, 0)
            self.dependencies[j] = self._uncentred(weights, self._means[j])
        # With thousands of columns too many, only the first few relations are ever shown.
        self.dependencies.update(dict.fromkeys(later[20:], np.zeros(0)))

    def _solve(self, right: Floats) -> Floats:
        """R⁻¹ times this, in the order of the columns of X."""
        from scipy.linalg import solve_triangular

        result = np.zeros((self.system.p, *right.shape[1:]))
        result[self._kept] = solve_triangular(self._R, right, check_finite=False)
        return result

    def _uncentred(self, weights: Floats, mean: float = 0) -> Floats:
        """Weights on the centred columns as weights on the columns themselves."""
        weights = weights.copy()
        if self.system.constant is not None:
            weights[self.system.constant] += mean - self._means[:-1] @ weights
        return weights

    @cached_property
    def _centred_root(self) -> Floats:
        return self._solve(np.eye(len(self._kept)))

    @cached_property
    def inflation(self) -> Floats:
        """For each column, its length over the length of its residual on all the others."""
        return np.asarray(np.linalg.norm(self._centred_root, axis=1) * self._spreads[:-1])

    @property
    def digits_at_risk(self) -> bool:
        terms = np.abs(self._weights) @ self._spreads[:-1] + self._spreads[-1]
        near_perfect = terms >= 1e4 * self.SSE**0.5
        return bool(self.dependencies or near_perfect or self.inflation.max(initial=0) > 300)

    def subset(self, kept: list[int]) -> "QRSolution":
        system = self.system.subset(kept)
        if system.constant is None and self.system.constant is not None:
            return QRSolution(system)
        return QRSolution(system, self._triangle[:, [*kept, self.system.p]])

    @property
    def det(self) -> float:
        return 0.0 if self.dependencies else float(np.exp(np.log(self._R.diagonal() ** 2).sum()))

    @cached_property
    def beta(self) -> Floats:
        beta, constant = self._uncentred(self._weights, self._means[-1]), self.system.constant
        if not self.SSE and constant is not None:
            noise = ROUNDING * np.abs(np.append(self._weights, 1) * self._means).sum()
            beta[constant] *= abs(beta[constant]) > noise
        return beta

    @cached_property
    def inverse_root(self) -> Floats:
        return self._uncentred(self._centred_root)

    @cached_property
    def rounded_inverse(self) -> Floats:
        return self.inverse_root @ self.inverse_root.T

    @cached_property
    def centred_sums(self) -> Floats:
        R = _triangular(self._triangle[:, self.system.order])[1:, np.argsort(self.system.order)]
        return np.asarray(R.T @ R)

    def _times(self, columns: Sequence[Column], weights: Floats) -> Floats:
        """Centred rows, of this design or of new data, times weights."""
        # New data have their own denominators, so they are centred as plain floats.
        own = [
            c.denominator == d.denominator
            for c, d in zip(columns, self.system.augmented, strict=False)
        ]
        pairs = [
            (column, self._centres[j]) if own[j] else (Column(column.floats()), self._means[j])
            for j, column in enumerate(columns)
        ]
        result = np.empty((*weights.shape[1:], len(columns[0])))
        for start in range(0, len(columns[0]), 8192):
            rows = slice(start, start + 8192)
            result[..., rows] = weights.T @ np.array([c.centred(m, rows) for c, m in pairs])
        return result.T

    def orthonormal(self, columns: Sequence[Column]) -> Floats:
        return self._times(columns, self._centred_root)

    def fitted(self, columns: Sequence[Column]) -> Floats:
        return np.asarray(self._times(columns, self._weights) + self._means[-1])

    def residuals(self, system: System) -> Floats:
        if not self.SSE:
            return np.zeros(system.n)
        return self._times(system.augmented, np.append(-self._weights, 1))
