import numpy as np

from betahat.fitting import from_arrays, regress, t_critical
from betahat.practice.tasks import (
    Chain,
    Choice,
    Expression,
    FindError,
    Function,
    Numbers,
    Prediction,
)

taxi = regress("y ~ x", {"x": [1, 2, 3, 4, 5, 6], "y": [8, 8, 14, 17, 17, 23]})
wheat = regress("y ~ x", {"x": [0, 2, 3, 4, 6], "y": [10, 11, 19, 17, 28]})
puppy = regress("y ~ x", {"x": [0, 1, 2, 3, 4], "y": [6, 5, 10, 11, 13]})

LESSON = [
    Prediction("lesson10.coverage", ["more", "same", "fewer"], right="same"),
    Numbers(
        "lesson10.stretch",
        {"noisier": 18, "wider": 3, "repeated": 2},
        traps={"variance": {"noisier": 54, "wider": 1.5, "repeated": 2 / 3}},
    ),
    Chain("lesson10.ratio", taxi, ask=["t"], show=["beta", "se"], show_data=False),
    Chain(
        "lesson10.diagonal",
        wheat,
        ask=["se", "t", "t_critical", "t_decision"],
        show=["XtX_inv", "beta", "MSE"],
    ),
    Chain(
        "lesson10.from_data",
        puppy,
        ask=["XtX_inv", "beta", "SSE", "MSE", "se", "t_critical", "conf_int"],
        decimals={"": 3, "XtX_inv": 6},
    ),
    FindError("lesson10.slip", ["variance", "se", "t", "decision", "none"], right="none"),
    Choice("lesson10.meaning", ["rare", "null", "repeat", "large"], right="rare"),
]

EXERCISES = [
    Numbers(
        "lesson10.scale",
        {"t": -3.0, "df": 10, "critical": t_critical(10)},
        traps={"zero": {"t": 47.0}, "normal": {"critical": 1.96}},
        values={"slope": 0.94, "se": 0.02},
        decimals=3,
        follows={"critical": lambda df: t_critical(float(df))},
    ),
    Expression(
        "lesson10.design",
        "sigma/(d sqrt(n))",
        ["sigma|σ", "d", "n"],
        traps={"variance": "sigma^2/(n d^2)", "mean": "sigma/sqrt(n)"},
    ),
    Choice("lesson10.studies", ["agree", "conflict", "none", "smaller"], right="agree"),
    Numbers(
        "lesson10.backwards",
        {"estimate": 7, "se": 2.5, "t": 2.8},
        traps={"margin": {"se": 5, "t": 1.4}},
        decimals=3,
        follows={"t": lambda estimate, se: estimate / se},
    ),
    Function(
        "lesson10.function",
        lambda X, y: from_arrays(X, y).se,
        cases=[
            ([[1, 1], [1, 2], [1, 4], [1, 7]], [2, 6, 5, 12]),
            ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 6, 1]], [1, 0, 5, 7, 4]),
            (np.ones((4, 1)), [3, 8, 5, 4]),
        ],
        traps={
            "variances": lambda X, y: from_arrays(X, y).se ** 2,
            "no_s": lambda X, y: np.sqrt(np.diag(from_arrays(X, y).XtX_inv)),
            "by_n": lambda X, y: from_arrays(X, y).se * np.sqrt(1 - X.shape[1] / len(y)),
        },
    ),
]
