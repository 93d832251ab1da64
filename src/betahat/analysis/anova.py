"""The ANOVA tables."""

import numpy as np

from betahat.analysis.result import Columns, Result, plain
from betahat.data.formula import label
from betahat.engine.graph import Graph
from betahat.model import Model


class Anova(Result):
    """SSTO split into regression and error."""

    kind = "anova"

    def columns(self) -> Columns:
        value, blank = self._value, np.nan
        return {
            "source": ["regression", "error", "total"],
            "df": [value("df_model"), value("df_error"), value("df_total")],
            "SS": [value("SSR"), value("SSE"), value("SSTO")],
            "MS": [value("MSR"), value("MSE"), blank],
            "F": [value("F"), blank, blank],
            "p_value": [value("p_value"), blank, blank],
        }


class SequentialAnova(Result):
    """Each term's share of SSR, given the terms before it."""

    kind = "sequential"

    def __init__(self, model: Model) -> None:
        super().__init__(model, graph := model.best)
        order, remaining = model.system.order, model.solution.remaining
        common = {"MSE": graph["MSE"], "df_error": graph["df_error"]}
        self.tests: dict[str, Graph] = {}
        for term in model.design.formula.terms:
            columns = [j for j in model.design.columns_of(term) if j != model.system.constant]
            if columns:
                before = order.index(columns[0])
                sums = {"SSE_reduced": remaining[before], "SSE": remaining[before + len(columns)]}
                self.tests[label(term)] = graph.where(**sums, **common, df_extra=len(columns))

    def columns(self) -> Columns:
        def of_terms(name: str) -> list[float]:
            return [plain(test[name]) for test in self.tests.values()]

        df, SS = of_terms("df_extra"), of_terms("extra_SS")
        return {
            "term": [*self.tests, "Residuals"],
            "df": [*df, self._value("df_error")],
            "SS": [*SS, self._value("SSE")],
            "MS": [*np.divide(SS, df), self._value("MSE")],
            "F": [*of_terms("partial_F"), np.nan],
            "p_value": [*of_terms("partial_p"), np.nan],
        }
