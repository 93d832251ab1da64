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

revision = regress("y ~ x", {"x": [1, 2, 4, 5], "y": [6, 12, 14, 20]})
seedling = regress("y ~ x", {"x": [0, 1, 2, 3], "y": [5, 5, 9, 17]})
bicycles = regress("y ~ x", {"x": [1, 3, 5, 7], "y": [27, 15, 15, 7]})


def r_squared(X: Floats, y: Floats) -> float:
    return from_arrays(X, y).R2


LESSON = [
    Prediction("lesson08.add_up", ["always", "constant", "perfect", "larger"], right="constant"),
    Chain("lesson08.share", revision, ask=["R2"], show=["SSTO", "SSE"]),
    Chain("lesson08.parts", seedling, ask=["SSE", "SSR", "R2"], show=["fitted", "SSTO"]),
    Chain("lesson08.from_data", bicycles, ask=["beta", "fitted", "SSTO", "SSE", "SSR", "R2"]),
    FindError("lesson08.slip", ["regression", "share", "root", "words"], right="root"),
    Choice("lesson08.meaning", ["squares", "points", "useless", "cause"], right="squares"),
    Choice("lesson08.narrow", ["smaller", "same", "larger"], right="smaller"),
]

EXERCISES = [
    Numbers(
        "lesson08.report",
        {"SSTO": 250, "SSR": 160, "r": -0.8},
        traps={"sign": {"r": 0.8}, "wrong_share": {"SSTO": 140.625}},
        values={"R2": 0.64},
        decimals=3,
        follows={"SSR": lambda SSTO: SSTO - 90},
    ),
    Expression(
        "lesson08.shortcut",
        "Syy - Sxy^2/Sxx",
        ["Sxx", "Sxy", "Syy"],
        traps={"regression": "Sxy^2/Sxx", "slope": "Syy - Sxy/Sxx"},
    ),
    Numbers(
        "lesson08.by_eye",
        {"SSTO": 10, "SSR": 46, "SSE": 14, "cross": -50},
        traps={"identity": {"SSR": -4}, "half": {"cross": -25}},
        follows={"cross": lambda SSTO, SSR, SSE: SSTO - SSR - SSE},
    ),
    Choice("lesson08.units", ["squares", "hundred", "both", "neither"], right="squares"),
    Function(
        "lesson08.r_squared",
        r_squared,
        cases=[
            ([[1, 1], [1, 2], [1, 4], [1, 7]], [2, 6, 5, 12]),
            ([[1, 0], [1, 1], [1, 2]], [9, 4, 5]),
            ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 6, 1]], [1, 0, 5, 7, 4]),
        ],
        traps={
            "unexplained": lambda X, y: 1 - r_squared(X, y),
            "uncentred": lambda X, y: 1 - from_arrays(X, y).SSE / (y @ y),
            "root": lambda X, y: np.sqrt(r_squared(X, y)),
        },
    ),
]
