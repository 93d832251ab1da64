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

kettle = regress("y ~ x", {"x": [1, 2, 4, 5], "y": [7, 4, 12, 13]})
courier = regress("y ~ x", {"x": [1, 3, 4, 5, 7], "y": [8, 11, 18, 17, 26]})
frost = regress("y ~ x", {"x": [0, 2, 4], "y": [2, 9, 10]})

LESSON = [
    Prediction("lesson07.lift", ["own", "all_up", "seesaw", "full"], right="all_up"),
    Chain("lesson07.subtract", kettle, ask=["residuals"], show=["beta", "fitted"]),
    Chain("lesson07.both", courier, ask=["fitted", "residuals"], show=["X", "beta"]),
    Choice("lesson07.proof", ["arithmetic", "straight", "errors", "small"], right="arithmetic"),
    Chain(
        "lesson07.from_data",
        frost,
        ask=["XtX", "XtX_inv", "H", "fitted", "residuals"],
        decimals={"": 3, "XtX_inv": 6},
    ),
    Expression(
        "lesson07.twice",
        "y - e",
        ["y", "e"],
        traps={"back": "y", "residuals": "e", "again": "y - 2 e"},
        sample=lambda draw: {"y": draw(3, 1), "e": draw(3, 1)},
    ),
    FindError("lesson07.slip", ["definition", "split", "cancel", "conclusion"], right="split"),
]

EXERCISES = [
    Choice("lesson07.possible", ["right", "sum", "tilted", "products"], right="right"),
    Numbers(
        "lesson07.misprint",
        {"fitted": 16, "residual": 7},
        traps={"whole": {"fitted": 23}, "old_y": {"residual": -3}, "old_fit": {"residual": 10}},
        follows={"residual": lambda fitted: 23 - fitted},
    ),
    Expression(
        "lesson07.mean",
        "1/n",
        ["n"],
        traps={"no_inverse": "n", "no_middle": "1"},
    ),
    Numbers(
        "lesson07.pythagoras",
        {"SSE": 25},
        traps={"lengths": {"SSE": 49}, "alone": {"SSE": 16}},
    ),
    Function(
        "lesson07.maker",
        lambda X: np.eye(len(X)) - X @ np.linalg.pinv(X),
        cases=[
            ([[1, 1], [1, 2], [1, 4]],),
            ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 2, 2]],),
            (np.ones((4, 1)),),
        ],
        traps={
            "hat": lambda X: X @ np.linalg.pinv(X),
            "one": lambda X: 1 - X @ np.linalg.pinv(X),
        },
    ),
]
