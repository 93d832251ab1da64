"""A design from plain arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from betahat import limits
from betahat.data.design import Design, build
from betahat.data.formula import Formula
from betahat.data.frame import complete_rows, repeated
from betahat.data.syntax import Name, normal
from betahat.engine.column import Column
from betahat.errors import DataError, LimitError


def design_from_arrays(X: Any, y: Any, intercept: bool) -> Design:
    columns, owned = _named_columns(X)
    response = normal(getattr(y, "name", None) or "y")
    while response in columns:
        response += "′"
    index, y_index = (a.index if hasattr(a, "iloc") else None for a in (X, y))
    if index is not None and y_index is not None and len(X) == len(y) and not index.equals(y_index):
        raise DataError("different_index")
    if not columns and not intercept:
        raise DataError("empty_model")
    frame = complete_rows({response: y, **columns}, index, columns if owned else ())
    own_ones = (j for j, name in enumerate(columns) if _is_ones(frame.variables[name]))
    constant = next(own_ones, None) if len(frame.rows) > 1 else None
    terms = tuple((Name(name),) for name in columns)
    if constant is not None and any(not isinstance(v, Column) for v in frame.variables.values()):
        raise DataError("ones_beside_text")
    return build(Formula(Name(response), terms, intercept and constant is None), frame, constant)


def _is_ones(variable: Any) -> bool:
    if not isinstance(variable, Column) or variable.numerators[0] != variable.denominator:
        return False
    return bool((variable.numerators == variable.denominator).all())


def _named_columns(X: Any) -> tuple[dict[str, Any], bool]:
    """The columns of X by name, and whether they are copies."""
    if hasattr(X, "iloc") or isinstance(X, dict):
        items = [(X.name or "x", X)] if getattr(X, "ndim", 2) == 1 else list(X.items())
        names = [f"x{name + 1}" if isinstance(name, int) else normal(name) for name, _ in items]
        if twice := repeated(names):
            raise DataError("repeated_column", name=twice[0])
        return {name: values for name, (_, values) in zip(names, items, strict=True)}, False
    try:
        array = np.ma.filled(X.astype(float), np.nan) if np.ma.isMaskedArray(X) else np.asarray(X)
    except ValueError:
        raise DataError("X_shape") from None
    if array.dtype.kind == "U":
        array = np.array(X, object)
    if array.ndim == 1:
        return {"x": array}, False
    if array.ndim != 2:
        raise DataError("X_shape")
    if array.shape[1] > limits.COLUMNS:
        raise LimitError("design_too_large", n=len(array), p=array.shape[1])
    return {f"x{j + 1}": column for j, column in enumerate(_transposed(array))}, True


def _transposed(array: NDArray[Any]) -> NDArray[Any]:
    """Copied in blocks, because a column of a row-major array is scattered through memory."""
    copy = np.empty(array.shape[::-1], array.dtype)
    for start in range(0, len(array), 2048):
        copy[:, start : start + 2048] = array[start : start + 2048].T
    return copy
