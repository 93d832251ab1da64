from betahat.data.shipped import load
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

smaller = regress("Species ~ Elevation + Adjacent", load("gala"))
islets = regress("y ~ x", {"x": [1, 2, 4, 5], "y": [8, 8, 18, 18]})
reefs = regress("y ~ x", {"x": [1, 3, 4, 5, 7], "y": [8, 9, 15, 13, 20]})

LESSON = [
    Prediction("lesson15.four", ["same", "little", "ruined"], right="ruined"),
    Numbers(
        "lesson15.shapes",
        {"Xt": [6, 30], "solver": [6, 30], "H": [30, 30], "Xte": [6, 1]},
        traps={"no_ones": {"Xt": [5, 30]}, "inner": {"H": [6, 6]}},
    ),
    Chain(
        "lesson15.last_step",
        smaller,
        ask=["F"],
        show=["SSE", "SSR", "df_model", "df_error"],
        show_data=False,
    ),
    Chain(
        "lesson15.half_way",
        islets,
        ask=["residuals", "SSE", "SSR", "MSE", "F"],
        show=["XtX_inv", "Xty", "beta"],
    ),
    Chain(
        "lesson15.whole_way",
        reefs,
        ask=["XtX", "Xty", "XtX_inv", "beta", "residuals", "SSE", "SSR", "MSE", "F"],
        decimals={"": 3, "XtX_inv": 6},
    ),
    FindError("lesson15.zero_test", ["subtract", "zeros", "agree", "use"], right="agree"),
    Choice("lesson15.agreement", ["arithmetic", "model", "cause", "digits"], right="arithmetic"),
]

EXERCISES = [
    Numbers(
        "lesson15.printout",
        {"n": 24, "SSE": 500, "SSR": 900},
        traps={"constant": {"n": 23}, "unsquared": {"SSE": 100}},
        follows={"SSR": lambda SSE: 3 * 12 * SSE / 20},
    ),
    Numbers("lesson15.damage", {"full": 40, "rounded": 200}),
    Expression(
        "lesson15.from_R2",
        "(Q/k)/((1 - Q)/(n - k - 1))",
        ["Q", "n", "k"],
        traps={"no_df": "Q/(1 - Q)", "constant": "(Q/k)/((1 - Q)/(n - k))"},
    ),
    Numbers(
        "lesson15.triangle",
        {"beta": [5, -2, 3]},
        traps={"diagonal": {"beta": [10, -1, 3]}},
        given={"R": [[2, 4, 6], [0, 3, 1], [0, 0, 4]], "Qᵀy": [20, -3, 12]},
    ),
    Function(
        "lesson15.overall_F",
        lambda X, y: from_arrays(X, y).F,
        cases=[
            ([[1, 1], [1, 2], [1, 4], [1, 7]], [2, 3, 9, 10]),
            (
                [[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 4], [1, 6, 2], [1, 7, 5]],
                [1, 0, 5, 7, 6, 13],
            ),
        ],
        traps={"no_df": lambda X, y: from_arrays(X, y).SSR / from_arrays(X, y).SSE},
    ),
]
