from betahat.practice.tasks import Choice, Expression, FindError, Function, Numbers, Prediction

LESSON = [
    Numbers("lesson01.height", {"height": 23}, traps={"swapped": {"height": 17}}),
    Prediction("lesson01.tilt", ["both", "plain", "squares", "neither"], right="squares"),
    Numbers(
        "lesson01.last_step",
        {"SSE": 22},
        traps={"signs": {"SSE": 12}, "sizes": {"SSE": 8}, "sum_first": {"SSE": 4}},
    ),
    Numbers(
        "lesson01.half",
        {"residuals": [2, -1, 3, -2], "SSE": 18},
        traps={"reversed": {"residuals": [-2, 1, -3, 2]}, "sum_first": {"SSE": 4}},
        follows={"SSE": lambda residuals: residuals @ residuals},
    ),
    Numbers(
        "lesson01.whole",
        {"fitted": [12, 10, 6, 2], "residuals": [-1, 3, -4, 1], "SSE": 27},
        traps={
            "rising": {"fitted": [12, 14, 18, 22]},
            "reversed": {"residuals": [1, -3, 4, -1]},
            "sizes": {"SSE": 9},
        },
        follows={
            "residuals": lambda fitted: (11, 13, 2, 3) - fitted,
            "SSE": lambda residuals: residuals @ residuals,
        },
    ),
    FindError("lesson01.slip", ["fitted", "residuals", "squares", "verdict"], right="squares"),
    Choice("lesson01.seen", ["residual", "error", "mistake", "bad_line"], right="residual"),
]

EXERCISES = [
    Numbers("lesson01.contest", {"A": 25, "B": 11}, traps={"sizes": {"A": 5, "B": 5}}),
    Numbers(
        "lesson01.smudge",
        {"fitted": 8, "y": 5},
        traps={"reversed": {"y": 11}},
        follows={"y": lambda fitted: fitted - 3},
    ),
    Expression(
        "lesson01.flat",
        "3b^2 - 30b + 113",
        ["b"],
        traps={"sum_first": "(15 - 3b)^2", "no_squares": "15 - 3b"},
    ),
    Numbers(
        "lesson01.lowest",
        {"b": 5, "SSE": 38},
        traps={"median": {"b": 3, "SSE": 50}},
        follows={"SSE": lambda b: sum(((2, 3, 10) - b) ** 2)},
    ),
    Choice("lesson01.multiple", ["rent", "rows", "responses", "repeated"], right="rent"),
    Choice("lesson01.meaning", ["mean", "each", "cause", "ratio"], right="mean"),
    Function(
        "lesson01.sse",
        lambda x, y, b0, b1: sum((y - b0 - b1 * x) ** 2),
        cases=[
            ([1, 2, 4], [2, 3, 9], 1, 3),
            ([0, 1, 3, 4], [7, 4, 5, -2], 6, -1),
            ([2, 5], [1, 4], 0.5, 2),
        ],
        traps={
            "sum_first": lambda x, y, b0, b1: sum(y - b0 - b1 * x) ** 2,
            "brackets": lambda x, y, b0, b1: sum((y - b0 + b1 * x) ** 2),
            "no_sum": lambda x, y, b0, b1: (y - b0 - b1 * x) ** 2,
        },
    ),
]
