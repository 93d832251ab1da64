from typing import Any

from betahat.fit import Fit
from betahat.fitting import polynomial
from betahat.practice.tasks import (
    Chain,
    Choice,
    Expression,
    FindError,
    Function,
    Numbers,
    Prediction,
)


def curve(x: Any, y: Any, degree: int = 2) -> Fit:
    return polynomial("y ~ x", {"x": x, "y": y}, degree)


LESSON = [
    Chain("lesson16.right_side", curve([0, 1, 2, 3], [2, 7, 8, 4]), ask=["Xty"], show=["X", "XtX"]),
    Chain(
        "lesson16.both_sides", curve([-1, 0, 2, 3], [6, 2, 3, 9]), ask=["XtX", "Xty"], show=["X"]
    ),
    Chain(
        "lesson16.from_data", curve([-2, -1, 0, 1, 2], [1, 5, 15, 9, 9]), ask=["X", "XtX", "Xty"]
    ),
    Numbers(
        "lesson16.downhill",
        {"slope": -4, "top": 3},
        traps={"coefficient": {"slope": 12}, "no_two": {"top": 6}},
    ),
    Prediction("lesson16.slices", ["nothing", "shifts", "tilts", "bends"], right="tilts"),
    FindError("lesson16.least_s", ["nested", "least", "predicts", "use"], right="predicts"),
    Choice("lesson16.linear", ["exponent", "cubic", "logarithm", "product"], right="exponent"),
]

EXERCISES = [
    Expression(
        "lesson16.peak",
        "a - b^2/(4c)",
        ["a", "b", "c"],
        traps={"place": "-b/(2c)", "no_square": "a - b^2/(2c)"},
    ),
    Numbers(
        "lesson16.tilt",
        {"low": 10, "high": -4, "flat": 6},
        traps={"alone": {"low": 12, "high": 12}},
    ),
    Numbers(
        "lesson16.count",
        {"pure": 11, "full": 21, "rows": 22},
        traps={"twice": {"full": 31}},
        follows={"full": lambda pure: pure + 10, "rows": lambda full: full + 1},
    ),
    Numbers("lesson16.hidden", {"first": 4, "second": 10}, traps={"weight": {"first": 12}}),
    Function(
        "lesson16.loo",
        lambda x, y, degree: curve(x, y, degree).loo_error,
        cases=[
            ([0, 1, 2, 4, 5], [1, 4, 4, 9, 8], 1),
            ([-2, -1, 0, 1, 3, 4], [7, 2, 1, 3, 8, 19], 2),
            ([-3, -2, -1, 0, 1, 2, 3], [-9, 0, 2, 1, -1, 1, 8], 3),
        ],
        traps={"press": lambda x, y, degree: curve(x, y, degree).PRESS},
    ),
]
