"""A design joined to the step graph, in each of the three arithmetics."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from betahat import limits
from betahat.data.design import Design
from betahat.data.formula import Formula
from betahat.data.syntax import without_backticks
from betahat.engine import routes
from betahat.engine.arithmetic import rounded
from betahat.engine.exact_route import ExactSolution
from betahat.engine.graph import Graph, Rules
from betahat.engine.qr_route import QRSolution
from betahat.engine.routes import Solution
from betahat.engine.system import ROUNDING
from betahat.errors import LimitError, RankError
from betahat.language import Message
from betahat.language.numerals import linear_text
from betahat.textbook import anova, diagnostics

PER_ROW_INFLUENCE = ("rstandard", "rstudent", "s_deleted", "cooks_distance", "dffits", "PRESS")
PER_ROW = ("X", "y", "fitted", "residuals", "H", "leverage", "loo_error", *PER_ROW_INFLUENCE)
WORST_INFLATION = 1e7


class Model:
    def __init__(
        self, design: Design, notes: tuple[Message, ...] = (), solution: Solution | None = None
    ) -> None:
        self.design, self.system, self.notes = design, design.system, notes
        self.dropped_columns: list[str] = []
        if solution:
            self.solution = solution

    @cached_property
    def names(self) -> list[str]:
        return self.design.names

    @cached_property
    def labels(self) -> list[str]:
        """The names as they read in a sentence: without the backticks that a formula needs."""
        return [without_backticks(name) for name in self.names]

    @property
    def response_name(self) -> str:
        return without_backticks(str(self.design.formula.response))

    @property
    def slopes(self) -> list[int]:
        return [j for j in range(self.system.p) if j != self.system.constant]

    @cached_property
    def solution(self) -> Solution:
        return routes.solve(self.system)

    @cached_property
    def exact_solution(self) -> ExactSolution:
        if self.system.p > limits.EXACT_COLUMNS:
            raise LimitError("exact_too_wide", p=self.system.p, limit=limits.EXACT_COLUMNS)
        if not routes.can_be_exact(self.system):
            raise LimitError("exact_too_hard")
        known = self.solution
        return known if isinstance(known, ExactSolution) else ExactSolution(self.system)

    @property
    def is_exact(self) -> bool:
        """Whether fractions are at hand, and are true of the data as written."""
        return self.system.exact and self.solution.route == "exact"

    def _unique(self, solution: Solution) -> Solution:
        """The solution, if the columns determine it."""
        n, p = self.system.n, self.system.p
        if n < p:
            error = RankError("too_few_rows", n=n, p=p)
            if count := len(self.design.frame.missing):
                raise RankError("after_dropping", cause=error.message, count=count)
            raise error
        if solution.dependencies and solution.route == "qr" and p <= limits.EXACT_COLUMNS:
            # The numbers were too long for fractions, which alone could have told for sure.
            raise RankError(
                "nearly_dependent", columns=[self.names[j] for j in solution.dependencies]
            )
        if solution.dependencies:
            raise RankError("dependent", relations=self.relations(solution))
        if isinstance(solution, QRSolution) and solution.inflation.max() > WORST_INFLATION:
            worst = np.flatnonzero(solution.inflation > solution.inflation.max() / 100)
            raise RankError("nearly_dependent", columns=[self.names[j] for j in worst])
        return solution

    def relations(self, solution: Solution) -> list[str]:
        """Each dependent column in terms of the earlier ones, as in f = 1 − m."""
        names = ["" if j == self.system.constant else name for j, name in enumerate(self.names)]
        first = list(solution.dependencies.items())[:5]
        return [f"{self.names[j]} = {linear_text(weights, names)}" for j, weights in first]

    def subset(self, kept: list[int], formula: Formula | None = None) -> "Model":
        """The fit on some of the columns, without another pass over the rows."""
        design = replace(self.design.subset(kept), formula=formula or self.design.formula)
        return Model(design, self.notes, self.solution.subset(kept))

    def without_dependent_columns(self) -> "Model":
        if not (dependent := self.solution.dependencies) or len(dependent) == self.system.p:
            return self
        model = self.subset([j for j in range(self.system.p) if j not in dependent])
        model.dropped_columns = [self.names[j] for j in dependent]
        relations = self.relations(self.solution)
        note = Message("notes.dropped_columns", columns=model.dropped_columns, relations=relations)
        model.notes = (*self.notes, note)
        return model

    @property
    def textbook(self) -> Rules:
        """The definitions that differ for this design from the usual ones."""
        slopes = self.slopes
        rules: dict[str, Any] = {
            "slope_variances": lambda XtX_inv: XtX_inv.diagonal()[slopes],
            "spreads": lambda centred_XtX: centred_XtX.diagonal()[slopes],
            "centred_XtX": lambda X, n: (X - X.sum(axis=0) / n).T @ (X - X.sum(axis=0) / n),
        }
        return rules | (_WITHOUT_CONSTANT if self.system.constant is None else {})

    def _graph(self, route: Rules) -> Graph:
        solving: Rules = {
            "solution": lambda: self.solution,
            "solved": lambda solution: self._unique(solution),
        }
        rules = {**self.textbook, **solving, **route}
        if self.system.constant is None:
            rules["y_bar"] = lambda y, n: y.sum() / n
        return Graph(rules, system=self.system, n=self.system.n, p=self.system.p)

    @cached_property
    def exact(self) -> Graph:
        return self._graph({**routes.EXACT, "solution": lambda: self.exact_solution})

    @cached_property
    def naive(self) -> Graph:
        return self._graph({**routes.FLOAT_DATA, "leverage": routes.EXACT["leverage"]})

    @cached_property
    def default(self) -> Graph:
        sums = routes.ROUNDED_SUMS if routes.starts_exact(self.system) else {}
        return self._graph({**routes.ROUNDED, **sums, "s_deleted": _s_deleted})

    @property
    def best(self) -> Graph:
        """The graph to show working from."""
        return self.exact if self.is_exact else self.default

    def require_size_for(self, name: str) -> None:
        if name == "H" and self.system.n > limits.HAT_ROWS:
            raise LimitError("hat_too_large", n=self.system.n, limit=limits.HAT_ROWS)
        if name in ("XtX", "det", "XtX_inv") and self.system.p > limits.SOLVED_COLUMNS:
            raise LimitError("too_wide", p=self.system.p, limit=limits.SOLVED_COLUMNS)

    def value(self, name: str) -> Any:
        """A step under default settings."""
        self.require_size_for(name)
        if name in (*PER_ROW_INFLUENCE, "loo_error"):
            return self.influence[name]
        return self.default[name]

    @cached_property
    def influence(self) -> Graph:
        """The default graph, with exact values at rows where a subtraction leaves few digits."""
        graph = self.default
        e, free = graph["residuals"], 1 - graph["leverage"]
        delicate = np.flatnonzero((free < 1e-5) | (graph["SSE"] * free - e**2 < 1e-5 * e**2))
        if not len(delicate):
            return graph
        e = np.where(free == 0, 0.0, e)
        graph = graph.where(residuals=e, leverage=graph["leverage"])
        if not self.is_exact or len(delicate) > 100:
            return graph
        exact = self.exact.where(system=self.system.rows(delicate))
        mended = {name: graph[name].copy() for name in PER_ROW_INFLUENCE if name != "PRESS"}
        for name, values in mended.items():
            values[delicate] = rounded(exact[name])
            values.flags.writeable = False
        sound = np.delete(np.arange(len(e)), delicate)
        rest = diagnostics.PRESS(e[sound], 1 - free[sound])
        return graph.where(**mended, PRESS=rest + rounded(exact["PRESS"]))


def _no_vif() -> None:
    raise RankError("needs_constant", what="VIF")


_WITHOUT_CONSTANT: dict[str, Any] = {**anova.UNCENTRED, "vif": _no_vif}


def _s_deleted(SSE: float, residuals: Any, leverage: Any, df_error: int) -> Any:
    """Leaves the textbook where the other rows fit perfectly: what is left there is noise."""
    left = SSE - residuals**2 / (1 - leverage)
    left = np.where(leverage == 1, SSE, np.where(left < ROUNDING * SSE, 0, left))
    return np.sqrt(left / (df_error - 1)) if df_error > 1 else np.full(len(left), np.nan)
