"""The two derivations of the course, carried out by SymPy on letters or on exact numbers."""

from dataclasses import dataclass

import sympy


@dataclass(frozen=True)
class LeastSquares:
    """Sums of squares as functions of trial coefficients b. `constant` is the column of ones."""

    XtX: sympy.Matrix
    Xty: sympy.Matrix
    yty: sympy.Expr
    n: int
    constant: int | None

    @property
    def b(self) -> sympy.Matrix:
        first = int(self.constant is None)
        return sympy.Matrix(sympy.symbols(f"b_{first}:{first + len(self.Xty)}"))

    @property
    def SSE(self) -> sympy.Expr:
        """(y − Xb)ᵀ(y − Xb), multiplied out."""
        return self.yty - 2 * self.b.dot(self.Xty) + self.b.dot(self.XtX @ self.b)

    @property
    def gradient(self) -> sympy.Matrix:
        return sympy.Matrix([sympy.diff(self.SSE, b_j) for b_j in self.b])

    @property
    def normal_equations(self) -> list[sympy.Eq]:
        """Each derivative set to 0 and halved, with the unknowns on the left."""
        halves = [sympy.expand(derivative / 2) for derivative in self.gradient]
        sides = [half.as_independent(*self.b, as_Add=True) for half in halves]
        return [
            sympy.Eq(sympy.collect(left, list(self.b)), -known, evaluate=False)
            for known, left in sides
        ]

    @property
    def baseline(self) -> sympy.Matrix:
        """The coefficients that predict ȳ everywhere; without a constant, those that predict 0."""
        return sympy.Matrix(
            [sum_y / self.n * int(j == self.constant) for j, sum_y in enumerate(self.Xty)]
        )

    @property
    def SSTO(self) -> sympy.Expr:
        return self.SSE.xreplace(dict(zip(self.b, self.baseline, strict=True)))

    @property
    def SSR(self) -> sympy.Expr:
        return (self.b - self.baseline).dot(self.XtX @ (self.b - self.baseline))

    @property
    def cross_term(self) -> sympy.Expr:
        """2Σ(ŷᵢ − ȳ)eᵢ: a multiple of each normal equation, and therefore 0 at b = β̂."""
        return 2 * (self.b - self.baseline).dot(self.Xty - self.XtX @ self.b)

    @property
    def remainder(self) -> sympy.Expr:
        """SSTO − SSR − SSE − the cross term, which SymPy reduces to 0 for every b."""
        return sympy.expand(self.SSTO - self.SSR - self.SSE - self.cross_term)
