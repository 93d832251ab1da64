from fractions import Fraction

import numpy as np

from betahat.fitting import from_arrays
from betahat.practice.tasks import Choice, Expression, FindError, Function, Numbers, Prediction

FIVE_ROWS = np.vander(range(-2, 3), 2, increasing=True)

LESSON = [
    Prediction("lesson19.ladder", ["nothing", "better", "overshoot"], right="overshoot"),
    Choice("lesson19.scales", ["nothing", "SSE", "R2", "both"], right="nothing"),
    Numbers(
        "lesson19.last_step",
        {"se": 0.74**0.5},
        traps={"variance": {"se": 0.74}, "one_slice": {"se": 7.4**0.5}},
        given={
            "(XᵀX)⁻¹": [[Fraction(1, 4), 0], [0, Fraction(1, 10)]],
            "XᵀΩX": [[44, -32], [-32, 74]],
        },
        decimals=3,
    ),
    Numbers(
        "lesson19.from_residuals",
        {"filling": [[36, 48], [48, 116]], "se": 0.29**0.5},
        traps={"variance": {"se": 0.29}, "usual": {"se": 0.9**0.5}},
        given={
            "x": [[-3, -1, 1, 3]],
            "e": [[1, 1, -5, 3]],
            "(XᵀX)⁻¹": [[Fraction(1, 4), 0], [0, Fraction(1, 20)]],
        },
        decimals=3,
        follows={"se": lambda filling: filling[1, 1] ** 0.5 / 20},
    ),
    Numbers(
        "lesson19.from_data",
        {"e": [3, -2, -2, -2, 3], "filling": [[30, 0], [0, 80]], "se": 0.8**0.5},
        traps={"variance": {"se": 0.8}, "usual": {"se": 1}},
        given={"x": [[-2, -1, 0, 1, 2]], "y": [[7, 5, 8, 11, 19]]},
        decimals=3,
        follows={
            "filling": lambda e: FIVE_ROWS.T * e**2 @ FIVE_ROWS,
            "se": lambda filling: filling[1, 1] ** 0.5 / 10,
        },
    ),
    Choice("lesson19.cure", ["fan", "bend", "outlier", "groups"], right="fan"),
    FindError("lesson19.twice", ["signal", "reliability", "correct", "more"], right="correct"),
]

EXERCISES = [
    Numbers(
        "lesson19.back",
        {"z": [2, 8, 18], "y": 36},
        traps={"root": {"z": [2, 5, 10], "y": 100}},
    ),
    Numbers(
        "lesson19.overdispersed",
        {"dispersion": 9, "se": 0.12, "t": 1.5},
        traps={"no_root": {"se": 0.36, "t": 0.5}},
        values={"slope": 0.18, "se": 0.04},
        decimals=2,
        follows={"se": lambda dispersion: 0.04 * dispersion**0.5, "t": lambda se: 0.18 / se},
    ),
    Expression(
        "lesson19.average",
        "b v/(v + u/m)",
        ["b", "v", "u", "m"],
        traps={"single": "b v/(v + u)", "squared": "b v/(v + u/m^2)"},
    ),
    Choice("lesson19.clinics", ["mixed", "robust", "power", "nothing"], right="mixed"),
    Function(
        "lesson19.hc3",
        lambda X, y: from_arrays(X, y).robust("HC3").se,
        cases=[
            ([[1, 0], [1, 1], [1, 2], [1, 4], [1, 7]], [3, 7, 4, 10, 19]),
            (
                [[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 5, 2], [1, 7, 3]],
                [2, 0, 5, 7, 13, 9],
            ),
        ],
        traps={
            "raw": lambda X, y: from_arrays(X, y).robust("HC0").se,
            "half": lambda X, y: from_arrays(X, y).robust("HC2").se,
        },
    ),
]
