import formulaic
import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import betahat as bh

rng = np.random.default_rng(0)
DATA = pd.DataFrame({name: rng.integers(1, 90, 24) / 10 for name in "yabc"})
DATA = DATA.assign(g=list("pqr") * 8, h=list("uuvv") * 6, flag=[True, False, False] * 8)


# The expected names are those of model.matrix in R 4.2.
@pytest.mark.parametrize(
    ("right", "columns"),
    [
        ("a*b*c", "1 a b c a:b a:c b:c a:b:c"),
        ("(a + b + c)^2 - a:c", "1 a b c a:b b:c"),
        ("b:a + a", "1 a b:a"),
        (". - g - h - flag", "1 a b c"),
        ("a - 1", "a"),
        ("-1 + a", "a"),
        ("0 + a + 1", "1 a"),
        ("1", "1"),
        ("g*h", "1 gq gr hv gq:hv gr:hv"),
        ("0 + g + h", "gp gq gr hv"),
        ("a:g", "1 a:gp a:gq a:gr"),
        ("a + a:g", "1 a a:gq a:gr"),
        ("g + g:h", "1 gq gr gp:hv gq:hv gr:hv"),
        ("flag + factor(h)", "1 flagTRUE factor(h)v"),
        ("I(a/2)+log( b )+I(a**2)+exp(-c)", "1 I(a/2) log(b) I(a^2) exp(-c)"),
    ],
)
def test_columns_have_the_order_and_names_of_r(right, columns):
    assert bh.regress(f"y ~ {right}", DATA).columns == [
        c if c != "1" else "(Intercept)" for c in columns.split()
    ]


terms = st.recursive(
    st.sampled_from(["a", "b", "c"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+:*"), inner),
    max_leaves=6,
)


@given(terms, st.sampled_from(["", " - 1", " + g", " + a*g"]))
def test_the_design_matrix_is_that_of_formulaic(right, extra):
    ours, theirs = (
        bh.regress(f"y ~ {right}{extra}", DATA).X,
        formulaic.model_matrix(right + extra, DATA),
    )
    assert sorted(ours.T.round(8).tolist()) == sorted(theirs.to_numpy(float).T.round(8).tolist())


@given(
    st.lists(
        st.sampled_from([*"ab.g10+-*:^()~`/, ", "I(", "log(", "factor(", "2", "0.5", "1e99"]),
        max_size=9,
    )
)
@pytest.mark.parametrize("start", ["y ~ ", "y ~ I(a", ""])
def test_any_text_gives_a_fit_or_our_error(start, pieces):
    try:
        assert str(bh.regress(start + "".join(pieces), DATA))
    except bh.BetahatError as error:
        assert str(error).endswith((".", "?"))


def test_arithmetic_is_exact():
    fit = bh.regress("y ~ x + I(x^2)", {"x": range(1, 7), "y": [2, 5, 10, 17, 26, 38]})
    assert list(fit.exact.beta) == [sp.Rational(3, 2), sp.Rational(-27, 56), sp.Rational(61, 56)]
    fit = bh.regress(
        "I(y - 0.1) ~ 0 + I(-x^2 + 1/x * 3) + I(x^-1) + I(x^0.5)", {"x": [0.25, 9], "y": [0.3, 1]}
    )
    assert (
        sp.Matrix([["191/16", 4, "1/2"], ["-242/3", "1/9", 3]]) == fit.exact.X and fit.y[0] == 0.2
    )


@pytest.mark.parametrize(
    "name",
    [
        "body mass",
        "面积(km²)",
        "x₁",
        "2020",
        "yield",
        "Solar.R",
        "µg",
        "pre-post",
        "x²",
        "가격",
        "a`b",
    ],
)
def test_any_name_works(name):
    data = {"y": [1, 3, 2], name: [1, 2, 3], "pre": [9, 1, 4], "post": [0, 0, 1], "x2": [5, 5, 1]}
    escaped = name.replace("`", "\\`")
    assert bh.regress(f"y ~ `{escaped}`", data).beta[1] == 0.5
    if name in ("x₁", "yield", "Solar.R", "µg", "x²", "가격"):
        assert bh.regress(f"y ～ （{name}）＋１", data).columns[1] == name
    else:
        with pytest.raises(bh.BetahatError, match="backticks"):
            bh.regress(f"y ~ {name}", data)


def test_names_compare_in_nfc_and_categories_keep_their_order():
    data = {
        "y": [1, 3, 2, 7],
        "Gro\u0308ße": pd.Series(pd.Categorical(list("hlhl"), ["none", "l", "h"])),
    }
    assert bh.regress("y ~ Größe", data).columns == ["(Intercept)", "Größeh"]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ a + a^2", r"write I\(a\^2\)"),
        ("y ~ flga", "Did you mean flag"),
        ("y ~ a - b", r"I\(a - b\)"),
        ("y ~ y + a", "is the response"),
        ("y = a", "one ~"),
        ("y ~ (a", "closing bracket"),
        ("y ~ poly(a, 2)", "polynomial"),
        ("y ~ np.log(a)", "It knows I, factor, log"),
        ("y ~ __import__('os')", "cannot be read"),
        ("y ~ " + "(" * 500 + "a" + ")" * 500, "nest"),
        ("y ~ " + "a + " * 9000 + "b", "characters"),
        ("y ~ I((a^40)^40)", "degree"),
        ("y ~ I(a^9^9^9)", "degree"),
        ("y ~ " + "*".join(f"v{i}" for i in range(40)), "terms"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_explained(formula, message):
    with pytest.raises(bh.BetahatError, match=message):
        bh.regress(formula, DATA)
