"""What a step means for these columns, and why a quantity is undefined."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from betahat.data.syntax import Name, names_in
from betahat.display.notation import notation
from betahat.display.values import probability
from betahat.display.working import Working, on_show
from betahat.engine.arithmetic import rounded
from betahat.errors import RankError
from betahat.language import decimal, has_message, say
from betahat.model import PER_ROW_INFLUENCE, Model

LARGEST_IN_DATA = ("residuals", "leverage", "rstandard", "rstudent", "cooks_distance", "dffits")


def percent(share: Any) -> str:
    share = float(share)
    return decimal(100 * share, 3 if share < 0.999 else 6)


def response_name(model: Model) -> str:
    response = model.design.formula.response
    return response.text if isinstance(response, Name) else str(response)


def data_notes(model: Model) -> list[str]:
    """What was done to the data on the way in."""
    notes, missing = [str(note) for note in model.notes], model.design.frame.missing
    if len(missing):
        shown = [str(row + 1) for row in (*missing[:12], *missing[12:][-1:])]
        notes.append(say("notes.dropped_rows", count=len(missing), rows=shown))
    if model.system.constant is None:
        notes.append(say("notes.uncentred"))
    return notes


def route_note(model: Model) -> str:
    if model.system.exact:
        return say(f"notes.route_{model.solution.route}")
    columns = zip([*model.names, response_name(model)], model.system.augmented, strict=True)
    inexact = [name for name, column in columns if not column.exact]
    return say(f"notes.approximate_{model.solution.route}", columns=inexact)


def why_undefined(model: Model, name: str | None = None) -> list[str]:
    """The reasons for any nan or ∞ in this step or, without a name, in the summary."""
    try:
        df, SSE, SSTO = map(model.value, ("df_error", "SSE", "SSTO"))
    except RankError:
        return []
    reasons = []
    if not SSTO:
        reasons.append(say("notes.constant_response", response=response_name(model)))
    if not df:
        reasons.append(say("notes.no_df", n=model.system.n))
    elif SSTO and not SSE:
        reasons.append(say("notes.perfect_fit"))
    if not model.slopes and name in (None, "MSR", "F", "p_value", "F_critical", "breusch_pagan_p"):
        reasons.append(say("notes.no_predictors"))
    if not reasons and name in (*PER_ROW_INFLUENCE, "loo_error", "residual_intervals", "robust_se"):
        if len(pinned := np.flatnonzero(model.value("leverage") == 1)):
            reasons.append(
                say(
                    "notes.leverage_one",
                    rows=[model.design.frame.row_label(i) for i in pinned[:13]],
                )
            )
        if df == 1 or not len(pinned):
            reasons.append(say("notes.one_df" if df == 1 else "notes.rest_perfect"))
    return reasons


def coefficient_meaning(working: Working, j: int) -> str:
    model, design = working.model, working.model.design
    value, recipe = float(working["beta"][j]), design.recipes[j]
    words = {"name": model.names[j], "response": response_name(model), "value": value}
    if j == model.system.constant:
        return say("steps.beta.constant" if model.slopes else "steps.beta.mean", **words)
    variable, level = recipe[0]
    own = {name for part, _ in recipe for name in names_in(part)}
    others = [term for term in design.formula.terms if j not in design.columns_of(term)]
    if len(recipe) > 1 or any(own & set(names_in(part)) for term in others for part in term):
        return say("steps.beta.entangled", **words)
    if level is None:
        return say(
            "steps.beta.partial_slope" if len(model.slopes) > 1 else "steps.beta.slope", **words
        )
    baseline = design.levels[variable][0]
    has_baseline = ((variable, baseline),) not in design.recipes
    key = "steps.beta.contrast" if has_baseline else "steps.beta.level"
    return say(key, **words, factor=str(variable), level=level, baseline=baseline)


def meaning(working: Working, name: str) -> Iterator[str]:
    model, value = working.model, working[name]
    key = f"steps.{name}.meaning"
    words: dict[str, Any] = {
        "response": response_name(model),
        "n": model.system.n,
        "p": model.system.p,
    }
    words |= {"columns": model.names, "level": percent(working.graph.given.get("level", 0.95))}
    if not np.ndim(value):
        words |= {
            "value": value if isinstance(value, int) else float(value),
            "percent": percent(value),
        }
        words["chance"] = probability(float(value))
    elif notation(name).axes == "2":
        words |= dict(zip(("lower", "upper"), value, strict=True))
    if name in LARGEST_IN_DATA:
        everywhere = model.value(name)
        i = int(np.argmax(np.round(np.nan_to_num(np.abs(everywhere)), 12)))
        words |= {"row": model.design.frame.row_label(i), "value": everywhere[i]}
    if model.system.constant is None and has_message(f"steps.{name}.uncentred"):
        key = f"steps.{name}.uncentred"
    if name in ("det", "rank") and model.solution.dependencies:
        key, words["relations"] = f"steps.{name}.deficient", model.relations(model.solution)
    if name in ("mean_interval", "new_interval") and name in working.graph.replacements:
        key = f"steps.{name}.simultaneous"
    yield say(key, **words)
    if name == "beta":
        yield from (coefficient_meaning(working, j) for j in on_show(model.system.p, 8))


def entry_meaning(working: Working, name: str, index: tuple[int, ...]) -> Iterator[str]:
    axes = notation(name).axes[: len(index)]
    labels = [working.axes[axis].labels[i] for axis, i in zip(axes, index, strict=True)]
    labels = [
        say("explain.row", row=t) if axis == "n" else t
        for axis, t in zip(axes, labels, strict=True)
    ]
    if name == "beta":
        yield coefficient_meaning(working, index[0])
    elif name in ("XtX", "Xty"):
        first, second = (*labels, response_name(working.model))[:2]
        yield say("explain.sum_of_products", first=first, second=second, n=working.model.system.n)
    else:
        yield say("explain.entry_of", labels=labels) + " " + next(meaning(working, name))


def decision(p_value: Any, level: Any = 0.95) -> str:
    p, alpha = float(rounded(p_value)), float(1 - level)
    key = "results.reject" if p < alpha else "results.keep"
    return "" if np.isnan(p) else say(key, p=probability(p), alpha=percent(alpha))
