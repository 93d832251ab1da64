"""The matrix arithmetic that the course practises before it meets a regression."""

from betahat.engine.arithmetic import Matrix, Scalar, Vector, determinant, inverse
from betahat.engine.graph import step


@step
def combination(c: Scalar, A: Matrix, A2: Matrix) -> Matrix:
    """A multiple of one matrix plus another of the same shape, entry by entry."""
    return c * A + A2


@step
def At(A: Matrix) -> Matrix:
    """The transpose: rows become columns."""
    return A.T


@step
def AB(A: Matrix, B: Matrix) -> Matrix:
    """Entry (i, j) is row i of A times column j of B."""
    return A @ B


@step
def det_M(M: Matrix) -> Scalar:
    return determinant(M)


@step
def M_inv(M: Matrix) -> Matrix:
    return inverse(M)


@step
def unknowns(M_inv: Matrix, b: Vector) -> Vector:
    """The solution of Mx = b."""
    return M_inv @ b
