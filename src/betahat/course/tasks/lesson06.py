from fractions import Fraction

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

DECIMALS = {"": 3, "XtX_inv": 6}
plumber = regress("y ~ x", {"x": [1, 2, 4, 5], "y": [8, 9, 15, 20]})
seedlings = regress("y ~ x", {"x": [0, 2, 3, 4, 6], "y": [8, 11, 11, 15, 20]})
bicycles = regress("y ~ x", {"x": [2, 3, 4, 5, 6], "y": [24, 18, 17, 16, 10]})

LESSON = [
    Prediction("lesson06.slices", ["steeper", "flatter", "shifts", "same"], right="shifts"),
    Chain("lesson06.multiply", plumber, ask=["beta"], show=["XtX_inv", "Xty"]),
    Chain(
        "lesson06.from_sums",
        seedlings,
        ask=["det", "XtX_inv", "beta"],
        show=["XtX", "Xty"],
        decimals=DECIMALS,
    ),
    Chain(
        "lesson06.from_data",
        bicycles,
        ask=["XtX", "Xty", "det", "XtX_inv", "beta"],
        decimals=DECIMALS,
    ),
    FindError("lesson06.slip", ["means", "Sxx", "slope", "intercept"], right="intercept"),
    Numbers(
        "lesson06.two_slopes",
        {"first": 3, "second": -2},
        traps={"alone": {"first": Fraction(11, 5), "second": Fraction(-1, 2)}},
        given={"S₁₁": 10, "S₂₂": 8, "S₁₂": 4, "S_1y": 22, "S_2y": -4},
    ),
    Choice("lesson06.meaning", ["same_area", "any", "cause", "larger"], right="same_area"),
]

EXERCISES = [
    Numbers(
        "lesson06.units",
        {"constant": 100, "slope": 30},
        traps={"divided": {"slope": Fraction(3, 10)}, "unshifted": {"constant": 40}},
    ),
    Numbers(
        "lesson06.groups",
        {"constant": 5, "slope": 7},
        traps={"mean": {"slope": 12}},
        follows={"slope": lambda constant: 12 - constant},
    ),
    Expression(
        "lesson06.shifted",
        "a + c",
        ["a", "c"],
        traps={"unchanged": "a", "only": "c"},
        sample=lambda draw: {"a": draw(2, 1), "c": draw(2, 1)},
    ),
    Choice("lesson06.unchanged", ["unrelated", "units", "many", "never"], right="unrelated"),
    Function(
        "lesson06.coefficients",
        lambda Z, y: np.linalg.lstsq(np.column_stack([np.ones(len(y)), Z]), y, rcond=None)[0],
        cases=[
            ([[1], [2], [4]], [2, 3, 9]),
            ([[0, 2], [1, 0], [3, 1], [4, 4], [2, 2]], [1, 0, 5, 7, 6]),
        ],
        traps={"no_ones": lambda Z, y: np.linalg.solve(Z.T @ Z, Z.T @ y)},
    ),
]
