"""One step worked out: formula, numbers put in, exact value, decimal, shapes and meaning."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from betahat.display import values
from betahat.display.document import (
    Atom,
    Block,
    Equation,
    Fence,
    Heading,
    Math,
    Paragraph,
    equation,
    op,
    row,
)
from betahat.display.formulas import (
    Index,
    InNumbers,
    InSymbols,
    arguments,
    axes_of,
    factors,
    record_of,
)
from betahat.display.meanings import entry_meaning, meaning
from betahat.display.notation import DATA_LIKE, ENTRYWISE, notation
from betahat.display.notes import why_undefined
from betahat.display.working import Working
from betahat.engine.graph import Rule
from betahat.engine.recording import Record
from betahat.language import say

READ_OFF = {"X", "y", "n", "p", "rank", "x0", "C", "d", "meat"}
READ_OFF |= {"sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy"}
NAMED_BY_FORMULA = ("XtX", "Xty", "yty", "det", "XtX_inv", "AB", "At", "combination")


def relation(exact: bool) -> Atom:
    return op("=" if exact else "≈")


def result(working: Working, name: str, index: Index = ()) -> list[Math]:
    """= the exact value, where it is short, and then the decimal."""
    value, axes = working[name], notation(name).axes
    if index:
        value, axes = value[index], axes[len(index) :]
    if axes == "2":
        limits = [values.decimals([limit])[0](limit) for limit in value]
        return [op("≈"), Fence(arguments(limits))]
    entries = working.entries(value, axes)
    digits = 4 if len(axes) == 2 and len(value.T) > 3 else values.DIGITS
    short, exact = values.shortest(entries, name in DATA_LIKE, digits)
    decimal, ends = values.decimals(entries, digits)
    if short is not values.fraction or all(getattr(v, "denominator", 0) == 1 for v in entries):
        return [relation(exact), working.written(value, axes, short, labelled=True)]
    rounded = working.written(value, axes, decimal, labelled=True)
    return [op("="), working.written(value, axes, short), relation(ends), rounded]


def _without_repeats(stages: list[Math]) -> Equation:
    """An equation in which no stage says the same as the one before."""
    kept = stages[:1]
    for sign, stage in zip(stages[1::2], stages[2::2], strict=True):
        if stage != kept[-1]:
            kept += [sign, stage]
    return equation(*kept)


def formula(name: str, rule: Rule) -> list[Math]:
    """The step's symbol = its definition, in symbols."""
    letter = ("ᵢ" if notation(name).axes[0] == "n" else "ⱼ",) if name in ENTRYWISE else ()
    left, right = InSymbols().leaf(name, letter), InSymbols()(record_of(rule), letter)
    return [left] if name in NAMED_BY_FORMULA else [left, op("="), right]


def entry_line(working: Working, name: str, record: Record | None, index: Index) -> Equation:
    axes = notation(name).axes.replace("2", "")
    marks = tuple(
        working.index_mark(axis, i, len(axes) > 1 or name == "Xty")
        for axis, i in zip(axes, index, strict=True)
    )
    stages = [InSymbols().leaf(name, marks)]
    if record:
        numbers = InNumbers(working)
        put_in = numbers(record, index)
        stages += [relation(numbers.exact), put_in]
    return _without_repeats([*stages, *result(working, name, index)])


def calculation(working: Working, name: str, rule: Rule | None = None) -> Iterator[Equation]:
    """The equations of a step, without any words."""
    symbol, axes, _ = notation(name)
    if name in READ_OFF:
        yield equation(Atom(symbol), *result(working, name))
        return
    rule = rule or working.definition(name)
    record, numbers, answer = record_of(rule), InNumbers(working), result(working, name)
    if name in ENTRYWISE:
        yield equation(*formula(name, rule))
        size = len(working.axes[axes[0]].held)
        for i in range(size if size <= 3 else 2):
            yield entry_line(working, name, record, (i,))
        yield equation(Atom(symbol), *answer)
    else:
        put_in = numbers(record)
        yield _without_repeats([*formula(name, rule), relation(numbers.exact), put_in, *answer])


def _shape(working: Working, axes: str, as_row: bool = False) -> str:
    sizes = [str(working.axes[axis].size) for axis in axes] + ["1"] * (2 - len(axes))
    return " × ".join(sizes[::-1] if as_row and len(axes) == 1 else sizes)


def _asides(working: Working, name: str, record: Record | None) -> Iterator[str]:
    symbol, axes, _ = notation(name)
    if record and record.operation == "@":
        shapes = [_shape(working, axes_of(f), f.operation == "transpose") for f in factors(record)]
        yield say(
            "explain.shapes", factors="".join(f"({s})" for s in shapes), shape=_shape(working, axes)
        )
    elif axes and axes != "2":
        yield say("explain.shape", symbol=symbol, shape=_shape(working, axes))
    entries = working.entries(working[name], axes)
    if (
        all(isinstance(v, Fraction) for v in entries)
        and not values.shortest(entries, name in DATA_LIKE)[1]
    ):
        longest = max(max(abs(v.numerator), v.denominator) for v in entries)
        yield say("explain.long_fraction", digits=int(longest.bit_length() * np.log10(2)) + 1)


def explain_step(working: Working, name: str, rule: Rule | None = None) -> Iterator[Block]:
    yield Heading(say(f"steps.{name}.title"))
    if name == "vif" and not working.model.slopes:
        yield Paragraph(say("notes.no_predictors"), "note")
        return
    yield from calculation(working, name, rule)
    record = None if name in READ_OFF else record_of(rule or working.definition(name))
    axes = notation(name).axes
    if record and record.operation == "@" and axes and name not in ("H", "robust_cov"):
        last = min(1, len(working.axes[axes[-1]].held) - 1)
        yield entry_line(working, name, record, (0, last)[-len(axes) :])
    if asides := " ".join(_asides(working, name, record)):
        yield Paragraph(asides, "aside")
    yield from _words(working, name, working[name], meaning(working, name))


def explain_entry(working: Working, name: str, index: Index) -> Iterator[Block]:
    record = None if name in READ_OFF else record_of(working.definition(name))
    yield Heading(say(f"steps.{name}.title"))
    if name == "XtX_inv":
        rule = row(Atom("[(XᵀX)⁻¹]ᵢⱼ"), op("="), Atom("Cⱼᵢ"), op("/"), Atom("det(XᵀX)"))
        yield Equation(rule)
        yield Paragraph(say("explain.cofactor"), "aside")
    elif record and len(stages := formula(name, working.definition(name))) > 1:
        yield equation(*stages)
    yield entry_line(working, name, record, index)
    yield from _words(working, name, working[name][index], entry_meaning(working, name, index))


def _words(working: Working, name: str, value: Any, sentences: Iterator[str]) -> Iterator[Block]:
    if np.isfinite(np.asarray(value, float)).all() or not (
        reasons := why_undefined(working.model, name)
    ):
        yield from map(Paragraph, sentences)
    else:
        yield from (Paragraph(reason, "note") for reason in reasons)
