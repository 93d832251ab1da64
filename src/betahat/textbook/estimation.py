"""From the data to the coefficients, and back to the data."""

from betahat.engine.arithmetic import Matrix, Scalar, Vector, determinant, inverse
from betahat.engine.graph import step


@step
def XtX(X: Matrix) -> Matrix:
    """Sums of squares and products of the columns: XᵀX."""
    return X.T @ X


@step
def Xty(X: Matrix, y: Vector) -> Vector:
    """Sums of products of each column with the response: Xᵀy."""
    return X.T @ y


@step
def yty(y: Vector) -> Scalar:
    """The sum of the squared responses: yᵀy."""
    return y.T @ y


@step
def det(XtX: Matrix) -> Scalar:
    """The determinant of XᵀX. It is 0 exactly when a column depends on the others."""
    return determinant(XtX)


@step
def XtX_inv(XtX: Matrix) -> Matrix:
    """The inverse (XᵀX)⁻¹."""
    return inverse(XtX)


@step
def beta(XtX_inv: Matrix, Xty: Vector) -> Vector:
    """Least-squares coefficients: β̂ = (XᵀX)⁻¹ Xᵀy."""
    return XtX_inv @ Xty


@step
def fitted(X: Matrix, beta: Vector) -> Vector:
    """Fitted values: ŷ = Xβ̂."""
    return X @ beta


@step
def residuals(y: Vector, fitted: Vector) -> Vector:
    """Residuals, observed minus fitted: e = y − ŷ."""
    return y - fitted


@step
def H(X: Matrix, XtX_inv: Matrix) -> Matrix:
    """The hat matrix, which turns y into ŷ: H = X(XᵀX)⁻¹Xᵀ."""
    return X @ XtX_inv @ X.T
