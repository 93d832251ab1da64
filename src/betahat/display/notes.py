"""What a reader must know about a fit: what was done to the data, and why a value is undefined."""

import numpy as np

from betahat.data.frame import Frame
from betahat.data.slips import lookalikes
from betahat.data.syntax import Name
from betahat.display.document import Block, Paragraph
from betahat.errors import RankError
from betahat.language import say
from betahat.model import PER_ROW_INFLUENCE, Model


def missing_note(frame: Frame) -> list[str]:
    shown = [str(row + 1) for row in (*frame.missing[:12], *frame.missing[12:][-1:])]
    return [say("notes.dropped_rows", count=len(frame.missing), rows=shown)] if shown else []


def data_notes(model: Model) -> list[str]:
    """What was done to the data on the way in."""
    notes = [*map(str, model.notes), *missing_note(model.design.frame)]
    for variable, levels in model.design.levels.items():
        if isinstance(variable, Name) and (pair := lookalikes(levels)):
            notes.append(
                say("notes.lookalike_levels", name=variable, first=pair[0], second=pair[1])
            )
    if model.system.constant is None:
        notes.append(say("notes.uncentred"))
    return notes


def route_note(model: Model) -> str:
    if model.system.exact:
        return say(f"notes.route_{model.solution.route}")
    columns = zip([*model.names, model.response_name], model.system.augmented, strict=True)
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
        reasons.append(say("notes.constant_response", response=model.response_name))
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


def notes(texts: list[str]) -> list[Block]:
    return [Paragraph(text, "note") for text in texts]
