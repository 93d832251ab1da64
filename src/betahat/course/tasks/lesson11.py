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

loaves = regress(
    "y ~ x1 + x2 + x3",
    {
        "x1": [0, 1, 0, 1, 0, 1, 0, 1],
        "x2": [0, 0, 1, 1, 0, 0, 1, 1],
        "x3": [0, 0, 0, 0, 1, 1, 1, 1],
        "y": [23, 25, 23, 33, 23, 37, 23, 33],
    },
)
tomatoes = regress(
    "y ~ x1 + x2",
    {
        "x1": [1, 2, 3, 4] * 3,
        "x2": [1] * 4 + [2] * 4 + [3] * 4,
        "y": [16, 16, 18, 22, 16, 22, 24, 22, 23, 21, 23, 29],
    },
)
repairs = regress("y ~ x", {"x": [1, 3, 4, 5, 7], "y": [5, 13, 10, 19, 23]})


def f_statistic(X: Floats, y: Floats) -> float:
    return from_arrays(X, y).F


LESSON = [
    Prediction("lesson11.noise", ["zero", "one", "three", "units"], right="one"),
    Chain(
        "lesson11.last_step",
        loaves,
        ask=["F", "F_decision"],
        show=["SSR", "SSE", "SSTO", "df_model", "df_error", "df_total", "MSR", "MSE"],
        layout="anova",
        show_data=False,
    ),
    Chain(
        "lesson11.half_table",
        tomatoes,
        ask=["SSR", "df_model", "df_error", "MSR", "MSE", "F", "F_decision"],
        show=["SSE", "SSTO", "df_total"],
        layout="anova",
        show_data=False,
    ),
    Chain(
        "lesson11.from_data",
        repairs,
        ask=["XtX", "Xty", "beta", "residuals", "SSTO", "SSE", "SSR", "MSE", "F", "F_decision"],
    ),
    Numbers(
        "lesson11.sleep",
        {"t": 3, "F": 9},
        traps={"no_root": {"t": 3.75}},
        decimals=2,
        follows={"F": lambda t: t**2},
    ),
    FindError("lesson11.slip", ["sums", "df", "ratio", "decision"], right="df"),
    Choice("lesson11.meaning", ["tail", "null", "each", "strong"], right="tail"),
]

EXERCISES = [
    Numbers(
        "lesson11.torn",
        {"n": 25, "MSE": 6, "SSR": 180, "SSTO": 300},
        traps={"no_mean": {"n": 24}, "mean_square": {"SSR": 45}},
        follows={"SSR": lambda MSE: 4 * 7.5 * MSE, "SSTO": lambda SSR: SSR + 120},
    ),
    Expression(
        "lesson11.R2_from_F",
        "k F/(k F + d)",
        ["F", "k", "d"],
        traps={"no_df": "F/(F + 1)", "odds": "k F/d"},
    ),
    Numbers(
        "lesson11.two_studies",
        {"small": 2.5, "large": 25},
        traps={"ratio": {"small": 0.25, "large": 0.25}},
        decimals=2,
    ),
    Choice("lesson11.grams", ["same", "thousand", "million", "smaller"], right="same"),
    Function(
        "lesson11.f_statistic",
        f_statistic,
        cases=[
            ([[1, 1], [1, 2], [1, 4], [1, 7], [1, 8]], [2, 3, 9, 10, 15]),
            (
                [[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 5, 2], [1, 7, 3]],
                [1, 0, 5, 7, 4, 9],
            ),
        ],
        traps={
            "no_df": lambda X, y: from_arrays(X, y).SSR / from_arrays(X, y).SSE,
            "counts_constant": lambda X, y: f_statistic(X, y) * (X.shape[1] - 1) / X.shape[1],
        },
    ),
]
