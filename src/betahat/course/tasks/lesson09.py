import numpy as np

from betahat.engine.arithmetic import Floats
from betahat.fitting import from_arrays, regress
from betahat.practice.tasks import (
    Chain,
    Choice,
    Expression,
    FindError,
    Function,
    Numbers,
    Prediction,
)

spring = regress("y ~ x", {"x": [1, 2, 3, 4, 5, 6], "y": [8, 7, 12, 14, 13, 18]})
tomatoes = regress(
    "y ~ x1 + x2",
    {"x1": [1, 2, 3, 4] * 2, "x2": [0] * 4 + [1] * 4, "y": [10, 8, 10, 16, 13, 11, 19, 17]},
)
kiosk = regress("y ~ x", {"x": [0, 1, 2, 3, 4], "y": [7, 13, 9, 15, 21]})


def SSE(X: Floats, y: Floats) -> float:
    return from_arrays(X, y).SSE


LESSON = [
    Prediction("lesson09.how_many", ["five", "four", "three", "two"], right="three"),
    Numbers(
        "lesson09.forced",
        {"e1": -3, "e5": 1},
        traps={"sign": {"e1": 3, "e5": -1}},
        follows={"e5": lambda e1: -2 - e1},
    ),
    Chain("lesson09.divide", spring, ask=["MSE"], show=["SSE", "df_error"]),
    Chain(
        "lesson09.count",
        tomatoes,
        ask=["df_error", "MSE", "s"],
        show=["SSE", "df_model", "df_total"],
    ),
    Chain("lesson09.from_data", kiosk, ask=["beta", "residuals", "SSE", "df_error", "MSE", "s"]),
    FindError("lesson09.slip", ["total", "model", "error", "variance"], right="error"),
    Choice("lesson09.perfect", ["nothing", "exact", "zero", "unknown"], right="nothing"),
]

EXERCISES = [
    Numbers(
        "lesson09.regions",
        {"model": 5, "error": 34, "total": 39},
        traps={"variables": {"model": 3, "error": 36}, "four": {"model": 6, "error": 33}},
        follows={"error": lambda model: 39 - model, "total": lambda model, error: model + error},
    ),
    Numbers(
        "lesson09.backwards",
        {"df": 17, "n": 21},
        traps={"unsquared": {"df": 51, "n": 55}, "no_constant": {"n": 20}},
        follows={"n": lambda df: df + 4},
    ),
    Expression("lesson09.last", "7a^2/2", ["a"], traps={"by_n": "7a^2/6", "by_two": "7a^2/4"}),
    Choice("lesson09.one_more", ["either", "both_fall", "both_rise", "same"], right="either"),
    Function(
        "lesson09.residual_se",
        lambda X, y: from_arrays(X, y).s,
        cases=[
            ([[1, 1], [1, 2], [1, 4], [1, 7]], [2, 6, 5, 12]),
            ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 6, 1]], [1, 0, 5, 7, 4]),
            (np.ones((5, 1)), [3, 8, 5, 4, 10]),
        ],
        traps={
            "variance": lambda X, y: from_arrays(X, y).MSE,
            "by_n": lambda X, y: np.sqrt(SSE(X, y) / len(y)),
            "by_n_minus_1": lambda X, y: np.sqrt(SSE(X, y) / (len(y) - 1)),
            "by_n_minus_2": lambda X, y: np.sqrt(SSE(X, y) / (len(y) - 2)),
        },
    ),
]
