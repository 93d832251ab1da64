"""A task in words: its question, its data, and the fields to fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from betahat.display import values
from betahat.display.document import Atom, Block, Paragraph, Table, equation, op
from betahat.display.meanings import percent
from betahat.display.notation import DATA_LIKE, notation
from betahat.display.steps import relation
from betahat.display.working import MatrixWorking, Working
from betahat.engine.column import Column
from betahat.engine.distributions import F_quantile, t_quantile
from betahat.engine.roots import Root
from betahat.language import decimal, has_message, say
from betahat.practice.key import DECISIONS
from betahat.practice.tasks import Chain, Choice, Expression, Function, Numbers, Task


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


def texts(task: Task, part: str) -> Iterator[Paragraph]:
    if has_message(key := f"{task.key}.{part}"):
        yield from (
            Paragraph(" ".join(text.split())) for text in say(key, **task.values).split("\n\n")
        )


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
        return [_step_field(working, name, shape) for name, shape in task.shapes().items()]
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


def question(task: Task) -> Iterator[Block]:
    if isinstance(task, Chain) and task.story:
        yield Paragraph(str(task.story))
    yield from texts(task, "question")
    if isinstance(task, Chain) and task.fit and task.show_data:
        yield data_table(task)
    givens = [(symbol, "=", values.plain_matrix(value)) for symbol, value in task.given.items()]
    if isinstance(task, Chain):
        working = working_for(task)
        for name in task.show:
            value, (symbol, axes, _) = working[name], notation(name)
            entries = working.entries(value, axes)
            has_roots = any(isinstance(entry, Root) for entry in entries)  # no use to a calculator
            write, exact = (
                values.decimals(entries)
                if has_roots
                else values.shortest(entries, name in DATA_LIKE)
            )
            if task.layout != "anova" or name not in ANOVA_CELLS:
                givens.append((symbol, relation(exact).text, working.written(value, axes, write)))
    for start in range(0, len(givens), 3):
        items = [
            (Atom("\u2003\u2003"), Atom(s), op(sign), v) for s, sign, v in givens[start : start + 3]
        ]
        yield equation(*[item for group in items for item in group][1:])
    if isinstance(task, Chain):
        yield from _statistical_tables(task)
    if instruction := _instruction(task):
        yield Paragraph(instruction, "aside")


ANOVA_ROWS = {
    "regression": ("df_model", "SSR", "MSR", "F"),
    "error": ("df_error", "SSE", "MSE", ""),
    "total": ("df_total", "SSTO", "", ""),
}
ANOVA_CELLS = {name for names in ANOVA_ROWS.values() for name in names}


def data_table(chain: Chain) -> Table:
    assert chain.fit is not None
    design = chain.fit.model.design
    names = [*design.formula.predictor_names, *design.formula.names[:1]]

    def cells(name: str) -> list[str]:
        variable = design.frame.variables[name]
        if isinstance(variable, Column):
            return [values.cell(value, 6) for value in variable.fractions()]
        return [variable.levels[code] for code in variable.codes]

    if design.system.n > 12:
        return Table(
            ["i", *names],
            list(zip(map(str, range(1, design.system.n + 1)), *map(cells, names), strict=True)),
            0,
        )
    return Table(
        ["i", *map(str, range(1, design.system.n + 1))], [[name, *cells(name)] for name in names]
    )


def _statistical_tables(chain: Chain) -> Iterator[Block]:
    """The rows that the task needs, among enough others that the student must choose."""
    key = chain.answer_key
    needed = {step for name in chain.ask for step in key.ancestors(name)} - set(chain.show)
    if not needed & {"t_critical", "F_critical", "partial_critical"}:
        return
    df, level = key.truth("df_error"), float(chain.level)
    dfs = range(max(1, df - 1), df + key.truth("p") + 1)
    if "t_critical" in needed:
        yield Paragraph(say("practice.t_table"), "aside")
        quantiles = [
            [decimal(q), *(decimal(t_quantile(q, d), places=3) for d in dfs)]
            for q in (level, (1 + level) / 2)
        ]
        yield Table([say("tables.df"), *map(str, dfs)], quantiles)
    if needed & {"F_critical", "partial_critical"}:
        yield Paragraph(say("practice.F_table", alpha=percent(1 - level)), "aside")
        tops = range(1, key.truth("p") + 1)
        rows = [
            [f"df₁ = {top}", *(decimal(F_quantile(level, top, d), places=3) for d in dfs)]
            for top in tops
        ]
        yield Table(["df₂", *map(str, dfs)], rows)


def _instruction(task: Task) -> str:
    if isinstance(task, Expression):
        text = say("practice.symbols", symbols=[symbol.split("|")[0] for symbol in task.symbols])
        return f"{text} {say('practice.matrices')}" if task.has_matrices else text
    if isinstance(task, Numbers):
        return "" if task.decimals is None else say("practice.rounding", decimals=task.decimals)
    if not isinstance(task, Chain) or not task.show_instruction:
        return ""
    key = task.answer_key
    if all(key.must_be_exact(name) for name in task.ask):
        return say("practice.exactly")
    usual, inverse = key.decimals_for(""), key.decimals_for("XtX_inv")
    text = (
        say("practice.three_digits") if usual is None else say("practice.rounding", decimals=usual)
    )
    return (
        f"{text} {say('practice.inverse', decimals=inverse)}"
        if "XtX_inv" in task.ask and inverse != usual
        else text
    )


def plain_label(field: Field) -> str:
    symbol, _, subscript = field.label.partition("_")
    return f"{symbol}({subscript})" if subscript and not field.in_words else field.label


def step_label(name: str) -> str:
    return (
        say("practice.decision")
        if name in DECISIONS
        else plain_label(Field(name, notation(name).symbol))
    )
