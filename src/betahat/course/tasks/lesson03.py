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

# The residuals are (1, −1, −1, 1), so that β̂ is (4, 2, 5).
flats = regress("y ~ x1 + x2", {"x1": [2, 3, 5, 6], "x2": [0, 2, 1, 3], "y": [9, 19, 18, 32]})

LESSON = [
    Prediction("lesson03.grow", ["X", "X_beta", "X_errors", "all"], right="X_beta"),
    Numbers(
        "lesson03.multiply",
        {"fitted": [11, 10, 19]},
        traps={"no_constant": {"fitted": [6, 5, 14]}},
        given={"X": [[1, 2, 0], [1, 3, 2], [1, 6, 2]], "b": [5, 3, -2]},
    ),
    Numbers(
        "lesson03.finish",
        {"rows": [[1, 5, 3], [1, 7, 0]], "fitted": [25, 17]},
        traps={
            "response": {"rows": [[5, 3, 24], [7, 0, 19]]},
            "no_constant": {"fitted": [22, 14]},
        },
        given={"b": [3, 2, 4]},
        follows={"fitted": lambda rows: rows @ (3, 2, 4)},
    ),
    Chain("lesson03.build", flats, ask=["X", "n", "k", "p", "fitted"], show=["beta"]),
    FindError("lesson03.slip", ["y", "X", "beta", "errors"], right="beta"),
    Numbers(
        "lesson03.count",
        {"n": 90, "k": 5, "p": 6},
        traps={"every_group": {"k": 6, "p": 7}, "one_column": {"k": 3, "p": 4}},
        follows={"p": lambda k: k + 1},
    ),
    Choice("lesson03.shift", ["same_flipper", "overall", "slope", "others"], right="same_flipper"),
]

EXERCISES = [
    Numbers(
        "lesson03.travel",
        {"X": [[1, 0, 1], [1, 0, 0], [1, 1, 0], [1, 0, 1]]},
        traps={"no_ones": {"X": [[0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}},
    ),
    Numbers(
        "lesson03.baseline",
        {"constant": 34, "bus": 6, "car": -9},
        traps={"means": {"bus": 40, "car": 25}, "old": {"constant": 40, "car": -15}},
        follows={"bus": lambda constant: 40 - constant, "car": lambda constant: 25 - constant},
    ),
    Expression(
        "lesson03.sse",
        "(y - X*b)'*(y - X*b)",
        ["X", "y", "b"],
        traps={"outer": "(y - X*b)*(y - X*b)'", "residuals": "y - X*b"},
        sample=lambda draw: {"X": draw(4, 2), "y": draw(4, 1), "b": draw(2, 1)},
    ),
    Choice("lesson03.units", ["divided", "multiplied", "all", "same"], right="divided"),
    Function(
        "lesson03.design_function",
        lambda x, group: np.column_stack([np.ones(len(x)), x, group == 1, group == 2]),
        cases=[([4, 7, 5], [0, 1, 2]), ([3, 8, 2, 6, 9], [2, 0, 2, 1, 0])],
        traps={
            "no_ones": lambda x, group: np.column_stack([x, group == 1, group == 2]),
            "numbered": lambda x, group: np.column_stack([np.ones(len(x)), x, group]),
        },
    ),
]
