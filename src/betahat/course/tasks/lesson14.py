import numpy as np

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

shops = regress(
    "y ~ x1 + x2", {"x1": [1, 2, 3, 4, 5], "x2": [2, 6, 4, 10, 8], "y": [4, 9, 9, 15, 16]}
)
flats = regress(
    "y ~ x1 + x2", {"x1": [1, 2, 4, 5, 8], "x2": [1, 3, 2, 4, 5], "y": [3, 8, 7, 12, 17]}
)

LESSON = [
    Prediction("lesson14.halfway", ["half", "high", "extreme"], right="high"),
    Numbers(
        "lesson14.count_rank",
        {"rank": 3},
        traps={"all": {"rank": 4}},
        given={"X": [[1, 0, 3, 1], [1, 1, 5, 0], [1, 2, 7, 0], [1, 4, 11, 1], [1, 5, 13, 0]]},
    ),
    Numbers(
        "lesson14.from_r",
        {"vif": 1.5625},
        traps={"unsquared": {"vif": 2.5}, "root": {"vif": 1.25}},
        given={"r₁₂": 0.6},
        decimals=3,
    ),
    Chain(
        "lesson14.from_sums", flats, ask=["r12", "vif"], show=["S11", "S22", "S12"], show_data=False
    ),
    Chain("lesson14.from_data", shops, ask=["r12", "vif"]),
    FindError("lesson14.negative", ["columns", "rank", "df", "test"], right="df"),
    Choice("lesson14.meaning", ["imprecise", "biased", "useless", "response"], right="imprecise"),
]

EXERCISES = [
    Numbers("lesson14.twins", {"b1": 9, "b2": 6}, traps={"once": {"b2": 2}}),
    Numbers(
        "lesson14.seasons",
        {"p": 5, "rank": 4, "df": 36},
        traps={"columns": {"df": 35}},
        follows={"df": lambda rank: 40 - rank},
    ),
    Expression(
        "lesson14.total",
        "2/(S(1 + r))",
        ["S", "r"],
        traps={"independent": "2/(S(1 - r^2))", "difference": "2/(S(1 - r))"},
    ),
    Numbers(
        "lesson14.budget",
        {"vif": 25, "factor": 5, "n": 1000},
        traps={"root": {"n": 200}},
        follows={"factor": lambda vif: vif**0.5, "n": lambda vif: 40 * vif},
    ),
    Function(
        "lesson14.inflation",
        lambda Z: from_arrays(Z, np.arange(len(Z))).vif,
        cases=[
            ([[1, 2], [2, 1], [4, 5], [7, 6]],),
            ([[1, 0, 2], [2, 1, 2], [3, 3, 7], [5, 1, 6], [6, 4, 9], [8, 2, 11]],),
        ],
        traps={"uncentred": lambda Z: np.diag(np.linalg.inv(Z.T @ Z)) * np.diag(Z.T @ Z)},
    ),
]
