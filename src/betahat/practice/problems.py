"""Endless problems with numbers that suit hand work. A seed fixes the problem on every machine."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from betahat.errors import BetahatError, one_of
from betahat.fitting import regress
from betahat.language import Message
from betahat.practice.dice import Dice
from betahat.practice.screening import coincidences, is_fair
from betahat.practice.tasks import Chain

STORIES = ("plants", "bakery", "delivery", "solar")
# Deviations from the mean whose squares sum to 10, 20, 40 or 50, so that (XᵀX)⁻¹ has short entries.
SPREADS = ((-2, -1, 0, 1, 2), (-3, -1, 0, 1, 3), (-4, -2, 0, 2, 4), (-4, -3, 0, 3, 4))
LONGEST_TABLE = 40
MOST_DRAWS = 2_000


@dataclass(frozen=True)
class Kind:
    """`design` is `matrices`, or the right side of the formula."""

    design: str
    ask: str
    show: str = ""
    layout: str = "steps"


KINDS = {
    "matrix_sum": Kind("matrices", "combination At"),
    "matrix_product": Kind("matrices", "AB"),
    "inverse": Kind("matrices", "det_M M_inv"),
    "solve": Kind("matrices", "det_M unknowns"),
    "design": Kind("x1 + x2", "X n k p"),
    "sums": Kind("x", "XtX Xty"),
    "sums_two": Kind("x1 + x2", "XtX Xty"),
    "beta": Kind("x", "XtX Xty det XtX_inv beta"),
    "beta_two": Kind("x1 + x2", "Xty beta", "XtX_inv"),
    "scalar": Kind("x", "Sxx Sxy slope intercept"),
    "correlation": Kind("x", "r r_t", "Sxx Sxy Syy"),
    "residuals": Kind("x", "fitted residuals SSE", "beta"),
    "sums_of_squares": Kind("x", "SSTO SSE SSR R2", "beta"),
    "df": Kind("x1 + x2", "df_model df_error df_total MSE s", "SSE"),
    "standard_errors": Kind("x", "MSE se t t_critical t_decision", "XtX_inv beta SSE"),
    "conf_int": Kind("x", "df_error t_critical conf_int", "beta se"),
    "anova": Kind(
        "x1 + x2", "SSR df_model df_error df_total MSR MSE F F_decision", "SSTO SSE", "anova"
    ),
    "adjusted_R2": Kind("x1 + x2", "MSE R2 R2_adj", "SSTO SSE"),
    "partial_F": Kind(
        "x1 + x2", "extra_SS df_extra MSE partial_F partial_decision", "SSE_reduced SSE"
    ),
    "prediction": Kind(
        "x", "prediction h0 se_mean se_new t_critical new_interval", "XtX_inv beta s"
    ),
    "leverage": Kind("x", "leverage rstandard cooks_distance", "XtX_inv residuals s"),
    "vif": Kind("x1 + x2", "r12 vif", "S11 S22 S12"),
    "polynomial": Kind("x + I(x^2)", "X XtX Xty"),
    "by_hand": Kind(
        "x",
        "XtX Xty det XtX_inv beta fitted residuals SSTO SSE SSR df_model df_error MSR MSE F F_decision",
    ),
}


def problem(kind: str, seed: object = 0, decimals: int = 3) -> Chain:
    """A problem of one of the `KINDS`, screened so that only a right method gives its answers."""
    return from_numbers(kind, draw(kind, seed, decimals), decimals)


def draw(kind: str, seed: object, decimals: int = 3) -> dict[str, Any]:
    """The problem's numbers, as plain data that can be stored."""
    dice, design = Dice(f"{kind}/{seed}"), KINDS[one_of(kind, KINDS, "kind")].design
    for _ in range(MOST_DRAWS):
        numbers = _matrices(kind, dice) if design == "matrices" else _table(design, dice)
        if numbers and is_fair(from_numbers(kind, numbers, decimals), _always_alike(kind)):
            return numbers
    raise BetahatError("too_few_decimals", kind=kind, decimals=decimals)


def from_numbers(kind: str, numbers: Mapping[str, Any], decimals: int = 3) -> Chain:
    return chain_of(specification(kind, numbers, decimals))


def specification(kind: str, numbers: Mapping[str, Any], decimals: int = 3) -> dict[str, Any]:
    """The whole problem as plain data. Stored like this, it outlives changes to the generators."""
    spec = KINDS[kind]
    common = {"key": f"problems.{kind}", "ask": spec.ask.split(), "layout": spec.layout}
    if spec.design == "matrices":
        own: dict[str, Any] = {
            "matrices": numbers,
            "show": list(numbers),
            "story": f"problems.{kind}.story",
        }
    else:
        data = numbers["data"]
        own = {
            "formula": f"y ~ {spec.design}",
            "data": data,
            "show": spec.show.split(),
            "story": f"stories.{numbers['story']}.{'two' if 'x2' in data else 'one'}",
            "new": {"x": numbers["new"]} if kind == "prediction" else None,
            "reduced": "y ~ x1" if kind == "partial_F" else None,
        }
    return {**common, **own, "decimals": decimals}


def chain_of(spec: Mapping[str, Any]) -> Chain:
    data, new, decimals = spec.get("data"), spec.get("new"), spec["decimals"]
    fit = regress(spec["formula"], data) if data else None
    return Chain(
        spec["key"],
        fit,
        spec["ask"],
        spec["show"],
        # The inverse multiplies large sums, so three decimals there would ruin all that follows.
        decimals=None if decimals is None else {"": decimals, "XtX_inv": max(decimals, 6)},
        layout=spec["layout"],
        show_data=fit is not None and fit.n <= LONGEST_TABLE,
        level=spec.get("level", 0.95),
        new=new,
        reduced=regress(spec["reduced"], data) if spec.get("reduced") else None,
        matrices=spec.get("matrices", {}),
        story=Message(spec["story"], n=fit and fit.n) if spec.get("story") else None,
        values={"new": new and new.get("x")},
        follow_credit=spec.get("follow_credit", 1.0),
    )


def _matrices(kind: str, dice: Dice) -> dict[str, Any] | None:
    def matrix(rows: int, columns: int, low: int = 0) -> list[list[int]]:
        return [[dice.between(low, 6) for _ in range(columns)] for _ in range(rows)]

    if kind == "matrix_sum":
        return {"c": dice.between(2, 4), "A": matrix(2, 3), "A2": matrix(2, 3)}
    if kind == "matrix_product":
        return {"A": matrix(2, 3), "B": matrix(3, 2, 1)}
    (a, b), (c, d) = M = matrix(2, 2, 1)
    if abs(a * d - b * c) not in (2, 4, 5, 8, 10):
        return None
    x, y = dice.between(2, 9), dice.between(2, 9)
    return {"M": M} if kind == "inverse" else {"M": M, "b": [a * x + b * y, c * x + d * y]}


@cache
def _residual_patterns(columns: tuple[tuple[int, ...], ...]) -> list[tuple[int, ...]]:
    """Small whole residuals that obey the normal equations, so that β̂ comes out whole."""
    every = _all_patterns(len(columns[0]))
    orthogonal = every[~(every @ np.array(columns).T).any(axis=1)]
    return [tuple(e) for e in orthogonal.tolist() if e.count(0) <= 2]


@cache
def _all_patterns(n: int) -> Any:
    free = np.array(list(product(range(-3, 4), repeat=n - 1)))
    every = np.column_stack([free, -free.sum(axis=1)])
    return every[np.abs(every[:, -1]) <= 3]


def _table(design: str, dice: Dice) -> dict[str, Any] | None:
    if "x2" in design:
        start = dice.between(1, 3)
        columns = {"x1": [*range(start, start + 6)], "x2": [dice.between(1, 4) for _ in range(6)]}
        det = round(np.linalg.det(np.cov(list(columns.values()))) * 150)
        if not det or 3600 % det:
            return None
    else:
        spread = dice.pick(SPREADS[:2] if "^" in design else SPREADS)
        centre = dice.between(1, 2 if "^" in design else 4) - spread[0]
        columns = {"x": [centre + deviation for deviation in spread]}
    patterns = _residual_patterns(
        tuple(tuple(v - values[0] for v in values) for values in columns.values())
    )
    if not patterns:
        return None
    slopes, constant = [dice.between(1, 4) for _ in columns], dice.between(2, 12)
    y = constant + np.array(slopes) @ np.array(list(columns.values())) + dice.pick(patterns)
    first = next(iter(columns.values()))
    numbers = {
        "data": {**columns, "y": y.tolist()},
        "story": dice.pick(STORIES),
        "new": dice.between(first[0], first[-1]),
    }
    return numbers if y.min() > 0 else None


@cache
def _always_alike(kind: str) -> set[tuple[str, str]]:
    """Some mistakes cannot show in some steps, as a residual's sign in SSE. Irregular data tell which."""
    if KINDS[kind].design == "matrices":
        return set()
    data = {"x": [1, 2, 4, 7, 13], "y": [3, 17, 5, 31, 23]}
    if "x2" in KINDS[kind].design:
        data = {"x1": [1, 2, 4, 7, 13, 19], "x2": [5, 1, 11, 2, 3, 17], "y": [3, 17, 5, 31, 23, 43]}
    return set(
        coincidences(from_numbers(kind, {"data": data, "story": STORIES[0], "new": 3}, decimals=9))
    )
