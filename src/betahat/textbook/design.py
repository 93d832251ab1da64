"""The model y = Xβ + ε, and its sizes."""

import numpy as np

from betahat.engine.arithmetic import Matrix, Vector
from betahat.engine.graph import step


@step
def X(ones: Vector, predictors: Matrix) -> Matrix:
    """The design matrix: a row per observation; a column of ones, then one per predictor."""
    return np.column_stack([ones, predictors])


@step
def y(response: Vector) -> Vector:
    """The response: one value per observation."""
    return response


@step
def n(X: Matrix) -> int:
    """The number of observations."""
    return len(X)


@step
def p(X: Matrix) -> int:
    """The number of coefficients: all the columns of X."""
    return len(X.T)


@step
def k(p: int) -> int:
    """The number of columns besides the constant."""
    return p - 1


@step
def rank(X: Matrix) -> int:
    """The number of linearly independent columns. β̂ is unique only if it equals p."""
    return int(np.linalg.matrix_rank(X))
