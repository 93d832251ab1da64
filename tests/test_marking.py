from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import betahat as bh
from betahat.display import feedback
from betahat.display import tasks as shown
from betahat.display.explanation import Explanation
from betahat.display.forms import form
from betahat.practice.problems import KINDS, draw
from betahat.practice.reading import read_number
from betahat.practice.tasks import Expression, Function, Numbers

SIX = bh.from_arrays([1, 2, 3, 4, 5, 7], [2, 3, 5, 4, 8, 9])


def statuses(fit, answers, *args, **options):
    return {
        name: verdict.status for name, verdict in bh.check(fit, answers, *args, **options).items()
    }


def student(x, y, decimals=3, shortcut=False, slip=None):
    """A hand calculation in SymPy that writes each step down rounded, and goes on from that."""
    sheet, n = {}, len(x)

    def write(name, value, places=decimals):
        if slip == name:
            value = value + (
                sp.Matrix(*value.shape, lambda i, j: int(i == j == 0)) if value.is_Matrix else 1
            )
        short = lambda v: sp.Rational(round(Fraction(v.p, v.q), places))  # noqa: E731
        value = value.applyfunc(short) if value.is_Matrix else short(value)
        sheet[name] = (
            [[str(float(v)) for v in row] for row in value.tolist()]
            if value.is_Matrix
            else str(float(value))
        )
        return value

    X, y = sp.Matrix([[1, v] for v in x]), sp.Matrix(y)
    A, b = write("XtX", X.T * X), write("Xty", X.T * y)
    C = write("XtX_inv", A.adjugate() / write("det", A.det()))
    beta = write("beta", C * b)
    e = write("residuals", y - write("fitted", X * beta))
    SSTO = write("SSTO", y.dot(y) - sum(y) ** 2 / n)
    SSE = write("SSE", y.dot(y) - beta.dot(b) if shortcut else e.dot(e))
    SSR = write("SSR", SSTO - SSE)
    MSE = write("MSE", SSE / write("df_error", sp.Integer(n - 2)))
    write("F", write("MSR", SSR) / MSE)
    write("R2", 1 - SSE / SSTO if shortcut else SSR / SSTO)
    return sheet


@pytest.mark.parametrize("shortcut", [False, True])
def test_a_rounded_inverse_carried_on_is_correct(shortcut):
    sheet = student(SIX.X[:, 1].astype(int), SIX.y.astype(int), shortcut=shortcut)
    assert sheet["beta"] == [["0.739"], ["1.239"]]
    assert set(statuses(SIX, sheet, 3).values()) == {"correct"}


def test_105_for_104_costs_once():
    C = sp.Matrix([[6, 22], [22, 105]]).inv()
    beta = C * sp.Matrix([31, 142])
    sheet = {"XtX": [[6, 22], [22, 105]], "Xty": [31, 142], "det": 146, "XtX_inv": C, "beta": beta}
    verdicts = bh.check(SIX, sheet)
    assert {name: v.credit for name, v in verdicts.items()} == {
        "XtX": 0.75,
        "Xty": 1,
        "det": 1,
        "XtX_inv": 1,
        "beta": 1,
    }
    assert (verdicts["XtX"].entries, verdicts["beta"].status) == (((2, 2),), "follows")
    assert bh.check(SIX, sheet, follow_credit=0.5)["beta"].credit == 0.5


@pytest.mark.parametrize("value", ["0", "1", "2"])
def test_a_sheet_of_one_value_earns_nothing(value):
    chain = bh.problem("by_hand")
    sheet = {name: np.full(shape, value).tolist() for name, shape in chain.shapes().items()}
    assert sum(verdict.credit for verdict in chain.mark(sheet).values()) == 0


@given(st.integers(0, 10**6), st.booleans())
def test_students_who_round_as_told_get_full_marks(seed, shortcut):
    rng = np.random.default_rng(seed)
    x, y = rng.choice(12, 6, replace=False).tolist(), rng.integers(1, 30, 6).tolist()
    assert set(statuses(bh.from_arrays(x, y), student(x, y, shortcut=shortcut), 3).values()) == {
        "correct"
    }


@given(
    st.integers(0, 10**6),
    st.sampled_from(
        ["XtX", "Xty", "det", "beta", "fitted", "residuals", "SSTO", "SSE", "df_error", "MSE"]
    ),
)
def test_one_slip_loses_credit_on_one_step(seed, slip):
    data = draw("by_hand", seed)["data"]
    verdicts = bh.check(bh.regress("y ~ x", data), student(data["x"], data["y"], 6, slip=slip), 6)
    lost = [name for name, verdict in verdicts.items() if verdict.credit < 1]
    assert lost == [slip] or (slip, lost) == ("SSTO", ["SSE"])


def planted(x, y):
    """Each mistake made in plain NumPy: its name, the step that shows it, and the wrong value."""
    x, y, n = np.array(x, float), np.array(y, float), len(x)
    X = np.column_stack([np.ones(n), x])
    A, b = X.T @ X, X.T @ y
    C = np.linalg.inv(A)
    beta = C @ b
    e = y - X @ beta
    SSE, SSTO = e @ e, ((y - y.mean()) ** 2).sum()
    SSR, MSE = SSTO - SSE, SSE / (n - 2)
    se, h = np.sqrt(MSE * np.diag(C)), np.array([1, 4]) @ C @ [1, 4]
    return [
        ("no_ones", "beta", [x @ y / (x @ x)]),
        ("XXt", "XtX", X @ X.T),
        ("sum_squared", "XtX", [[n, x.sum()], [x.sum(), x.sum() ** 2]]),
        ("reciprocals", "beta", (1 / A) @ b),
        ("no_determinant", "beta", beta * np.linalg.det(A)),
        ("adjugate_signs", "beta", np.abs(C) @ b),
        ("adjugate_swap", "beta", (A * [[1, -1], [-1, 1]]) @ b / np.linalg.det(A)),
        ("x_y_exchanged", "beta", np.polyfit(y, x, 1)[::-1]),
        ("reversed_coefficients", "beta", np.polyfit(x, y, 1)),
        ("residual_sign", "residuals", -e.round(9)),
        ("SSR_SSE_exchanged", "SSE", SSR),
        ("total_not_centred", "SSTO", y @ y),
        ("df_error_n", "MSE", SSE / n),
        ("df_error_n_minus_1", "MSE", SSE / (n - 1)),
        ("df_error_one_too_few", "MSE", SSE / (n - 3)),
        ("constant_in_df_model", "F", SSR / 2 / MSE),
        ("variance_for_sd", "se", se**2),
        ("se_without_s", "se", np.sqrt(np.diag(C))),
        ("wrong_diagonal", "se", se[::-1]),
        ("r_for_R2", "R2", np.corrcoef(x, y)[0, 1]),
        ("adjusted_for_R2", "R2", 1 - MSE / (SSTO / (n - 1))),
        ("F_without_df", "F", SSR / SSE),
        ("F_upside_down", "F", MSE / SSR),
        ("reduced_MSE", "partial_F", SSR / (SSTO / (n - 1))),
        ("z_for_t", "conf_int", np.column_stack([beta - 1.959964 * se, beta + 1.959964 * se])),
        ("one_sided", "t_critical", 2.353),
        ("mean_for_new", "se_new", np.sqrt(MSE * h)),
    ]


def named(data, step, value):
    fit = bh.regress("y ~ x", data)
    return bh.check(fit, {step: value}, new={"x": 4}, reduced=bh.regress("y ~ 1", data))[step]


def test_each_mistake_is_named_on_the_running_example():
    data = bh.load("five_points")
    for mistake, step, value in planted(data.x, data.y):
        verdict = named(data, step, value)
        assert (verdict.status, verdict.mistake) == ("wrong", mistake)


@given(st.integers(0, 10**6))
def test_planted_mistakes_are_named_on_any_data(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 9, 5).round(2)
    data = {"x": x, "y": (3 + 2 * x + rng.normal(0, 4, 5)).round(2)}
    fit, wrong = bh.regress("y ~ x", data), planted(**data)
    right = {"conf_int": fit.conf_int(), "partial_F": fit.F, "t_critical": fit.t_critical()}
    right["se_new"] = fit.predict({"x": 4}, "new")["se"].item()

    def alike(a, b):
        return np.shape(a) == np.shape(b) and np.allclose(a, b, 0.02)

    for mistake, step, value in wrong:
        verdict = named(data, step, value)
        if not alike(value, right[step] if step in right else getattr(fit, step)):
            # Two mistakes can give the same number by chance; then either name is fair.
            assert verdict.status == "wrong" and verdict.mistake
            assert verdict.mistake == mistake or np.size(value) == 1


def test_a_coarse_inverse_is_named(gala):
    beta = gala.XtX_inv.round(4) @ gala.Xty
    assert (
        round(beta[0], 1) == -190.6
        and bh.check(gala, {"beta": beta})["beta"].mistake == "coarse_inverse"
    )


def test_long_wide_and_degenerate_fits():
    rng = np.random.default_rng(0)
    for n, k, decimals in [(50_000, 2, 2), (200, 40, 15)]:
        fit = bh.from_arrays(
            rng.normal(size=(n, k)).round(decimals), rng.normal(size=n).round(decimals)
        )
        sheet = {"beta": fit.beta * 2, "SSE": fit.SSE * 2, "MSE": fit.MSE * 2, "R2": 7}
        assert list(statuses(fit, sheet).values()) == ["wrong", "wrong", "follows", "wrong"]
    assert statuses(bh.regress("y ~ .", bh.load("collinear")), {"det": 0, "beta": [1]}) == {
        "det": "correct",
        "beta": "wrong",
    }
    assert statuses(bh.from_arrays([1, 2, 3], [2, 4, 6]), {"F": "∞", "SSE": "0"}) == {
        "F": "correct",
        "SSE": "correct",
    }


def test_tolerance_and_refused_follow_through(five):
    for typed, decimals, status in [
        ("8.57", None, "correct"),
        ("8.6", None, "wrong"),
        ("8.6", 1, "correct"),
        ("8.55", 1, "wrong"),
        ("8,571", None, "correct"),
    ]:
        assert statuses(five, {"F": typed}, decimals) == {"F": status}
    assert statuses(five, {"det": "50.01", "df_error": "3.001"}) == {
        "det": "wrong",
        "df_error": "wrong",
    }
    assert statuses(five, {"XtX_inv": np.eye(2), "beta": [25, 95]})["beta"] == "wrong"
    assert statuses(five, {"XtX_inv": [[2, 3], [3, 7]], "beta": [335, 740]})["beta"] == "wrong"
    assert statuses(five, {"SSE": 0, "MSE": 0})["MSE"] == "wrong"
    impossible = bh.check(five, {"SSTO": 54, "SSE": 60, "SSR": -6})
    assert sum(v.credit for v in impossible.values()) == 2 and "negative" in str(
        impossible["SSR"].remarks
    )


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *(
            (text, [0.5])
            for text in (
                "0.5",
                "0,5",
                ".5",
                " 1 / 2 ",
                "０．５",
                "5e-1",
                "50%",
                "0, 5",
                "5×10⁻¹",
                "√(1/4)",
                "2^-1",
            )
        ),
        ("−1", [-1]),
        ("F ≈ 13,33", [13.33]),
        ("457,24 €", [457.24]),
        ("1 234,5", [1234.5]),
        ("1,234", [1234, 1.234]),
        ("-2^2", [-4]),
        ("2sqrt(14/3)", [2 * (14 / 3) ** 0.5]),
        *(
            (text, [])
            for text in (
                "9^9^9",
                "1e999999999",
                "1 1/2",
                "1,2,3",
                "1/0",
                "sqrt(-1)x",
                "(" * 99 + "1" + ")" * 99,
                "__import__('os')",
                "√" * 300 + "2",
                "1" * 500,
            )
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_reading(typed, values):
    assert [float(value) for value in read_number(typed)] == pytest.approx(values)


junk = st.recursive(
    st.none() | st.floats() | st.integers() | st.text("0123456789.,/^()e-+ sqrt√%'x", max_size=12),
    lambda inner: st.lists(inner, max_size=3),
)


@given(
    st.dictionaries(
        st.sampled_from(["XtX", "XtX_inv", "beta", "SSE", "df_error", "s", "F", "se", "conf_int"]),
        junk,
    )
)
def test_no_answer_makes_the_marker_raise(sheet):
    assert all(0 <= verdict.credit <= 1 for verdict in bh.check(SIX, sheet, 3).values())


def test_formulas_are_compared_by_value():
    def status(task, typed):
        return task.mark({"answer": typed})["answer"].status

    beta = Expression(
        "t", "(X'X)^-1 X'y", ["X", "y"], sample=lambda draw: {"X": draw(4, 2), "y": draw(4, 1)}
    )
    assert {
        status(beta, text)
        for text in ("(XᵀX)⁻¹Xᵀy", "inv(X.T @ X) @ X.T @ y", "b = (X^T*X)^(-1)*X^T*y")
    } == {"correct"}
    assert [status(beta, text) for text in ("X'y", "(XX)^-1", "Z", "")] == [
        "wrong",
        "wrong",
        "unreadable",
        "missing",
    ]
    df = Expression("t", "n-k-1", ["n", "k"])
    assert [status(df, text) for text in ("n − (k+1)", "n-k")] == ["correct", "wrong"]


def test_a_function_gets_a_useful_message():
    task = Function("t", lambda X: X.T @ X, [([[1, 2], [3, 4], [5, 6]],)])
    for function, message in [
        (lambda X: X @ X.T, "shape (3, 3)"),
        (lambda X: X @ X, "ValueError"),
        (lambda X: ..., "return anything"),
        (lambda X: -X.T @ X, "should return [[35, 44]"),
    ]:
        assert message in str(task.mark({"answer": function})["answer"].remarks[0])


@pytest.mark.parametrize("kind", KINDS)
def test_problems_are_varied_solvable_and_explained(kind):
    problems = [bh.problem(kind, seed) for seed in range(8)]
    assert len({str(problem.solution()) for problem in problems}) >= 3
    for problem in problems:
        assert {verdict.status for verdict in problem.mark(problem.solution()).values()} == {
            "correct"
        }
    assert Explanation(
        [*shown.question(problem), *feedback.hint(problem), *feedback.solution(problem)]
    ).html()
    assert "<input" in form(problem)


def test_a_seed_fixes_its_problem_and_no_wrong_method_solves_it():
    assert draw("by_hand", 1)["data"] == {"x": [4, 5, 8, 11, 12], "y": [9, 7, 8, 17, 14]}
    for seed in range(15):
        data = draw("by_hand", seed)["data"]
        for mistake, step, value in planted(**data):
            if step in KINDS["by_hand"].ask.split():
                assert named(data, step, value).status == "wrong", mistake


@pytest.mark.parametrize(
    "sheet",
    [
        {"Sxy": 22, "slope": 2.2, "SSR": 48.4},
        {"slope": 2.2, "intercept": -1.6, "beta": [-1.6, 2.2]},
        {"sum_xx": 56, "XtX": [[5, 15], [15, 56]]},
        {"Syy": 56, "SSTO": 56},
        {"r": 0.9, "R2": 0.81},
        {"t": [-0.441, 3.5], "F": 12.25},
        {"Xty": [25, "87.5"], "beta": ["5/4", "5/4"]},
        {"beta": [2, 2], "fitted": [4, 6, 8, 10, 12]},
        {
            "XtX": [[55]],
            "Xty": [95],
            "XtX_inv": [["1/55"]],
            "beta": ["19/11"],
            "fitted": [19 / 11 * x for x in range(1, 6)],
        },
    ],
)
def test_a_slip_costs_once_by_any_method(five, sheet):
    assert list(statuses(five, sheet).values()) == ["wrong"] + ["follows"] * (len(sheet) - 1)


def test_scalar_formulas_and_printed_tables_are_textbook_forms(five):
    sheet = {"slope": 1.21, "intercept": 0.73, "fitted": [1.94, 3.15, 4.36, 5.57, 6.78, 9.20]}
    assert (
        set(statuses(SIX, sheet, 2).values())
        == set(statuses(SIX, {"beta": [0.73, 1.21]}).values())
        == {"correct"}
    )
    sheet = {"se": [2.266, 0.683], "conf_int": [[-8.210, 6.210], [-0.173, 4.173]]}
    assert set(statuses(five, sheet).values()) == {"correct"}


RENTS = bh.from_arrays(
    [40.7, 87.7, 32.0, 84.9, 88.1, 53.2], [590.23, 1196.54, 671.04, 1157.27, 1178.14, 944.3]
)


def test_a_later_step_cannot_rest_on_an_SSE_other_than_the_one_written():
    # Syy − β̂₁Sxy with this β̂ is 29,261, which would give the slope an se of 1.50.
    sheet = {"beta": ["303,8", "10,1"], "SSE": "28405,8", "MSE": "7101,4", "se": ["101,1", "1,5"]}
    verdict = bh.check(RENTS, sheet, 2)["se"]
    assert (verdict.status, verdict.entries) == ("wrong", ((2,),))


def test_digits_kept_in_the_calculator_count_after_a_slip():
    sheet = {"SSE": "1.1", "MSE": "0.28", "F": f"{float(SIX.MSR) / (1.1 / 4):.2f}"}
    assert list(statuses(SIX, sheet, 2).values()) == ["wrong", "follows", "follows"]


def test_rounding_too_far_is_said_and_not_taken_for_another_mistake(five):
    assert round(RENTS.R2_adj, 2) == 0.9
    verdict = bh.check(RENTS, {"R2": "0,9"}, 2)["R2"]
    assert (verdict.status, verdict.mistake) == ("wrong", None)
    assert "rounded too far" in str(verdict.remarks)
    assert bh.check(RENTS, {"R2": "0,902"}, 2)["R2"].mistake == "adjusted_for_R2"
    assert not bh.check(five, {"F": "8.4"})["F"].remarks


def test_a_slip_among_plain_numbers_costs_once():
    task = Numbers(
        "t", {"e": [2, -1], "SSE": 5, "s": 5**0.5}, decimals=2,
        follows={"SSE": lambda e: e @ e, "s": lambda SSE: SSE**0.5},
    )  # fmt: skip
    for sheet, expected in [
        ({"e": [2, -3], "SSE": 13, "s": "3,61"}, ["wrong", "follows", "follows"]),
        ({"e": [2, -3], "SSE": 5, "s": 3}, ["wrong", "correct", "wrong"]),
        ({"e": [0, 0], "SSE": 0, "s": 0}, ["wrong", "wrong", "wrong"]),
        ({"e": [2, -1], "SSE": -4, "s": 2}, ["correct", "wrong", "wrong"]),
        ({"SSE": 9, "s": 3}, ["missing", "wrong", "follows"]),
    ]:
        assert [verdict.status for verdict in task.mark(sheet).values()] == expected


def test_keeping_the_hypothesis_can_follow():
    strong = bh.from_arrays([3, 5, 6, 7, 9], [24, 29, 35, 40, 47])
    assert list(statuses(strong, {"F": "2", "F_decision": "keep"}).values()) == ["wrong", "follows"]


def test_a_known_mistake_is_not_excused_by_another_order():
    fit = bh.from_arrays([3, 5, 6, 7, 9], [24, 29, 35, 40, 47])
    verdicts = bh.check(fit, {"SSTO": "6451", "SSE": "7", "SSR": "6444"}, 3)
    assert [v.status for v in verdicts.values()] == ["wrong", "wrong", "follows"]
    assert verdicts["SSTO"].mistake == "total_not_centred"


def test_a_wrong_df_that_is_not_asked_for_costs_once(five):
    # With 4 df, MSE is 3.5 and t is 2.776; h₀ is 0.3.
    sheet = {"SSE": "14", "MSE": "3.5", "new_interval": ["1.079", "12.921"]}
    verdicts = bh.check(five, sheet, decimals=3, new={"x": 4})
    assert [v.status for v in verdicts.values()] == ["correct", "wrong", "follows"]


def test_a_lines_df_is_named_in_a_larger_model(gala):
    verdicts = bh.check(gala, {"MSE": gala.SSE / 28, "t_critical": "2.048"})
    assert verdicts["MSE"].mistake == "df_error_of_a_line"
    assert verdicts["t_critical"].status == "follows"


def test_p_follows_from_a_wrong_k(five):
    assert [v.status for v in bh.check(five, {"k": 2, "p": 3}).values()] == ["wrong", "follows"]


def test_columns_in_another_order_are_named_and_carried_on():
    fit = bh.regress("y ~ a + b", {"a": [1, 2, 3, 4], "b": [2, 0, 1, 1], "y": [5, 3, 8, 9]})
    for order in ([1, 2, 0], [0, 2, 1]):
        X = fit.X[:, order]
        verdicts = bh.check(fit, {"X": X, "XtX": X.T @ X, "Xty": X.T @ fit.y})
        assert verdicts["X"].mistake == "column_order"
        assert verdicts["XtX"].status == verdicts["Xty"].status == "follows"


def test_too_many_digits_are_not_called_too_few(five):
    assert not bh.check(five, {"Xty": ["25", "95.05"]})["Xty"].remarks
    assert "keep more digits" in str(bh.check(five, {"MSE": "4.7"})["MSE"].remarks)
