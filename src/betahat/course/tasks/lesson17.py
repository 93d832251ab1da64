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

seedlings = regress("y ~ x", {"x": [0, 2, 3, 4, 6], "y": [5, 3, 11, 10, 16]})
deliveries = regress("y ~ x", {"x": [0, 1, 2, 3, 9], "y": [2, 10, 6, 15, 22]})
stall = regress("y ~ x", {"x": [0, 1, 3, 4], "y": [7, 2, 16, 15]})

LESSON = [
    Prediction("lesson17.slide", ["grows", "same", "shrinks"], right="shrinks"),
    Numbers(
        "lesson17.left_out",
        {"d": 5, "s": 2, "t": 3 / (2 * 0.6**0.5)},
        traps={
            "times": {"d": 1.8},
            "old_df": {"s": 3.6**0.5},
            "mixed": {"t": 2.5},
        },
        values={"h": 0.4},
        decimals=3,
        follows={"s": lambda d: ((51 - 3 * d) / 9) ** 0.5, "t": lambda s: 3 / (s * 0.6**0.5)},
    ),
    Chain("lesson17.last_step", seedlings, ask=["cooks_distance"], show=["leverage", "rstandard"]),
    Chain(
        "lesson17.from_residuals",
        deliveries,
        ask=["leverage", "rstandard", "cooks_distance"],
        show=["residuals", "s"],
    ),
    Chain(
        "lesson17.from_data",
        stall,
        ask=["beta", "residuals", "s", "leverage", "rstandard", "cooks_distance"],
    ),
    FindError("lesson17.report", ["df", "flag", "delete", "better"], right="delete"),
    Choice("lesson17.far_out", ["check", "harmless", "outlier", "influential"], right="check"),
]

EXERCISES = [
    Numbers(
        "lesson17.smudge",
        {"h": 0.9, "fitted": 18, "residual": 2},
        traps={"swapped": {"fitted": 2, "residual": 18}},
        given={"h₁ … h₆": [[0.3, 0.25, 0.45, 0.2, 0.5, 0.4]]},
        decimals=2,
        follows={"fitted": lambda h: 20 * h, "residual": lambda fitted: 20 - fitted},
    ),
    Expression(
        "lesson17.pull",
        "h e/(1 - h)",
        ["e", "h"],
        traps={"deleted": "e/(1 - h)", "raw": "h e", "sign": "-h e/(1 - h)"},
    ),
    Numbers(
        "lesson17.search",
        {"flags": 2, "corrected": 0.16},
        traps={"none": {"flags": 0}},
        values={"p": 0.004},
        decimals=2,
    ),
    Choice("lesson17.twins", ["masked", "doubled", "one", "residuals"], right="masked"),
    Function(
        "lesson17.studentised",
        lambda X, y: from_arrays(X, y).rstudent,
        cases=[
            ([[1, 0], [1, 1], [1, 2], [1, 3], [1, 9]], [3, 7, 4, 10, 16]),
            (
                [[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 5, 2], [1, 7, 3]],
                [1, 0, 5, 7, 12, 9],
            ),
        ],
        traps={"common_s": lambda X, y: from_arrays(X, y).rstandard},
    ),
]
