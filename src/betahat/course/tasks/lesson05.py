import numpy as np

from betahat.practice.tasks import (
    Chain,
    Choice,
    Expression,
    FindError,
    Function,
    Numbers,
    Prediction,
)

LESSON = [
    Prediction("lesson05.crossing", ["nothing", "slides", "pivots", "parallel"], right="pivots"),
    Numbers(
        "lesson05.last_move",
        {"constant": 7, "slope": 4},
        traps={"unfinished": {"constant": 19}, "added": {"constant": 31}},
        given={"[A | b]": [[1, 3, 19], [0, 1, 4]]},
    ),
    Chain(
        "lesson05.cramer",
        None,
        ask=["unknowns"],
        show=["M", "b", "det_M"],
        matrices={"M": [[3, 7], [7, 21]], "b": [38, 98]},
    ),
    Chain(
        "lesson05.invert",
        None,
        ask=["det_M", "M_inv", "unknowns"],
        show=["M", "b"],
        matrices={"M": [[4, 10], [10, 30]], "b": [54, 150]},
    ),
    Numbers(
        "lesson05.three",
        {"det": 24},
        traps={"all_plus": {"det": 48}, "no_weights": {"det": 1}},
        given={"A": [[4, 2, 2], [2, 3, 1], [2, 1, 4]]},
    ),
    FindError("lesson05.slip", ["scale", "clear", "slope", "constant"], right="clear"),
    Choice("lesson05.zero", ["many", "none", "flat", "perfect"], right="many"),
]

EXERCISES = [
    Numbers(
        "lesson05.eliminate",
        {"unknowns": [3, -1, 2]},
        given={"A": [[4, 4, 8], [4, 6, 10], [8, 10, 22]], "b": [24, 26, 58]},
    ),
    Expression(
        "lesson05.collapse",
        "s^2/n",
        ["n", "s"],
        traps={"no_n": "s^2", "sign": "-s^2/n"},
    ),
    Expression(
        "lesson05.undo_two",
        "Q P b",
        ["P", "Q", "b"],
        traps={"order": "P Q b"},
        sample=lambda draw: {"P": draw(2, 2), "Q": draw(2, 2), "b": draw(2, 1)},
    ),
    Choice("lesson05.units", ["unique", "nearly", "zero", "negative"], right="unique"),
    Function(
        "lesson05.rule",
        lambda A, b: np.linalg.solve(A, b),
        cases=[
            ([[2, 1], [5, 4]], [7, 22]),
            ([[0, 2, 1], [3, 1, 4], [1, 5, 2]], [1, 11, 0]),
            ([[4]], [6]),
        ],
        traps={
            "rows": lambda A, b: np.linalg.solve(A.T, b),
            "undivided": lambda A, b: np.linalg.solve(A, b) * np.linalg.det(A),
        },
    ),
]
