import numpy as np

from betahat.engine.arithmetic import Floats
from betahat.fitting import regress
from betahat.practice.tasks import (
    Chain,
    Choice,
    Expression,
    FindError,
    Function,
    Numbers,
    Prediction,
)

taxi = regress("y ~ x", {"x": [2, 4, 5, 6, 8], "y": [14, 20, 16, 24, 26]})
kettle = regress("y ~ x", {"x": [1, 3, 5, 7, 9], "y": [8, 11, 19, 23, 32]})
seedlings = regress("y ~ x", {"x": [0, 1, 2, 3, 4], "y": [7, 7, 13, 13, 20]})
DECIMALS = {"": 3, "XtX_inv": 6}


def standard_error(X: Floats, y: Floats, x0: Floats, own: int = 1) -> float:
    inverse = np.linalg.inv(X.T @ X)
    e = y - X @ inverse @ X.T @ y
    return float(np.sqrt(e @ e / (len(y) - len(x0)) * (own + x0 @ inverse @ x0)))


LESSON = [
    Prediction("lesson13.narrowest", ["zero", "mean", "points", "same"], right="mean"),
    Chain(
        "lesson13.last_step",
        taxi,
        ask=["new_interval"],
        show=["s", "t_critical", "prediction", "h0", "se_new"],
        new={"x": 7},
        show_data=False,
    ),
    Chain(
        "lesson13.half",
        kettle,
        ask=["se_mean", "se_new", "mean_interval", "new_interval"],
        show=["s", "t_critical", "prediction", "h0"],
        new={"x": 8},
        show_data=False,
    ),
    Chain(
        "lesson13.whole",
        seedlings,
        ask=["x0", "prediction", "h0", "se_new", "t_critical", "new_interval"],
        show=["XtX_inv", "beta", "s"],
        new={"x": 4},
        decimals=DECIMALS,
    ),
    FindError("lesson13.slip", ["centre", "mean", "new", "interval"], right="new"),
    Choice("lesson13.promise", ["new", "mean", "band", "slope"], right="new"),
    Choice("lesson13.more_data", ["floor", "both", "neither", "swap"], right="floor"),
]

EXERCISES = [
    Numbers(
        "lesson13.report",
        {"prediction": 50, "se_mean": 5, "se_new": 13},
        traps={"added": {"se_new": 17}, "whole_width": {"se_mean": 10}},
        follows={"se_new": lambda se_mean: np.hypot(12, se_mean)},
    ),
    Expression(
        "lesson13.batch",
        "v(h + 1/m)",
        ["v", "h", "m"],
        traps={"both": "v(h + 1)/m", "single": "v(h + 1)"},
    ),
    Numbers(
        "lesson13.hidden",
        {"along": 0.75, "across": 4.25},
        traps={"diagonal": {"along": 2.5, "across": 2.5}},
        given={"(XᵀX)⁻¹": [[0.25, 0, 0], [0, 1.125, -0.875], [0, -0.875, 1.125]]},
        decimals=3,
    ),
    Choice("lesson13.peak", ["band", "pointwise", "new", "lower"], right="band"),
    Function(
        "lesson13.se_new",
        lambda X, y, x0: standard_error(X, y, x0),
        cases=[
            ([[1, 1], [1, 2], [1, 4], [1, 7]], [2, 3, 9, 10], [1, 5]),
            ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 5, 2]], [1, 0, 5, 7, 4], [1, 2, 3]),
        ],
        traps={
            "mean": lambda X, y, x0: standard_error(X, y, x0, own=0),
            "variance": lambda X, y, x0: standard_error(X, y, x0) ** 2,
        },
    ),
]
