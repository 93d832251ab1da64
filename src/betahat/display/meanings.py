"""What a step means for these columns."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from betahat.data.syntax import names_in, without_backticks
from betahat.display.notation import notation
from betahat.display.values import percent, probability
from betahat.display.working import Working, on_show
from betahat.engine.arithmetic import rounded
from betahat.language import has_message, say

LARGEST_IN_DATA = ("residuals", "leverage", "rstandard", "rstudent", "cooks_distance", "dffits")


def coefficient_meaning(working: Working, j: int) -> str:
    model, design = working.model, working.model.design
    value, recipe = float(working["beta"][j]), design.recipes[j]
    words = {"name": model.labels[j], "response": model.response_name, "value": value}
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
    return say(
        key, **words, factor=without_backticks(str(variable)), level=level, baseline=baseline
    )


def meaning(working: Working, name: str) -> Iterator[str]:
    model, value = working.model, working[name]
    key = f"steps.{name}.meaning"
    words: dict[str, Any] = {
        "response": model.response_name,
        "n": model.system.n,
        "p": model.system.p,
    }
    words |= {"columns": model.labels, "level": percent(working.graph.given.get("level", 0.95))}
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
    is_forecast = name in ("prediction", "mean_interval", "new_interval")
    if is_forecast and float(working["h0"]) > model.value("leverage").max() * (1 + 1e-9):
        yield say("steps.h0.beyond")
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
        first, second = (*labels, working.model.response_name)[:2]
        yield say("explain.sum_of_products", first=first, second=second, n=working.model.system.n)
    else:
        yield say("explain.entry_of", labels=labels) + " " + next(meaning(working, name))


def decision(p_value: Any, level: Any = 0.95) -> str:
    p, alpha = float(rounded(p_value)), float(1 - level)
    key = "results.reject" if p < alpha else "results.keep"
    return "" if np.isnan(p) else say(key, p=probability(p), alpha=percent(alpha))
