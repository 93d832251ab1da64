"""Explanations, results and plots, on sound and on degenerate fits."""

import html
import re
import shutil
import subprocess
import sys

import nbformat
import numpy as np
import pytest
import scipy.stats
import sympy as sp
from IPython.core.interactiveshell import InteractiveShell
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

import betahat as bh
from betahat.display import as_text, feedback
from betahat.display.explanation import Explanation
from betahat.display.fits import EXPLAINABLE
from betahat.display.plots import PLOTS

rng = np.random.default_rng(0)
HOSTILE = {
    "<b>x</b>": [1, 2, 3, 4, 5, 7, 9],
    "a_b": [2, 1, 5, 3, 4, 9, 1],
    "50%": [0, 3, 1, 1, 8, 2, 2],
    "$y$": [1, 4, 2, 8, 5, 7, 7],
}
FITS = {
    "line": lambda: bh.regress("y ~ x", bh.load("five_points")),
    "plane": lambda: bh.regress("y ~ x1 + x2", bh.load("six_points")),
    "gala": lambda: bh.regress("Species ~ .", bh.load("gala")),
    "factor": lambda: bh.regress(
        "log(body_mass_g) ~ flipper_length_mm * species", bh.load("penguins")
    ),
    "origin": lambda: bh.regress("y ~ 0 + x", bh.load("twelve_points")),
    "mean": lambda: bh.regress("y ~ 1", bh.load("five_points")),
    "perfect": lambda: bh.from_arrays([1, 2, 3, 4], [2, 4, 6, 8]),
    "flat": lambda: bh.from_arrays([1, 2, 3, 4], [2, 2, 2, 2]),
    "two points": lambda: bh.from_arrays([1, 2], [2, 5]),
    "three points": lambda: bh.from_arrays([1, 2, 4], [2, 5, 6]),
    "one row": lambda: bh.from_arrays([1], [2]),
    "pinned": lambda: bh.regress("y ~ g", {"g": list("aaaab"), "y": [1, 2, 4, 3, 9]}),
    "dependent": lambda: bh.regress("y ~ .", bh.load("collinear")),
    "wide": lambda: bh.from_arrays(rng.normal(size=(90, 30)), rng.normal(size=90)),
    "hostile": lambda: bh.regress("`$y$` ~ .", HOSTILE),
}
RESULTS = [
    *(
        lambda fit, name=name: getattr(fit, name)()
        for name in (
            "anova",
            "step",
            "residual_intervals",
            "collinearity",
            "breusch_pagan",
            "durbin_watson",
            "shapiro_wilk",
            "box_cox",
            "robust",
            "assumptions",
        )
    ),
    lambda fit: fit.anova(sequential=True),
    lambda fit: fit.step("forward", "BIC"),
    lambda fit: fit.t_test(fit.columns[-1], 0.5, "less"),
    lambda fit: fit.f_test(f"{fit.columns[-1]} = 1"),
]


def said(thing):
    return " ".join(str(thing).split())


def in_every_format(explanation):
    text = str(explanation)
    assert max(map(as_text.width, text.splitlines())) <= 80, text
    assert not re.search(r"\bnan\b|Fraction|np\.|\{\w+\}", text), text
    latex = re.sub(r"\\[{}]", "", explanation.latex())
    assert latex.count("{") == latex.count("}") and explanation.markdown() and explanation.html()
    return text


@pytest.mark.parametrize("name", FITS)
def test_everything_explains_itself_or_says_why_not(name):
    fit = FITS[name]()
    in_every_format(fit.summary())
    in_every_format(fit.explain())
    row = {
        n: v[:1].floats()[0] if hasattr(v, "floats") else v.levels[0]
        for n, v in fit.model.design.frame.variables.items()
    }
    actions = [lambda step=step: fit.explain(step, new=row) for step in EXPLAINABLE]
    actions += [
        lambda step=step: fit.explain(step, entry=(1, 1))
        for step in ("X", "XtX", "XtX_inv", "H", "cov", "beta", "se", "dffits")
    ]
    actions += [
        lambda get=get, how=how: getattr(get(fit), how)()
        for get in RESULTS
        for how in ("summary", "explain")
    ]
    refusals = set()
    for action in actions:
        try:
            in_every_format(action())
        except bh.BetahatError as error:
            refusals.add(error.key)
    if name in ("line", "plane", "gala", "factor", "wide", "hostile"):
        assert refusals <= {"scalar_form", "by_hand_too_large", "not_positive"}
    for kind in PLOTS:
        try:
            ax = Figure().subplots()
            assert fit.plot(kind, ax) is ax and ax.has_data()
        except bh.BetahatError:
            assert name in ("mean", "perfect", "flat", "two points", "one row", "dependent")


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ("F", "F = MSR/MSE = 40 / (14/3) = 60/7 ≈ 8.57143"),
        ("SSE", "SSE = Σeᵢ² = 0² + (−2)² + 3² + 0² + (−1)² = 14"),
        ("det", "5 · 55 − 15 · 15 = 50"),
        ("se", "se₁ = √(7/15) ≈ 0.68313"),
        ("beta", "Shapes: (2 × 2)(2 × 1) gives 2 × 1."),
        ("normal_equations", "15 β̂₀ + 55 β̂₁ = 95"),
        ("derivation", "∂SSE/∂b₁ = −190 + 30 b₀ + 110 b₁"),
        ("decomposition", "54 = 40 + 14"),
        ("cramer", "β̂₁ = det(A₂)/det(XᵀX) = 100/50 = 2"),
        ("gauss_jordan", "R₂ ← R₂ − 15 · R₁"),
        ("scalar", "β̂₁ = S_xy/S_xx = 20/10 = 2"),
        ("sums", "Σ 15 25 55 95 179"),
    ],
)
def test_the_running_example_reads_as_by_hand(five, step, line):
    assert line in said(five.explain(step))


def test_one_entry(five, gala):
    assert "[XᵀX]₁₂ = 1 · 1 + 1 · 2 + 1 · 3 + 1 · 4 + 1 · 5 = 15" in said(
        five.explain("XtX", entry=(1, 2))
    )
    assert f"e₁₆ ≈ 347 − {gala.fitted[15]:.3f}" in said(gala.explain("residuals", entry=16))
    with pytest.raises(bh.BetahatError, match="count from 1"):
        five.explain("XtX", entry=(0, 1))
    with pytest.raises(bh.BetahatError, match="beta"):
        five.explain("betta")


def test_a_long_fit_explains_as_briefly_as_a_short_one():
    X, y = rng.normal(size=(100_000, 2)).round(2), rng.normal(size=100_000).round(2)
    short, long = (str(bh.from_arrays(X[:n], y[:n]).explain()).count("\n") for n in (30, 100_000))
    assert long < 1.1 * short


def test_names_stay_text(tmp_path):
    fit = FITS["hostile"]()
    for explanation in (fit.summary(), fit.explain(), fit.explain("sums")):
        rendered = MarkdownIt().enable("table").render(explanation.markdown())
        for page in (explanation.html(), rendered):
            assert "<b>" not in page and all(
                name in html.unescape(re.sub("<[^>]*>", "", page)) for name in HOSTILE
            )
        assert (
            all(name in str(explanation) for name in HOSTILE)
            and "$y$" not in explanation.markdown()
        )
        assert all(text in explanation.latex() for text in (r"a\_b", r"50\%", r"\$y\$"))
    ax = fit.plot("fit", Figure().subplots(), x="<b>x</b>")
    assert ax.get_ylabel() == "$y$" and not ax.yaxis.label.get_parse_math()


@pytest.mark.skipif(not shutil.which("xelatex"), reason="XeLaTeX is not installed")
def test_latex_compiles(tmp_path):
    fit = FITS["hostile"]()
    parts = [fit.explain(), fit.explain("gauss_jordan"), *(get(fit).explain() for get in RESULTS)]
    type(parts[0])(block for part in parts for block in part.blocks).save(tmp_path / "fit.tex")
    log = subprocess.run(
        ["xelatex", "-halt-on-error", "fit.tex"],
        cwd=tmp_path,
        capture_output=True,
        stdin=subprocess.DEVNULL,
    )
    assert log.returncode == 0, log.stdout[-600:]
    assert "Missing character" not in (tmp_path / "fit.log").read_text(errors="replace")


def test_by_hand_agrees_with_sympy():
    A, b = sp.Matrix([[0, 2, 1], [3, "1/2", 4], [1, 1, 7]]), [1, 2, 0.5]
    system = bh.by_hand(A, b)
    assert (system.det, system.inverse, system.adjugate) == (A.det(), A.inv(), A.adjugate())
    assert system.solution == A.solve(sp.Matrix([1, 2, "1/2"]))
    assert "R₁ ↔ R₂" in said(system) and "no inverse" in said(
        bh.by_hand([[1, 2], [2, 4]]).explain("adjugate")
    )


def test_symbolic_steps(five):
    letters = bh.symbolic(n=5, k=1)
    numbers = dict(
        zip(
            [*letters.X[:, 1], *letters.y],
            map(sp.Integer, [1, 2, 3, 4, 5, 1, 1, 8, 7, 8]),
            strict=True,
        )
    )
    assert list(letters.beta.xreplace(numbers)) == [-1, 2] and letters.F.xreplace(
        numbers
    ) == sp.Rational(60, 7)
    assert letters.se.xreplace(numbers) == five.exact.se and letters.df_error == 3
    proof = bh.symbolic(n=3, k=2).least_squares()
    assert (
        proof.remainder == 0
        and sp.expand(proof.gradient - 2 * (proof.XtX * proof.b - proof.Xty)).is_zero_matrix
    )
    general = bh.symbolic()
    assert (
        general.beta == (general.X.T * general.X).I * general.X.T * general.y
        and str(general.df_error) == "n - p"
    )
    assert general.F.has(general.y) and all(
        sp.latex(step) for step in (general.F, general.cov, general.s)
    )
    assert bh.symbolic(2, 1).F is sp.nan


def test_tests_and_bands_agree_with_scipy(gala):
    data = bh.load("gala")
    for alternative in ("two-sided", "less", "greater"):
        ours, theirs = (
            bh.correlation_test(data.Scruz, data.Species, alternative),
            scipy.stats.pearsonr(data.Scruz, data.Species, alternative=alternative),
        )
        assert (ours.r, ours.p_value) == pytest.approx(tuple(theirs))
    assert (bh.t_critical(7, 0.9), bh.F_critical(2, 9)) == pytest.approx(
        (scipy.stats.t.ppf(0.95, 7), scipy.stats.f.ppf(0.95, 2, 9))
    )
    band = gala.predict(data, simultaneous=True)
    np.testing.assert_allclose(
        (band.upper - band.fit) / band.se, np.sqrt(6 * scipy.stats.f.ppf(0.95, 6, 24))
    )
    assert (
        gala.step("forward").fit.formula
        == gala.step("both").fit.formula
        == "Species ~ Elevation + Adjacent"
    )


def test_assumptions_find_planted_faults_and_prove_nothing():
    x, noise = np.linspace(1, 9, 200), np.random.default_rng(3).normal(size=200)
    faults = {0: x**2 + noise, 1: x + x * noise, 3: x + np.exp(noise)}
    for row, y in faults.items():
        assert bh.from_arrays(x, y).assumptions().table["finding"][row] == "doubt"
    sound = bh.from_arrays(x, x + noise).assumptions()
    assert list(sound.table["finding"]) == ["no_sign"] * 4 + [
        "cannot_tell"
    ] and "cannot prove" in said(sound)


def test_double_question_mark_shows_the_textbook(five):
    shell = InteractiveShell.instance()
    shell.user_ns["fit"] = five
    assert "return XtX_inv @ Xty" in re.sub(
        r"\x1b\[[\d;]*m", "", shell.object_inspect_text("fit.beta", detail_level=1)
    )


def test_the_explain_command(tmp_path):
    (data := tmp_path / "data.csv").write_text("x;y\n1;1\n2;1\n3;8\n4;7\n5;8,0\n")

    def run(*arguments):
        command = [sys.executable, "-m", "betahat", "explain", data, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)

    assert "60/7" in run("y ~ x").stdout
    for ending in ("html", "ipynb"):
        assert run("y ~ x", "--out", f"out.{ending}").returncode == 0
    assert not re.search("https?:|<script", (tmp_path / "out.html").read_text("utf-8"))
    nbformat.validate(nbformat.read(tmp_path / "out.ipynb", 4))
    failure = run("y ~ z")
    assert (failure.returncode, failure.stderr) == (
        1,
        "There is no column “z”. The columns are: x, y.\n",
    )


def test_names_read_as_words_in_sentences():
    fit = bh.regress(
        "`Цена, руб.` ~ `Площадь (м²)`", {"Цена, руб.": [3, 5, 4, 9], "Площадь (м²)": [1, 2, 3, 5]}
    )
    text = str(fit.explain(lang="ru")).partition("\n")[2]
    assert "Площадь (м²)" in text and "`" not in text and "руб.." not in text


def test_the_proof_finds_a_constant_that_is_not_first():
    fit = bh.from_arrays([[1, 1], [2, 1], [4, 1]], [2, 3, 7])
    assert fit.exact.least_squares().SSTO == 14


def test_a_prediction_far_from_the_data_is_called_an_extrapolation(five):
    texts = [str(five.explain("new_interval", new={"x": x})) for x in (5, 6)]
    assert ["extrapolation" in text for text in texts] == [False, True]


def test_an_anova_table_is_solved_from_the_sums_that_it_gives():
    assert "SSR = SSTO − SSE" in str(Explanation(feedback.solution(bh.problem("anova"))))
