from betahat.engine.arithmetic import Floats
from betahat.fitting import compare, from_arrays, regress
from betahat.practice.tasks import (
    Chain,
    Choice,
    Expression,
    FindError,
    Function,
    Numbers,
    Prediction,
)

glue = {
    "x1": [0, 1, 0, 1, 0, 1, 0, 1],
    "x2": [0, 0, 1, 1, 0, 0, 1, 1],
    "x3": [0, 0, 0, 0, 1, 1, 1, 1],
    "y": [15, 19, 17, 29, 13, 25, 19, 31],
}
kiosk = {
    "x1": [1, 2, 3, 4] * 3,
    "x2": [1] * 4 + [2] * 4 + [3] * 4,
    "y": [20, 16, 18, 26, 19, 27, 29, 25, 27, 29, 31, 33],
}


def partial_F(X: Floats, y: Floats, q: int) -> float:
    return compare(from_arrays(X[:, 1:-q], y), from_arrays(X[:, 1:], y)).F


DESIGN = [[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 5, 2], [1, 7, 3]]

LESSON = [
    Prediction("lesson12.noise", ["falls", "same", "rises", "either"], right="rises"),
    Chain(
        "lesson12.last_step",
        regress("y ~ x1 + x2 + x3", glue),
        ask=["partial_F", "partial_decision"],
        show=["SSE_reduced", "SSE", "df_error", "MSE", "extra_SS", "df_extra"],
        reduced=regress("y ~ x1", glue),
        show_data=False,
    ),
    Chain(
        "lesson12.half",
        regress("y ~ x1 + x2", kiosk),
        ask=["MSE", "extra_SS", "df_extra", "partial_F", "partial_decision"],
        show=["SSE_reduced", "SSE", "df_error"],
        reduced=regress("y ~ x1", kiosk),
        show_data=False,
    ),
    Numbers(
        "lesson12.rents",
        {"q": 3, "df": 19, "extra": 300, "MSE": 20, "F": 5},
        traps={"all_slopes": {"q": 5}, "no_constant": {"df": 20}, "no_q": {"F": 15}},
        follows={"MSE": lambda df: 380 / df, "F": lambda extra, q, MSE: extra / q / MSE},
    ),
    FindError("lesson12.slip", ["extra", "count", "scale", "ratio"], right="scale"),
    Numbers(
        "lesson12.from_R2",
        {"F": 3, "adjusted": 0.65},
        traps={"reduced_below": {"F": 2.5}, "no_q": {"F": 6}},
        decimals=3,
    ),
    Choice("lesson12.verdict", ["given", "zero", "unrelated", "equal"], right="given"),
]

EXERCISES = [
    Numbers(
        "lesson12.sequence",
        {"SSE": 280, "joint": 8, "last": 6},
        traps={"full": {"SSE": 120}, "no_q": {"joint": 16}},
        follows={"joint": lambda SSE: (SSE - 120) / 2 / 10},
    ),
    Expression(
        "lesson12.ratio",
        "(d + q F)/(d + q)",
        ["d", "q", "F"],
        traps={"sums": "(d + q F)/d", "upside_down": "(d + q)/(d + q F)"},
    ),
    Choice("lesson12.nested", ["sum", "swap", "log", "rows"], right="sum"),
    Numbers(
        "lesson12.restrict",
        {"row": [[0, 1, 0, -2]], "df": 26},
        traps={"sign": {"row": [[0, 1, 0, 2]]}, "reduced": {"df": 27}},
    ),
    Function(
        "lesson12.last_columns",
        partial_F,
        cases=[(DESIGN, [1, 0, 5, 7, 4, 9], 1), (DESIGN, [3, 1, 4, 9, 5, 8], 2)],
        traps={"no_q": lambda X, y, q: q * partial_F(X, y, q)},
    ),
]
