"""The fields of a task: what each is called, and how many boxes it has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from betahat.display.notation import notation
from betahat.display.working import MatrixWorking, Working
from betahat.language import has_message, say
from betahat.practice.order import DECISIONS
from betahat.practice.tasks import Chain, Choice, Function, Task

ANOVA_ROWS = {
    "regression": ("df_model", "SSR", "MSR", "F"),
    "error": ("df_error", "SSE", "MSE", ""),
    "total": ("df_total", "SSTO", "", ""),
}
ANOVA_CELLS = {name for names in ANOVA_ROWS.values() for name in names}
# Steps that share a symbol with another, and what tells them apart.
WHICH = {
    **dict.fromkeys(("F", "p_value", "F_critical", "F_decision"), "overall"),
    **dict.fromkeys(("partial_F", "partial_p", "partial_critical", "partial_decision"), "partial"),
    **dict.fromkeys(("r", "r_t"), "correlation"),
    **{name: name for name in ("t_decision", "rstandard", "rstudent", "mean_interval")},
}


@dataclass(frozen=True)
class Field:
    """`label` is a symbol, unless `in_words`. `options` maps what is stored to what is shown."""

    name: str
    label: str
    shape: tuple[int, ...] = ()
    in_words: bool = False
    options: dict[str, str] | None = None
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()


def working_for(chain: Chain) -> Working:
    key = chain.answer_key
    return Working(key.model, key.graph) if key.model else MatrixWorking(key.graph)


def fields(task: Task) -> list[Field]:
    if isinstance(task, Choice):
        options = {
            name: say(f"{task.key}.options.{name}", **task.values) for name in task.shown_options()
        }
        return [Field("answer", "", options=options)]
    if isinstance(task, Chain):
        working = working_for(task)
        own = [_step_field(working, name, shape) for name, shape in task.shapes().items()]
        # Our own questions say which test they mean. A lecturer's may not, and may ask for several.
        return own if has_message(f"{task.key}.question") else list(map(_told_apart, own))
    shapes = {} if isinstance(task, Function) else task.shapes()
    return [
        Field(name, say(f"{task.key}.labels.{name}", **task.values), shape, True)
        for name, shape in shapes.items()
    ]


def _step_field(working: Working, name: str, shape: tuple[int, ...]) -> Field:
    if name in DECISIONS:
        options = {"1": say("practice.reject"), "0": say("practice.keep")}
        return Field(name, say("practice.decision"), in_words=True, options=options)
    symbol, axes, _ = notation(name)
    # Naming the columns of X would give its layout away.
    labels = [
        working.axes[a].labels if name != "X" and any(working.axes[a].labels) else () for a in axes
    ]
    labels = [
        names if len(names) == size else () for names, size in zip(labels, shape, strict=True)
    ]
    return Field(name, symbol, shape, False, None, *labels)


def plain_label(field: Field) -> str:
    symbol, _, subscript = field.label.partition("_")
    return f"{symbol}({subscript})" if subscript and not field.in_words else field.label


def _told_apart(field: Field) -> Field:
    if field.name not in WHICH:
        return field
    label = say(f"practice.which.{WHICH[field.name]}", label=plain_label(field))
    return replace(field, label=label, in_words=True)


def step_label(name: str) -> str:
    label = say("practice.decision") if name in DECISIONS else notation(name).symbol
    return plain_label(_told_apart(Field(name, label)))
