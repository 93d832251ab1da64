"""Collinearity, term by term."""

import numpy as np

from betahat.analysis.residual_checks import (
    require_constant,
)
from betahat.analysis.result import Columns, Result
from betahat.data.formula import label
from betahat.model import Model


class Collinearity(Result):
    """The generalised VIF of each term, which for a single column is its VIF."""

    kind = "collinearity"

    def __init__(self, model: Model) -> None:
        require_constant(model, "VIF")
        super().__init__(model, model.default)

    def columns(self) -> Columns:
        design, C, S = self.model.design, self.graph["XtX_inv"], self.graph["centred_XtX"]
        terms = {label(term): design.columns_of(term) for term in design.formula.terms}
        terms = {name: js for name, js in terms.items() if js and design.system.constant not in js}
        return {
            "term": list(terms),
            "df": [len(js) for js in terms.values()],
            "vif": [np.linalg.det(C[np.ix_(js, js)] @ S[np.ix_(js, js)]) for js in terms.values()],
        }
