"""A reduced model against a full one."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from betahat.analysis.arguments import in_arithmetic_of
from betahat.analysis.hypotheses import FTest
from betahat.analysis.result import Columns
from betahat.data.design import build
from betahat.engine.column import Column
from betahat.engine.routes import solve
from betahat.errors import BetahatError
from betahat.language import Message
from betahat.model import Model


class Comparison(FTest):
    """H₀: the reduced model is enough."""

    kind = "compare"

    def __init__(self, reduced: Model, full: Model) -> None:
        reduced, full = sorted(_on_common_rows(reduced, full), key=lambda model: model.system.p)
        if not _same(reduced.system.response, full.system.response):
            raise BetahatError("different_responses")
        SSE_reduced, SSE = reduced.best["SSE"], full.best["SSE"]
        if reduced.system.p == full.system.p or not _nested(reduced, full):
            formulas = {"reduced": reduced.design.formula, "full": full.design.formula}
            raise BetahatError("not_nested", **formulas)
        SSE_reduced = max(in_arithmetic_of(full, Fraction(SSE_reduced)), SSE)
        # Both R² are taken against the same total, whichever model has a constant.
        rules = {"R2_reduced": lambda SSE_reduced, SSTO: 1 - SSE_reduced / SSTO}
        given = {"SSE_reduced": SSE_reduced, "df_reduced": reduced.best["df_error"]}
        super().__init__(full, full.best.where(rules, **given))
        self.reduced = reduced

    def columns(self) -> Columns:
        test = {name: [np.nan, *values] for name, values in super().columns().items()}
        return {
            "model": [str(model.design.formula) for model in (self.reduced, self.model)],
            "SSE": [self._value("SSE_reduced"), self._value("SSE")],
            **test,
            "df_error": [self._value("df_reduced"), self.df_error],
        }


def _on_common_rows(a: Model, b: Model) -> tuple[Model, Model]:
    keys_a, keys_b = a.design.frame.row_keys, b.design.frame.row_keys
    if np.array_equal(keys_a, keys_b):
        return a, b
    try:
        common, in_a, in_b = np.intersect1d(keys_a, keys_b, assume_unique=True, return_indices=True)
    except TypeError:
        raise BetahatError("different_responses") from None
    if not len(common):
        raise BetahatError("different_responses")
    note, order = Message("notes.common_rows", n=len(common)), np.argsort(in_a)

    def refitted(model: Model, rows: np.ndarray) -> Model:
        design = build(model.design.formula, model.design.frame.take(rows), model.system.constant)
        refit = Model(design, (note,))
        return refit.without_dependent_columns() if model.dropped_columns else refit

    return refitted(a, in_a[order]), refitted(b, in_b[order])


def _same(a: Column, b: Column) -> bool:
    if a.denominator == b.denominator:
        return np.array_equal(a.numerators, b.numerators)
    return np.array_equal(a.floats(), b.floats())


def _nested(reduced: Model, full: Model) -> bool:
    """Whether every column of the reduced model is a combination of the full model's."""
    by_name = dict(zip(full.names, full.system.columns, strict=True))
    others = tuple(
        column
        for name, column in zip(reduced.names, reduced.system.columns, strict=True)
        if name not in by_name or not _same(column, by_name[name])
    )
    together = replace(full.system, columns=full.system.columns + others)
    return not others or len(solve(together).dependencies) == len(others)
