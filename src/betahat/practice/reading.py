"""What a student typed into a box, as a number."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any

import numpy as np

from betahat import limits
from betahat.engine.arithmetic import as_fraction
from betahat.engine.roots import Root
from betahat.practice.calculator import (
    Unreadable,
    bits,
    evaluate,
)

AROUND_A_NUMBER = re.compile(r"^[^=＝≈]{0,20}[=＝≈]|^\s*~|[$€£¥₩₽]")  # as in F ≈ 13.3, or 45 €
WORDS: dict[str, Any] = {
    "inf": math.inf,
    "∞": math.inf,
    "-inf": -math.inf,
    "-∞": -math.inf,
    "nan": math.nan,
}
WORDS |= {"reject": Fraction(1), "keep": Fraction(0)}


def is_blank(typed: Any) -> bool:
    return typed is None or typed is ... or (isinstance(typed, str) and not typed.strip())


def as_text(typed: Any) -> str:
    """An entry as it stands in a box. The last digits of a computed float are noise."""
    if isinstance(typed, float | np.floating):
        whole = abs(float(typed)) < 2**53 and typed == round(typed)
        text = f"{typed:z.0f}" if whole else f"{typed:.13g}"
        return (
            f"{text}0" if re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text) else text
        )  # not 1234
    return "" if typed is None else str(typed)


def read_number(typed: Any) -> tuple[Any, ...]:
    """Each value that the entry can mean: two for 1,234, and none if it is not a number."""
    if isinstance(typed, Rational):
        value = as_fraction(typed)
        return (value,) if bits(value) < 1000 else ()
    if isinstance(typed, float | np.floating):
        return _read_text(as_text(typed))
    if isinstance(typed, Root):
        return (typed,)
    if isinstance(typed, str | Decimal) or hasattr(typed, "is_number"):
        return _read_text(str(typed)[: limits.ANSWER_LENGTH + 1])
    return ()


@lru_cache(4096)
def _read_text(text: str) -> tuple[Any, ...]:
    if (word := text.strip().lower().replace("−", "-")) in WORDS:
        return (WORDS[word],)
    try:
        bare = AROUND_A_NUMBER.sub("", text)
        values = dict.fromkeys(evaluate(bare, {}, mark) for mark in ".,")
        return tuple(value for value in values if abs(float(value)) < 1e300)
    except (Unreadable, OverflowError):
        return ()
