"""Numbers and lists as the current language writes them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from numbers import Integral
from typing import TYPE_CHECKING, Any

from betahat.language.choice import current

if TYPE_CHECKING:
    from babel import Locale

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@cache
def locale(lang: str) -> "Locale":
    from babel import Locale

    return Locale.parse(lang)


@cache
def _decimal_mark(lang: str) -> str:
    return "." if lang == "en" else str(locale(lang).number_symbols["latn"]["decimal"])


def decimal_mark() -> str:
    return _decimal_mark(current())


def lowered(number: int) -> str:
    return str(number).translate(LOWERED)


def raised(number: int) -> str:
    return str(number).translate(RAISED)


def separator() -> str:
    """What stands between two numbers."""
    return ";" if decimal_mark() == "," else ","


def decimal(value: Any, digits: int = 4, *, places: int | None = None) -> str:
    """A number to `digits` significant digits (whole digits are all kept), or to fixed `places`."""
    number = float(value)
    if math.isnan(number):
        return "—"
    if math.isinf(number):
        text = "∞" if number > 0 else "-∞"
    elif places is not None:
        text = f"{number:z.{places}f}"
    elif isinstance(value, Integral) and abs(number) < 1e15:
        text = str(value)
    else:
        whole_digits = len(f"{abs(number):.0f}") if abs(number) < 1e9 else 0
        text, _, exponent = f"{number:z.{max(digits, whole_digits)}g}".partition("e")
        text += f"×10{raised(int(exponent))}" if exponent else ""
    return text.replace("-", "−").replace(".", decimal_mark())


def listed(items: Sequence[str], most: int = 12) -> str:
    """Items in a row, cut short where they are many. Semicolons keep decimal commas apart."""
    shown = items if len(items) <= most else [*items[: most - 1], "…", items[-1]]
    return ("; " if decimal_mark() == "," and any("," in s for s in shown) else ", ").join(shown)


def linear_text(weights: Any, names: list[str]) -> str:
    """A weighted sum of named things. The empty name stands for the number 1."""
    terms = []
    for weight, name in zip(weights, names, strict=False):
        if weight:
            short = (
                isinstance(weight, Fraction)
                and weight.denominator < 100
                and 100 % weight.denominator
            )
            size = str(abs(weight)) if short else decimal(abs(weight), 6)
            term = name if name and size == "1" else f"{size}·{name}" if name else size
            terms.append(f"{'−' if weight < 0 else '+'} {term}")
    text = " ".join(terms if len(terms) <= 12 else [*terms[:10], "+ …", terms[-1]])
    return "−" + text[2:] if text.startswith("−") else text[2:] or "0"
