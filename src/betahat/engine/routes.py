"""Choosing a route, and the replacements by which its results enter the step graph."""

import numpy as np

from betahat import limits
from betahat.engine.arithmetic import Floats, rounded
from betahat.engine.exact_route import ExactSolution
from betahat.engine.graph import Rules
from betahat.engine.products import exact_effort
from betahat.engine.qr_route import QRSolution
from betahat.engine.system import ROUNDING, System
from betahat.errors import LimitError

Solution = ExactSolution | QRSolution

QUICK_EXACT_COLUMNS = 25


def solve(system: System) -> Solution:
    if min(system.n, system.p) > limits.SOLVED_COLUMNS:
        raise LimitError("too_wide", p=system.p, limit=limits.SOLVED_COLUMNS)
    if starts_exact(system):
        return ExactSolution(system)
    solution = QRSolution(system)
    return ExactSolution(system) if solution.digits_at_risk and can_be_exact(system) else solution


def starts_exact(system: System) -> bool:
    small = system.p <= 8 and system.n <= 500
    return (small or (system.exact and system.p <= QUICK_EXACT_COLUMNS)) and can_be_exact(system)


def can_be_exact(system: System) -> bool:
    return (
        system.p <= limits.EXACT_COLUMNS and exact_effort(system.augmented) <= limits.EXACT_EFFORT
    )


def float_matrix(system: System) -> Floats:
    X = np.empty((system.n, system.p), order="F")
    for j, column in enumerate(system.columns):
        X[:, j] = column.floats()
    return X


def _leverage(Q: Floats) -> Floats:
    h = np.einsum("ij,ij->i", Q, Q)
    return np.where(h > 1 - ROUNDING, 1.0, h)


# `solution` is any solution; `solved` is one that has been checked to have a unique β̂.
FLOAT_DATA: Rules = {
    "X": float_matrix,
    "y": lambda system: system.response.floats(),
}

EXACT: Rules = {
    "X": lambda system: np.column_stack([column.fractions() for column in system.columns]),
    "y": lambda system: system.response.fractions(),
    "rank": lambda solution, p: p - len(solution.dependencies),
    "XtX": lambda solution: solution.sums[:-1, :-1],
    "Xty": lambda solution: solution.sums[:-1, -1],
    "yty": lambda solution: solution.sums[-1, -1],
    "y_bar": lambda solution, n: solution.sums[solution.system.constant, -1] / n,
    "det": lambda solution: solution.det,
    "XtX_inv": lambda solved: solved.XtX_inv,
    "beta": lambda solved: solved.beta,
    "SSE": lambda solved: solved.SSE,
    "SSR": lambda solved: solved.SSR,
    "SSTO": lambda solution: solution.SSTO,
    "centred_XtX": lambda solution: solution.centred_sums,
    "leverage": lambda X, XtX_inv: (X @ XtX_inv * X).sum(axis=1),  # never forms H
}

ROUNDED: Rules = {
    **FLOAT_DATA,
    "rank": EXACT["rank"],
    "det": lambda solution: rounded(solution.det),
    "XtX_inv": lambda solved: solved.rounded_inverse,
    "beta": lambda solved: rounded(solved.beta),
    "SSE": lambda solved: rounded(solved.SSE),
    "SSR": lambda solved: rounded(solved.SSR),
    "SSTO": lambda solution: rounded(solution.SSTO),
    "y_bar": lambda solution: solution.system.response.floats().mean(),
    "centred_XtX": lambda solution: rounded(solution.centred_sums),
    "se": lambda s, XtX_inv: s * np.sqrt(XtX_inv.diagonal()),  # s²(XᵀX)⁻¹ could overflow
    # A rounded β̂ or inverse can lose every digit of these, so the route supplies them.
    "fitted": lambda solved, system: solved.fitted(system.columns),
    "residuals": lambda solved, system: solved.residuals(system),
    "Q": lambda solved, system: solved.orthonormal(system.columns),
    "H": lambda Q: Q @ Q.T,
    "leverage": _leverage,
}

ROUNDED_SUMS: Rules = {
    "XtX": lambda solution: rounded(solution.sums[:-1, :-1]),
    "Xty": lambda solution: rounded(solution.sums[:-1, -1]),
}
