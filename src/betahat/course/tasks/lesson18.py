import numpy as np

from betahat.engine.arithmetic import Floats
from betahat.practice.tasks import Choice, Expression, FindError, Function, Numbers, Prediction


def true_se(X: Floats, Omega: Floats) -> Floats:
    A = np.linalg.pinv(X)
    return np.asarray(np.sqrt(np.diag(A @ Omega @ A.T)))


LESSON = [
    Prediction("lesson18.worst", ["skewed", "drifting", "copy"], right="drifting"),
    Numbers(
        "lesson18.last_step",
        {"variance": 0.92},
        traps={"unsquared": {"variance": 2.4}, "average": {"variance": 0.6}},
        given={"a": [[-0.3, -0.1, 0.1, 0.3]], "v": [[1, 1, 1, 9]]},
        decimals=2,
    ),
    Numbers(
        "lesson18.from_weights",
        {"a": [-0.2, -0.1, 0.1, 0.2], "variance": 0.26, "usual": 0.5},
        traps={"undivided": {"a": [-2, -1, 1, 2]}},
        given={"x": [[0, 1, 3, 4]], "v": [[1, 9, 9, 1]]},
        decimals=2,
        follows={"variance": lambda a: a**2 @ (1, 9, 9, 1)},
    ),
    Numbers(
        "lesson18.from_data",
        {"a": [-0.06, -0.04, -0.02, 0, 0.12], "variance": 0.236, "usual": 0.08},
        traps={"deviations": {"variance": 0.0632, "usual": 0.032}},
        given={"x": [[0, 1, 2, 3, 9]]},
        decimals=3,
        follows={"variance": lambda a: a**2 @ (1, 1, 1, 1, 16)},
    ),
    Numbers(
        "lesson18.drift",
        {"DW": 0.5},
        traps={"upside_down": {"DW": 2}},
        given={"e": [[2, 3, 1, -1, -3, -2]]},
        decimals=2,
    ),
    FindError("lesson18.audit", ["rank", "fan", "mean", "trust"], right="mean"),
    Choice("lesson18.skewed", ["prediction", "slope", "interval", "all"], right="prediction"),
]

EXERCISES = [
    Numbers(
        "lesson18.hidden",
        {"beta": [4, 0], "e": [4, -2, -4, -2, 4]},
        traps={"sign": {"e": [-4, 2, 4, 2, -4]}},
        follows={"e": lambda beta: (8, 2, 0, 2, 8) - beta[0] - beta[1] * np.arange(-2, 3)},
    ),
    Numbers(
        "lesson18.spread",
        {"R2": 0.75, "statistic": 4.5},
        traps={"unsquared": {"R2": 0}},
        given={"x": [[1, 1, 2, 2, 3, 3]], "e": [[-1, 1, -1, 1, -3, 3]]},
        decimals=2,
        follows={"statistic": lambda R2: 6 * R2},
    ),
    Expression(
        "lesson18.classmates",
        "v (1 + (n - 1) r)/n",
        ["n", "v", "r"],
        traps={"independent": "v/n", "once": "v (1 + (n - 1) r/2)/n", "sum": "n v (1 + (n - 1) r)"},
    ),
    Choice("lesson18.copies", ["halved", "same", "quarter", "rank"], right="halved"),
    Function(
        "lesson18.true_se",
        true_se,
        cases=[
            ([[1, 0], [1, 1], [1, 5]], np.diag([1, 2, 9])),
            (
                [[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4]],
                [[2, 1, 0, 0], [1, 3, 1, 0], [0, 1, 2, 1], [0, 0, 1, 4]],
            ),
        ],
        traps={
            "variances": lambda X, Omega: true_se(X, Omega) ** 2,
            "diagonal": lambda X, Omega: true_se(X, np.diag(np.diag(Omega))),
        },
    ),
]
