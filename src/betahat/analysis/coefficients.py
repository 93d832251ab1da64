"""The coefficient table, with the usual standard errors or with robust ones."""

from typing import Any

import numpy as np

from betahat.analysis.arguments import checked_level
from betahat.analysis.result import Columns, Result
from betahat.engine.arithmetic import Floats
from betahat.engine.graph import Step, apply, needs
from betahat.errors import one_of
from betahat.model import Model
from betahat.textbook import diagnostics, inference


def _weighted_gram(A: Floats, weights: Floats) -> Floats:
    """Aᵀ diag(weights) A, in blocks that stay in the processor's cache."""
    blocks = (slice(start, start + 4096) for start in range(0, len(A), 4096))
    return np.sum([(A[rows].T * weights[rows]) @ A[rows] for rows in blocks], axis=0)


class Robust(Result):
    """The coefficient table with heteroscedasticity-consistent standard errors."""

    kind = "robust"
    cov: Step[Floats] = Step(diagnostics.robust_cov)
    se: Step[Floats] = Step(diagnostics.robust_se)
    t: Step[Floats] = Step(inference.t)
    t_p_values: Step[Floats] = Step(inference.t_p_values)
    conf_int: Step[Floats] = Step(inference.conf_int)

    def __init__(self, model: Model, variant: str, level: Any) -> None:
        self.variant, graph = one_of(variant, diagnostics.ROBUST_VARIANCES, "kind"), model.default
        rule = diagnostics.ROBUST_VARIANCES[variant]
        source = model.influence if "leverage" in needs(rule) else graph
        omega = apply(rule, [source[name] for name in needs(rule)])
        omega = omega if graph["df_error"] else omega * np.nan
        # In the orthonormal basis Q = XT the sandwich is T(QᵀΩQ)Tᵀ, and nothing cancels.
        Q, T = graph["Q"], graph["solved"].inverse_root
        rules = {"se": lambda robust_se: robust_se, "meat": lambda X: _weighted_gram(X, omega)}
        given = {"robust_cov": T @ _weighted_gram(Q, omega) @ T.T, "level": checked_level(level)}
        super().__init__(model, graph.where(rules, **given))

    def columns(self) -> Columns:
        return coefficient_columns(self.model, self.graph)


def coefficient_columns(model: Model, graph: Any) -> Columns:
    names = {"estimate": "beta", "se": "se", "t": "t", "p_value": "t_p_values"}
    lower, upper = graph["conf_int"].T
    columns = {heading: graph[name] for heading, name in names.items()}
    return {"term": model.names, **columns, "lower": lower, "upper": upper}
