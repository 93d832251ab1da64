"""The other textbook ways to a fit: tables of sums, written-out equations, and the derivations."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from betahat import limits
from betahat.analysis.by_hand import METHODS as ELIMINATIONS
from betahat.analysis.sums import scalar_graph
from betahat.display import values
from betahat.display.by_hand import Hand
from betahat.display.document import (
    Atom,
    Block,
    Heading,
    Math,
    Over,
    Paragraph,
    Table,
    equation,
    op,
)
from betahat.display.notation import notation
from betahat.display.steps import calculation, result
from betahat.display.working import Working
from betahat.engine.arithmetic import rounded
from betahat.errors import LimitError
from betahat.fit import Exact
from betahat.language import say
from betahat.language.numerals import lowered, raised
from betahat.model import Model
from betahat.symbols import to_sympy

METHODS = (*ELIMINATIONS, "sums", "normal_equations", "scalar", "derivation", "decomposition")


def explain_method(model: Model, method: str) -> Iterator[Block]:
    if model.system.p > limits.BY_HAND_SIZE:
        raise LimitError("by_hand_too_large", limit=limits.BY_HAND_SIZE)
    first = int(model.system.constant != 0)
    unknowns = [f"β̂{lowered(j + first)}" for j in range(model.system.p)]
    hand = Hand(model.exact["XtX"], model.exact["Xty"], "XᵀX", unknowns, model.system.exact)
    if method in ELIMINATIONS:
        yield from hand.explain(method)
        return
    yield Heading(say(f"hand.{method}.title"))
    yield Paragraph(say(f"hand.{method}.idea"))
    write_ups = {
        "sums": _sums,
        "normal_equations": _normal_equations,
        "scalar": _scalar,
        "derivation": _derivation,
        "decomposition": _decomposition,
    }
    yield from write_ups[method](model, hand)
    if hand.rounded_any:
        yield Paragraph(say("hand.rounded"), "aside")


def _sums(model: Model, hand: Hand) -> Iterator[Block]:
    working = Working(model, model.exact)
    Z, sums = np.column_stack([working["X"], working["y"]]), model.exact_solution.sums
    sums = sums if model.system.exact else rounded(sums)
    names, columns = [*model.labels, model.response_name], [*model.slopes, model.system.p]
    pairs = list(combinations_with_replacement(columns, 2))
    header = [names[j] for j in columns] + [
        f"{names[i]}²" if i == j else f"{names[i]}·{names[j]}" for i, j in pairs
    ]
    rows = [
        ["⋮"] * (len(header) + 1)
        if r is None
        else [
            working.axes["n"].labels[r],
            *(values.cell(v, 6) for v in (*Z[r, columns], *(Z[r, i] * Z[r, j] for i, j in pairs))),
        ]
        for r in working.axes["n"].shown(10)
    ]
    whole = [model.system.augmented[j] for j in columns]
    plain = (
        [Fraction(c.integers()[0].sum(), c.integers()[1]) for c in whole]
        if model.system.constant is None
        else sums[model.system.constant, columns]
    )
    totals = [*plain, *(sums[pair] for pair in pairs)]
    yield Table(["", *header], [*rows, ["Σ", *(values.cell(total, 6) for total in totals)]])
    for name in ("XtX", "Xty"):
        yield equation(Atom(notation(name).symbol), *result(working, name))


def _normal_equations(model: Model, hand: Hand) -> Iterator[Block]:
    yield equation(Atom("XᵀX"), Atom("\u2009β̂"), op("="), Atom("Xᵀy"))
    for weights, right in zip(model.exact["XtX"], model.exact["Xty"], strict=True):
        yield equation(hand.linear(weights, hand.unknowns), op("="), hand.write(right))


def _scalar(model: Model, hand: Hand) -> Iterator[Block]:
    k = min(2, max(1, len(model.slopes)))
    working = Working(model, scalar_graph(model, k))
    names = ["Sxx", "Sxy", "Syy", "x_bar", "slope", "intercept", "r"]
    if k == 2:
        yield Paragraph(
            say(
                "hand.scalar.two",
                first=model.labels[model.slopes[0]],
                second=model.labels[model.slopes[1]],
            )
        )
        for name in ("S11", "S22", "S12", "S1y", "S2y"):
            yield equation(Atom(notation(name).symbol), *result(working, name))
        names = ["r12", "slope1", "slope2", "plane_intercept", "se_slope1", "se_slope2"]
    for name in names:
        yield from calculation(working, name)


def _polynomial(expression: Any, b: Any, hand: Hand) -> Math:
    letters = [f"b{lowered(int(str(symbol)[2:]))}" for symbol in b]
    terms = sorted(expression.as_poly(*b).terms(), key=lambda term: sum(term[0]))
    names = [
        "".join(
            letter + raised(k) if k > 1 else letter
            for letter, k in zip(letters, powers, strict=True)
            if k
        )
        for powers, _ in terms
    ]
    return hand.linear([Fraction(int(c.p), int(c.q)) for _, c in terms], names)


def _derivation(model: Model, hand: Hand) -> Iterator[Block]:
    proof = Exact(model).least_squares()
    expanded = [Atom("yᵀy"), op("−"), Atom("2bᵀXᵀy"), op("+"), Atom("bᵀXᵀXb")]
    yield equation(
        Atom("SSE(b)"), op("="), *expanded, op("="), _polynomial(proof.SSE, proof.b, hand)
    )
    yield Paragraph(say("hand.derivation.differentiate"))
    for symbol, derivative in zip(proof.b, proof.gradient, strict=True):
        left = Over(Atom("∂SSE"), Atom(f"∂b{lowered(int(str(symbol)[2:]))}"))
        yield equation(left, op("="), _polynomial(derivative, proof.b, hand))
    yield Paragraph(say("hand.derivation.solve"))
    yield from _normal_equations(model, hand)
    yield Paragraph(say("hand.derivation.minimum"))


def _decomposition(model: Model, hand: Hand) -> Iterator[Block]:
    proof, working = Exact(model).least_squares(), Working(model)
    if model.system.constant is None:
        yield Paragraph(say("notes.uncentred"), "note")
    cross = Atom("2Σŷᵢeᵢ" if model.system.constant is None else "2Σ(ŷᵢ − ȳ)eᵢ")
    yield equation(Atom("SSTO"), op("="), Atom("SSR"), op("+"), Atom("SSE"), op("+"), cross)
    yield Paragraph(say("hand.decomposition.cross"))
    gap = proof.SSTO - proof.SSR - proof.SSE
    yield equation(cross, op("="), _polynomial(gap, proof.b, hand))
    at_beta = gap.xreplace(dict(zip(proof.b, to_sympy(model.exact["beta"]), strict=True)))
    yield Paragraph(say("hand.decomposition.vanishes", value=round(float(at_beta), 9)))
    sums = [hand.write(working.model.exact[name]) for name in ("SSTO", "SSR", "SSE")]
    yield equation(sums[0], op("="), sums[1], op("+"), sums[2])
