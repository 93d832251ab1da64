"""Explanations, tables and plots: the only part of the library that words and draws."""

from typing import Any

from betahat.analysis.result import Result
from betahat.display import fits, results
from betahat.display.by_hand import Hand
from betahat.display.explanation import Explanation
from betahat.engine.arithmetic import Objects
from betahat.errors import BetahatError
from betahat.model import Model


def summary_of(shown: Any) -> Explanation:
    return Explanation(
        results.summary(shown) if isinstance(shown, Result) else fits.summary(shown.model)
    )


def working_of(result: Result) -> Explanation:
    return Explanation(results.explanation(result))


def explain_fit(model: Model, *request: Any) -> Explanation:
    return Explanation(fits.explain(model, *request))


def hand_working(method: str, A: Objects, b: Objects | None) -> Explanation:
    if method == "cramer" and b is None:
        raise BetahatError("needs_argument", argument="b")
    return Explanation(Hand(A, b).explain(method))
