import numpy as np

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

cyclist = regress("y ~ x", {"x": [1, 2, 4, 5], "y": [6, 7, 13, 14]})
baker = regress("y ~ x", {"x": [0, 1, 3, 4, 7], "y": [2, 5, 6, 10, 12]})
plane = regress("y ~ x1 + x2", {"x1": [1, 2, 3, 4], "x2": [2, 0, 1, 1], "y": [5, 3, 8, 9]})

LESSON = [
    Prediction("lesson04.lift", ["all", "left", "right", "none"], right="right"),
    Expression(
        "lesson04.derivative",
        "-2x(y - b0 - b1 x)",
        ["x", "y", "b0", "b1"],
        traps={
            "no_inner": "2(y - b0 - b1 x)",
            "sign": "2x(y - b0 - b1 x)",
            "wrong_b": "-2(y - b0 - b1 x)",
        },
    ),
    Chain("lesson04.right_side", cyclist, ask=["Xty"], show=["X", "XtX"]),
    Chain("lesson04.both_sides", baker, ask=["XtX", "Xty"], show=["X"]),
    Chain("lesson04.from_data", plane, ask=["X", "XtX", "Xty"]),
    FindError("lesson04.slip", ["counts", "products", "squares", "equations"], right="squares"),
    Choice("lesson04.million", ["three", "two", "rows", "rows_by_three"], right="three"),
]

EXERCISES = [
    Numbers(
        "lesson04.read_off",
        {"n": 8, "mean_x": 3, "mean_y": 7},
        traps={"sums": {"mean_x": 24, "mean_y": 56}},
        given={"XᵀX": [[8, 24], [24, 100]], "Xᵀy": [56, 210]},
        follows={"mean_x": lambda n: 24 / n, "mean_y": lambda n: 56 / n},
    ),
    Numbers(
        "lesson04.late_row",
        {"XtX": [[6, 21], [21, 91]], "Xty": [37, 167]},
        traps={"same_n": {"XtX": [[5, 21], [21, 91]]}},
        given={"XᵀX": [[5, 15], [15, 55]], "Xᵀy": [25, 95]},
    ),
    Expression(
        "lesson04.origin",
        "P/Q",
        ["P", "Q"],
        traps={"upside_down": "Q/P", "kept_two": "2P/Q"},
    ),
    Choice("lesson04.centred", ["diagonal", "identity", "singular", "same"], right="diagonal"),
    Function(
        "lesson04.gradient",
        lambda X, y, b: -2 * X.T @ (y - X @ b),
        cases=[
            ([[1, 1], [1, 2], [1, 4]], [2, 3, 9], [0, 1]),
            ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4]], [1, 0, 5, 7], [1, -1, 2]),
            (np.ones((3, 1)), [4, 5, 9], [2]),
        ],
        traps={
            "sign": lambda X, y, b: 2 * X.T @ (y - X @ b),
            "half": lambda X, y, b: -X.T @ (y - X @ b),
        },
    ),
]
