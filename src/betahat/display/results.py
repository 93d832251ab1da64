"""Each result as a short summary, and with its working."""

from collections.abc import Iterator
from functools import singledispatch

import numpy as np

from betahat.analysis.anova import Anova, SequentialAnova
from betahat.analysis.assumptions import Assumptions
from betahat.analysis.box_cox import BoxCox
from betahat.analysis.coefficients import Robust
from betahat.analysis.collinearity import Collinearity
from betahat.analysis.comparison import Comparison
from betahat.analysis.hypotheses import CorrelationTest, FTest, TTest
from betahat.analysis.residual_checks import (
    BreuschPagan,
    DurbinWatson,
    ResidualIntervals,
    ShapiroWilk,
)
from betahat.analysis.restrictions import RestrictionTest
from betahat.analysis.result import Result
from betahat.analysis.selection import Selection
from betahat.analysis.surfaces import Surfaces
from betahat.display import values
from betahat.display.document import (
    Atom,
    Block,
    Fence,
    Heading,
    Over,
    Paragraph,
    Power,
    Table,
    equation,
    op,
    row,
)
from betahat.display.fits import title
from betahat.display.meanings import decision
from betahat.display.notes import data_notes, notes, why_undefined
from betahat.display.steps import calculation, explain_step
from betahat.display.tables import table
from betahat.display.values import percent
from betahat.display.working import Working
from betahat.engine.graph import Graph
from betahat.language import decimal, say
from betahat.language.numerals import linear_text
from betahat.model import Model
from betahat.textbook import inference

SIGNS = {"two-sided": "≠", "greater": ">", "less": "<"}
UNDEFINED_THROUGH = {"residual_intervals": "residual_intervals", "robust": "robust_se"}
# Steps that a result defines its own way. Any other replacement is only a route to the value.
OWN_FORMS = ("t_test_p", "t_critical", "extra_SS", "breusch_pagan")


def summary(result: Result) -> Iterator[Block]:
    yield from _opening(result)
    yield from findings(result)
    if result.kind != "assumptions":
        yield from notes(_reasons(result))


def explanation(result: Result) -> Iterator[Block]:
    yield from _opening(result)
    yield Paragraph(say(f"results.{result.kind}.idea"))
    yield from working(result)
    yield Heading(say("results.result"))
    yield from findings(result)


def _opening(result: Result) -> Iterator[Block]:
    yield Heading(say(f"results.{result.kind}.title"))
    yield Paragraph(title(result.model), "aside")
    yield from notes(data_notes(result.model))


def _reasons(result: Result) -> list[str]:
    name = UNDEFINED_THROUGH.get(result.kind)
    if name and np.isfinite(result.graph[name]).all():
        return []
    return why_undefined(
        result.model, name or ("F" if result.kind in ("anova", "breusch_pagan") else "s")
    )


def _steps(model: Model, graph: Graph, *names: str, words: bool = False) -> Iterator[Block]:
    sheet = Working(model, graph)
    for name in names:
        rule = graph.replacements.get(name) if name in OWN_FORMS else None
        yield from explain_step(sheet, name, rule) if words else calculation(sheet, name, rule)


@singledispatch
def findings(result: Result) -> Iterator[Block]:
    yield table(result.columns())


@singledispatch
def working(result: Result) -> Iterator[Block]:
    raise NotImplementedError


@findings.register
def _(test: TTest | CorrelationTest) -> Iterator[Block]:
    name = f"β({test.column})" if isinstance(test, TTest) else "ρ"
    value = values.cell(test.graph.given.get("hypothesis", 0), 12)
    yield Paragraph(f"H₀: {name} = {value};  H₁: {name} {SIGNS[test.alternative]} {value}")
    yield table(test.columns())
    yield Paragraph(decision(test.p_value, test.graph["level"]))


@working.register
def _(test: TTest | CorrelationTest) -> Iterator[Block]:
    statistic = ["t_statistic"] if isinstance(test, TTest) else ["Sxx", "Sxy", "Syy", "r", "r_t"]
    yield from _steps(test.model, test.graph, *statistic, "df_error", "t_critical", "t_test_p")


@findings.register
def _(test: FTest) -> Iterator[Block]:
    if isinstance(test, RestrictionTest):
        equations = [
            f"{linear_text(r[:-1], [f'β({n})' for n in test.model.names])} = {values.cell(r[-1])}"
            for r in test.rows
        ]
        yield Paragraph("H₀: " + "; ".join(equations))
    else:
        yield Paragraph(say("results.compare.hypothesis"))
    yield table(test.columns())
    yield Paragraph(decision(test.p_value))


@working.register
def _(test: RestrictionTest) -> Iterator[Block]:
    yield from _steps(
        test.model, test.graph, "C", "d", "discrepancy", "extra_SS", "partial_F", "partial_p"
    )


@working.register
def _(test: Comparison) -> Iterator[Block]:
    yield from _steps(
        test.model, test.graph, "extra_SS", "df_extra", "MSE", "partial_F", "partial_p"
    )
    yield Paragraph(say("results.compare.from_R2"))
    yield from calculation(
        Working(test.model, test.graph), "partial_F", inference.partial_F_from_R2
    )


@working.register
def _(anova: Anova) -> Iterator[Block]:
    names = ("SSR", "SSE", "SSTO", "df_model", "df_error", "df_total", "MSR", "MSE", "F", "p_value")
    yield from _steps(anova.model, anova.model.best, *names, words=True)


@working.register
def _(anova: SequentialAnova) -> Iterator[Block]:
    for term, graph in list(anova.tests.items())[:12]:
        yield Heading(term)
        yield from _steps(anova.model, graph, "extra_SS", "partial_F")


@findings.register(Selection)
def _(selection: Selection[object]) -> Iterator[Block]:
    yield table(selection.columns())
    yield Paragraph(say("results.step.caution", criterion=selection.criterion))


@working.register(Selection)
def _(selection: Selection[object]) -> Iterator[Block]:
    yield Paragraph(
        say("results.step.score", criterion=selection.criterion, penalty=selection.penalty)
    )
    for formula, options in zip(selection.columns()["model"], selection.rounds, strict=True):
        yield Heading(formula)
        moves = [option.move or say("results.step.stay") for option in options]
        yield table(
            {
                "move": moves,
                "p": [o.rank for o in options],
                "SSE": [o.SSE for o in options],
                "score": [o.score for o in options],
            }
        )


@findings.register
def _(surfaces: Surfaces) -> Iterator[Block]:
    yield table(surfaces.columns())
    yield Paragraph(say("results.surfaces.reading"))
    if left_out := [say(f"tables.{kind}") for kind in surfaces.undetermined]:
        yield Paragraph(say("results.surfaces.undetermined", surfaces=left_out), "note")
    pinned = (model for model in surfaces.models.values() if np.isnan(model.value("loo_error")))
    yield from notes(next((why_undefined(model, "loo_error") for model in pinned), []))


@working.register
def _(surfaces: Surfaces) -> Iterator[Block]:
    for kind, model in surfaces.models.items():
        yield Heading(f"{say(f'tables.{kind}')}: {title(model)}")
        yield from _steps(model, model.default, "MSE", "s", "PRESS", "loo_error")


@findings.register
def _(result: ResidualIntervals) -> Iterator[Block]:
    columns, level = result.columns(), result.graph["level"]
    flagged, n = columns.pop("flagged"), result.model.system.n
    yield table(
        columns if n <= 30 or not flagged.any() else {k: v[flagged] for k, v in columns.items()}
    )
    words = {"rows": result.flagged, "expected": float(n * (1 - level)), "level": percent(level)}
    yield Paragraph(
        say(f"results.residual_intervals.{'some' if flagged.any() else 'none'}", **words)
    )


@working.register
def _(result: ResidualIntervals) -> Iterator[Block]:
    yield from _steps(result.model, result.graph, "s_deleted", "residual_intervals")


@findings.register
def _(test: BreuschPagan | ShapiroWilk) -> Iterator[Block]:
    yield Paragraph(say(f"results.{test.kind}.hypothesis"))
    yield table(test.columns())
    yield Paragraph(decision(test.p_value))
    if isinstance(test, ShapiroWilk) and not 3 <= test.model.system.n <= test.CALIBRATED_ROWS:
        yield Paragraph(say("results.shapiro_wilk.range", limit=test.CALIBRATED_ROWS), "note")


@working.register
def _(test: BreuschPagan) -> Iterator[Block]:
    yield from _steps(test.model, test.graph, "breusch_pagan", "breusch_pagan_p")


@working.register
def _(test: ShapiroWilk) -> Iterator[Block]:
    spread = float(np.var(test.model.value("residuals"))) * test.model.system.n
    rule = Over(
        Power(Fence(Atom("Σaᵢe₍ᵢ₎")), "²"), row(Atom("Σ"), Power(Fence(Atom("eᵢ − ē")), "²"))
    )
    numbers = Over(*(values.number(decimal(v, 6)) for v in (test.statistic * spread, spread)))
    yield equation(
        Atom("W"),
        op("="),
        rule,
        op("≈"),
        numbers,
        op("≈"),
        values.number(decimal(test.statistic, 6)),
    )


@findings.register
def _(test: DurbinWatson) -> Iterator[Block]:
    low, high = test.usual_range
    yield Paragraph(say("assumptions.neighbours", d=test.statistic, low=low, high=high))


@working.register
def _(test: DurbinWatson) -> Iterator[Block]:
    yield from _steps(test.model, test.graph, "durbin_watson")


@findings.register
def _(robust: Robust) -> Iterator[Block]:
    yield Paragraph(say(f"results.robust.{robust.variant}"))
    yield table(robust.columns())


@working.register
def _(robust: Robust) -> Iterator[Block]:
    yield from _steps(robust.model, robust.graph, "meat", "robust_cov", "robust_se")


@findings.register
def _(result: BoxCox) -> Iterator[Block]:
    yield table(result.columns())
    yield Paragraph(say("results.box_cox.reading", level=percent(result.graph["level"])))
    if np.isnan(result.lower + result.upper):
        yield Paragraph(say("results.box_cox.open"), "note")


@working.register
def _(result: BoxCox) -> Iterator[Block]:
    powers = sorted({-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, result.power})
    yield table(
        {
            "power": powers,
            "SSE": [result.SSE(p) for p in powers],
            "log_likelihood": [result.log_likelihood(p) for p in powers],
        }
    )
    yield Paragraph(
        say("results.box_cox.cutoff", g=result.geometric_mean, cutoff=decimal(result.cutoff, 6))
    )


@working.register
def _(result: Collinearity) -> Iterator[Block]:
    yield from _steps(result.model, result.model.best, "vif", words=True)


@findings.register
def _(result: Assumptions) -> Iterator[Block]:
    columns = result.columns()
    found = [
        say(f"assumptions.{finding}") + " " + e
        for finding, e in zip(columns["finding"], columns["evidence"], strict=True)
    ]
    header = [say(f"tables.{name}") for name in ("assumption", "meaning", "evidence", "remedy")]
    rows = zip(columns["assumption"], columns["meaning"], found, columns["remedy"], strict=True)
    yield Table(header, list(rows), words=4)
    yield Paragraph(say("assumptions.never_proved"))


@working.register
def _(result: Assumptions) -> Iterator[Block]:
    for test in result.tests:
        yield Heading(say(f"results.{test.kind}.title"))
        yield Paragraph(say(f"results.{test.kind}.idea"))
        yield from working(test)
