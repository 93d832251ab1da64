"""Any small square system, solved in exact fractions."""

from collections.abc import Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from betahat import limits
from betahat.analysis.arguments import matrix_as_written
from betahat.analysis.result import Shown
from betahat.engine.arithmetic import Objects, eliminate
from betahat.errors import BetahatError, LimitError, RankError, in_language, one_of
from betahat.symbols import to_sympy
from betahat.textbook.elimination import adjugate

if TYPE_CHECKING:
    import sympy

    from betahat.display.explanation import Explanation

METHODS = ("determinant", "cramer", "adjugate", "gauss_jordan")


class ByHand(Shown):
    """The matrix A, or the system Ax = b. Results are SymPy objects."""

    def __init__(self, A: Any, b: Any = None) -> None:
        shape = getattr(A, "shape", None) or (len(A) if isinstance(A, Sized) else 0,)
        if max(shape) > limits.BY_HAND_SIZE:
            raise LimitError("by_hand_too_large", limit=limits.BY_HAND_SIZE)
        self.A = matrix_as_written(np.asarray(A) if hasattr(A, "iloc") else A, "A")
        self.b = None if b is None else matrix_as_written(b, "b").ravel()
        size = len(self.A)
        if self.A.shape != (size, size) or not size or (self.b is not None and len(self.b) != size):
            raise BetahatError("not_square")

    def _inverse(self) -> Objects:
        if (inverse := eliminate(self.A)[1]) is None:
            raise RankError("singular")
        return inverse

    @property
    def det(self) -> "sympy.Rational":
        return to_sympy(eliminate(self.A)[0])

    @property
    def adjugate(self) -> "sympy.Matrix":
        return to_sympy(adjugate(self.A))

    @property
    def inverse(self) -> "sympy.Matrix":
        return to_sympy(self._inverse())

    @property
    def solution(self) -> "sympy.Matrix":
        if self.b is None:
            raise BetahatError("needs_argument", argument="b")
        return to_sympy(self._inverse() @ self.b)

    def explain(self, method: str = "gauss_jordan", lang: str | None = None) -> "Explanation":
        """`determinant`, `cramer`, `adjugate` or `gauss_jordan` (without b, it finds the inverse)."""
        from betahat.display import hand_working

        with in_language(lang):
            return hand_working(one_of(method, METHODS, "method"), self.A, self.b)

    def summary(self, lang: str | None = None) -> "Explanation":
        return self.explain(lang=lang)
