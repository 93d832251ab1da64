"""Whether a problem is fair to mark."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from betahat.practice.answers import Answer
from betahat.practice.following import BREAKDOWNS
from betahat.practice.key import World
from betahat.practice.order import ORDER
from betahat.practice.tasks import Chain, as_typed
from betahat.practice.tolerance import is_near, rounded_to
from betahat.textbook.forms import FROM_SUMS, SHORTCUTS


def is_fair(chain: Chain, unavoidable: set[tuple[str, str]]) -> bool:
    """No wrong method gives a right answer, nothing can be guessed, and rounding does no harm.

    `unavoidable` are the coincidences that any data would have.
    """
    key = chain.answer_key
    try:
        truths = {name: key.truth(name) for name in chain.ask}
        if key.model and not key.truth("SSE"):
            return False
        guessable = any(
            Answer(as_typed(v)).filled_with_one_value for n, v in truths.items() if n != "vif"
        )
        coincidence = any(pair not in unavoidable for pair in coincidences(chain))
        return not guessable and not coincidence and _survives_rounding(chain)
    except BREAKDOWNS:
        return False


def coincidences(chain: Chain) -> Iterator[tuple[str, str]]:
    """Each mistake and step for which the mistaken value would be marked right."""
    key = chain.answer_key
    hidden = set().union(*map(key.ancestors, chain.show))  # a given step cannot be got wrong
    possible = {
        m.key for m in key.mistakes if m.key != "coarse_inverse" and hidden.isdisjoint(m.rules)
    }
    for name in chain.ask:
        answer = Answer(as_typed(key.truth(name)))
        for mistake, value in key.mistaken_values(name, {}, possible):
            if all(answer.matches(value, key.decimals_for(name))):
                yield mistake, name


def rounded_sheets(chain: Chain) -> Iterator[dict[str, Any]]:
    """What a student writes who rounds each step as told and goes on from it, by either formulas."""
    key = chain.answer_key
    for base in (FROM_SUMS, SHORTCUTS):
        sheet: dict[str, Any] = {}
        for name in sorted((s for s in (*chain.ask, *chain.show) if s in ORDER), key=ORDER.index):
            departures = {step: v for step, v in sheet.items() if np.any(v != key.truth(step))}
            value, decimals = World(key, {}, departures, base)[name], key.decimals_for(name)
            sheet[name] = value if decimals is None else rounded_to(value, decimals)
        yield sheet


def _survives_rounding(chain: Chain) -> bool:
    """Rounding as told moves no step far, and changes no decision."""
    steps = (step for sheet in rounded_sheets(chain) for step in sheet.items())
    return all(is_near(value, chain.answer_key.truth(name)) for name, value in steps)
