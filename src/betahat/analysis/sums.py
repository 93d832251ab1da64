"""The plain sums from which one or two predictors are fitted without matrices."""

import numpy as np

from betahat.engine.graph import Graph
from betahat.errors import BetahatError
from betahat.model import Model


def scalar_graph(model: Model, k: int) -> Graph:
    """The exact graph, with the plain sums that the formulas for one or two predictors start from."""
    if model.system.constant is None or len(model.slopes) != k:
        raise BetahatError("scalar_form", k=k)
    model.exact["beta"]  # raises if the columns are dependent
    order = [model.system.constant, *model.slopes, model.system.p]
    sums = model.exact_solution.sums[np.ix_(order, order)]
    if k == 1:
        totals = {"sum_x": sums[0, 1], "sum_y": sums[0, 2], "sum_xx": sums[1, 1]}
        return model.exact.where(**totals, sum_xy=sums[1, 2], sum_yy=sums[2, 2])
    n = model.system.n
    S = sums - np.outer(sums[0], sums[0]) / n
    centred = {"S11": S[1, 1], "S22": S[2, 2], "S12": S[1, 2], "S1y": S[1, 3], "S2y": S[2, 3]}
    return model.exact.where(**centred, x1_bar=sums[0, 1] / n, x2_bar=sums[0, 2] / n)
