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
    Numbers(
        "lesson02.combine",
        {"result": [[10, 5], [-2, 9]]},
        traps={"both": {"result": [[18, 9], [-6, 15]]}, "plain": {"result": [[6, 3], [-2, 5]]}},
        given={"A": [[2, 1], [0, 2]], "B": [[4, 2], [-2, 3]]},
    ),
    Prediction("lesson02.swap", ["same", "mirrored", "larger", "impossible"], right="larger"),
    Numbers(
        "lesson02.one_entry",
        {"entry": 26},
        traps={"entrywise": {"entry": 20}, "rows": {"entry": 23}},
        given={"A": [[1, 2], [3, 4]], "B": [[6, 2], [1, 5]]},
    ),
    Numbers(
        "lesson02.one_row",
        {"first": 13, "second": 10},
        traps={"sign": {"first": 19, "second": 14}},
        given={"A": [[1, 0, 2], [4, -1, 2]], "B": [[3, 1], [3, 2], [2, 4]]},
    ),
    Chain(
        "lesson02.whole",
        None,
        ask=["AB"],
        show=["A", "B"],
        matrices={"A": [[1, 3], [2, 0], [4, 5]], "B": [[2, 6], [3, 1]]},
    ),
    FindError(
        "lesson02.slip",
        ["shape", "first", "second", "third"],
        right="second",
        given={"A": [[2, 3], [1, 4]], "B": [[5, 2], [1, 6]]},
    ),
    Choice("lesson02.fits", ["Xty", "Xy", "yX", "XX"], right="Xty"),
    Choice("lesson02.ones", ["customers", "items", "unchanged", "total"], right="customers"),
]

EXERCISES = [
    Numbers(
        "lesson02.order",
        {"AS": [[7, 2], [3, 5]], "SA": [[5, 3], [2, 7]]},
        traps={
            "entrywise": {"AS": [[0, 7], [5, 0]], "SA": [[0, 7], [5, 0]]},
            "swapped": {"AS": [[5, 3], [2, 7]], "SA": [[7, 2], [3, 5]]},
        },
        given={"A": [[2, 7], [5, 3]], "S": [[0, 1], [1, 0]]},
    ),
    Numbers(
        "lesson02.outer",
        {"inner": 14, "outer": [[4, -2, 6], [-2, 1, -3], [6, -3, 9]]},
        traps={"sum_first": {"inner": 16}},
        given={"v": [2, -1, 3]},
    ),
    Expression(
        "lesson02.letters",
        "2a^2 + 2a*b + 3b^2",
        ["a", "b"],
        traps={"diagonal": "2a^2 + 3b^2", "once": "2a^2 + a*b + 3b^2"},
        given={"M": [[2, 1], [1, 3]]},
    ),
    Numbers("lesson02.chain", {"rows": 4, "columns": 1}, traps={"inner": {"rows": 50}}),
    Function(
        "lesson02.entry",
        lambda A, B, i, j: A[i, :] @ B[:, j],
        cases=[
            ([[1, 2], [3, 4]], [[5, 6], [7, 9]], 0, 1),
            ([[2, 0, 1], [1, 3, 5]], [[1, 4], [2, 0], [3, 7]], 1, 0),
            ([[1, 2], [0, 3], [4, -1]], [[2], [5]], 2, 0),
        ],
        traps={"no_sum": lambda A, B, i, j: A[i, :] * B[:, j]},
    ),
]
