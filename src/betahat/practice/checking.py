"""The marker's public face."""

from collections.abc import Mapping
from typing import Any

from betahat.analysis.arguments import as_written
from betahat.errors import BetahatError
from betahat.fit import Fit
from betahat.practice.answers import Verdict
from betahat.practice.key import Key
from betahat.practice.marking import mark


def check(
    fit: Fit,
    answers: Mapping[str, Any],
    decimals: int | None = None,
    *,
    level: float = 0.95,
    new: Any = None,
    reduced: Fit | None = None,
    follow_credit: float = 1.0,
) -> dict[str, Verdict]:
    """Mark what was typed for each step: text or numbers, a list for a vector, rows for a matrix.

    `decimals` is the rounding that the task allows. `follow_credit` is what an entry earns that
    follows rightly from an earlier wrong answer.
    """
    if not (
        isinstance(fit, Fit) and isinstance(reduced, Fit | None) and isinstance(answers, Mapping)
    ):
        raise BetahatError("marking_arguments")
    if (
        decimals not in (None, *range(16))
        or not 0 <= as_written(follow_credit, "follow_credit") <= 1
    ):
        raise BetahatError("marking_options")
    decimals = None if decimals is None else int(decimals)
    key = Key.of_fit(fit.model, answers, decimals, level, new, reduced.model if reduced else None)
    return mark(key, answers, float(follow_credit))
