"""A fit as a whole: its summary table and its worked solution."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from betahat.analysis.anova import Anova
from betahat.analysis.arguments import checked_level
from betahat.analysis.prediction import prediction_graph
from betahat.display.document import Block, Heading, Paragraph, Table
from betahat.display.methods import METHODS, explain_method
from betahat.display.notation import notation
from betahat.display.notes import data_notes, notes, route_note, why_undefined
from betahat.display.steps import explain_entry, explain_step
from betahat.display.tables import table
from betahat.display.values import cell, probability
from betahat.display.working import Working
from betahat.errors import BetahatError, RankError, one_of
from betahat.language import say
from betahat.model import Model
from betahat.textbook.steps import STEP_NAMES

WHOLE_SOLUTION = (
    *("X", "y", "XtX", "Xty", "det", "XtX_inv", "beta", "fitted", "residuals"),
    *("y_bar", "SSE", "SSR", "SSTO", "df_model", "df_error", "df_total", "MSR", "MSE", "s"),
    *("R2", "R2_adj", "F", "p_value", "cov", "se", "t", "t_p_values"),
)
AT_A_LEVEL = ("t_critical", "F_critical", "conf_int")
AT_A_NEW_ROW = {
    "prediction": ("x0", "prediction"),
    "se_mean": ("h0", "se_mean"),
    "se_new": ("h0", "se_new"),
    "mean_interval": ("x0", "prediction", "h0", "se_mean", "t_critical", "mean_interval"),
    "new_interval": ("x0", "prediction", "h0", "se_new", "t_critical", "new_interval"),
}
EXPLAINABLE = (*STEP_NAMES, "y_bar", "s_deleted", *AT_A_LEVEL, *AT_A_NEW_ROW, *METHODS)


def title(model: Model) -> str:
    formula = str(model.design.formula)
    return formula if len(formula) < 200 else formula[:150] + " … " + formula[-40:]


def summary(model: Model) -> Iterator[Block]:
    yield Heading(title(model))
    yield from notes(data_notes(model))
    try:
        model.value("beta")
    except RankError as error:
        yield Paragraph(str(error), "note")
        return
    value = model.value
    columns = {"term": model.names, "estimate": value("beta"), "se": value("se"), "t": value("t")}
    yield table(columns | {"p_value": value("t_p_values")}, most=60)
    kind = "uncentred" if model.system.constant is None else "centred"
    yield Paragraph(say("results.summary.s", s=value("s"), df=value("df_error"), n=model.system.n))
    yield Paragraph(say(f"results.summary.{kind}", R2=value("R2"), adjusted=value("R2_adj")))
    if model.slopes:
        df = {"df1": value("df_model"), "df2": value("df_error")}
        yield Paragraph(
            say("results.summary.F", F=value("F"), **df, p=probability(value("p_value")))
        )
    yield from notes(why_undefined(model))
    quartiles = np.quantile(value("residuals"), [0, 0.25, 0.5, 0.75, 1])
    header = [say(f"tables.{name}") for name in ("least", "q1", "median", "q3", "greatest")]
    yield Table(["", *header], [[say("tables.all_residuals"), *map(cell, quartiles)]])
    yield Paragraph(route_note(model), "aside")


def whole_solution(model: Model) -> Iterator[Block]:
    yield Heading(title(model), 1)
    yield from notes(data_notes(model))
    yield Paragraph(route_note(model), "aside")
    working = Working(model)
    for name in WHOLE_SOLUTION:
        if name == "y_bar" and model.system.constant is None:
            continue
        try:
            yield from list(explain_step(working, name))
        except RankError as error:
            yield Paragraph(str(error), "note")
            return
    yield Heading(say("results.anova.title"))
    yield table(Anova(model, model.default).columns())


def explain(
    model: Model, name: str | None, entry: Any, level: Any, new: Any, simultaneous: bool
) -> Iterator[Block]:
    model.require_size_for("XtX" if name not in ("X", "y", "n", "p", "k", "rank") else "X")
    if name is None:
        if entry is not None:
            raise BetahatError("entry_needs_step")
        yield from whole_solution(model)
        return
    if one_of(name, EXPLAINABLE, "step") in METHODS:
        yield from explain_method(model, name)
    elif name in AT_A_NEW_ROW:
        interval = "new" if "new" in name else "mean"
        working = Working(model, prediction_graph(model, new, interval, level, simultaneous))
        for step in AT_A_NEW_ROW[name]:
            step = "scheffe" if simultaneous and step == "t_critical" else step
            yield from explain_step(
                working,
                step,
                working.graph.replacements.get(step)
                if step == name and "interval" in step
                else None,
            )
    else:
        axes, graph = (
            notation(name).axes.replace("2", ""),
            model.best.where(level=checked_level(level)),
        )
        if entry is None:
            yield from explain_step(Working(model, graph), name)
        else:
            index = _checked_entry(model, name, axes, entry)
            working = Working(
                model, graph, [i for axis, i in zip(axes, index, strict=True) if axis == "n"]
            )
            held = tuple(
                working.axes[axis].held.index(i) for axis, i in zip(axes, index, strict=True)
            )
            yield from explain_entry(working, name, held)
    if not model.is_exact:
        yield Paragraph(route_note(model), "aside")


def _checked_entry(model: Model, name: str, axes: str, entry: Any) -> list[int]:
    sizes = [
        {"n": model.system.n, "p": model.system.p, "k": len(model.slopes)}[axis] for axis in axes
    ]
    given = list(entry) if isinstance(entry, tuple | list) else [entry]
    numbers = given[:1] if len(sizes) == 1 and given[1:] == [1] else given
    if (
        not sizes
        or len(numbers) != len(sizes)
        or any(i not in range(1, n + 1) for i, n in zip(numbers, sizes, strict=True))
    ):
        raise BetahatError(
            "entry",
            step=name,
            shape=" × ".join(map(str, [*sizes, 1, 1][:2])),
            entry=str(entry)[:40],
        )
    return [int(i) - 1 for i in numbers]
