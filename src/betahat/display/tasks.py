"""A task in words: its question, its data, and how to answer."""

from collections.abc import Iterator
from functools import singledispatch

from betahat.display import values
from betahat.display.document import Atom, Block, Math, Paragraph, Row, Table, equation, op, row
from betahat.display.fields import (
    ANOVA_CELLS,
    working_for,
)
from betahat.display.formulas import joined
from betahat.display.notation import DATA_LIKE, notation
from betahat.display.steps import relation
from betahat.display.values import percent
from betahat.engine.column import Column
from betahat.engine.distributions import F_quantile, t_quantile
from betahat.engine.roots import Root
from betahat.language import decimal, has_message, say, sentences
from betahat.practice.tasks import Chain, Expression, Numbers, Task


def texts(task: Task, part: str) -> Iterator[Paragraph]:
    if has_message(key := f"{task.key}.{part}"):
        yield from (
            Paragraph(" ".join(text.split())) for text in say(key, **task.values).split("\n\n")
        )


@singledispatch
def question(task: Task) -> Iterator[Block]:
    yield from texts(task, "question")
    yield from _in_threes(_given(task))
    if instruction := _instruction(task):
        yield Paragraph(instruction, "aside")


@question.register
def _(chain: Chain) -> Iterator[Block]:
    if chain.story:
        yield Paragraph(str(chain.story))
    yield from texts(chain, "question")
    if chain.fit and chain.show_data:
        yield data_table(chain)
    yield from _in_threes([*_given(chain), *_given_steps(chain)])
    yield from _statistical_tables(chain)
    if chain.show_instruction:
        yield Paragraph(_rounding(chain), "aside")


def _given(task: Task) -> list[Math]:
    return [row(Atom(symbol), op("="), values.plain_matrix(v)) for symbol, v in task.given.items()]


def _given_steps(chain: Chain) -> Iterator[Row]:
    working = working_for(chain)
    for name in chain.show:
        if chain.layout == "anova" and name in ANOVA_CELLS:
            continue
        value, (symbol, axes, _) = working[name], notation(name)
        entries = working.entries(value, axes)
        if any(isinstance(entry, Root) for entry in entries):  # no use to a calculator
            write, exact = values.decimals(entries)
        else:
            write, exact = values.shortest(entries, name in DATA_LIKE)
        yield row(Atom(symbol), relation(exact), working.written(value, axes, write))


def _in_threes(givens: list[Math]) -> Iterator[Block]:
    for start in range(0, len(givens), 3):
        yield equation(joined(givens[start : start + 3], Atom("\u2003\u2003")))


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
    if isinstance(task, Numbers) and task.decimals is not None:
        return say("practice.rounding", decimals=task.decimals)
    return ""


def _rounding(chain: Chain) -> str:
    key = chain.answer_key
    if all(key.must_be_exact(name) for name in chain.ask):
        return say("practice.exactly")
    usual, inverse = key.decimals_for(""), key.decimals_for("XtX_inv")
    text = say("practice.three_digits" if usual is None else "practice.rounding", decimals=usual)
    if "XtX_inv" in chain.ask and inverse != usual:
        return sentences(text, say("practice.inverse", decimals=inverse))
    return text
