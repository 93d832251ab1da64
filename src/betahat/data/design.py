"""The design matrix of a formula, with R's columns, order and names."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from operator import mul
from typing import Any

import numpy as np

from betahat import limits
from betahat.data.formula import Formula, Term
from betahat.data.frame import Frame, Source
from betahat.data.syntax import Node
from betahat.data.transforms import evaluate, number_column
from betahat.data.variables import Factor, Variable, as_factor
from betahat.engine.column import Column, ones
from betahat.engine.system import System
from betahat.errors import DataError, LimitError

INTERCEPT = "(Intercept)"

# What one column is the product of: variables, each with its level if it is a factor.
Recipe = tuple[tuple[Node, str | None], ...]


@dataclass(frozen=True, eq=False)
class Design:
    formula: Formula
    frame: Frame
    system: System
    recipes: tuple[Recipe, ...]
    levels: Mapping[Node, tuple[str, ...]]

    @property
    def names(self) -> list[str]:
        joined = (":".join(f"{v}{level or ''}" for v, level in recipe) for recipe in self.recipes)
        return [name or INTERCEPT for name in joined]

    def columns_of(self, term: Term) -> list[int]:
        return [j for j, recipe in enumerate(self.recipes) if tuple(v for v, _ in recipe) == term]

    def subset(self, kept: list[int]) -> "Design":
        recipes = tuple(self.recipes[j] for j in kept)
        return replace(self, system=self.system.subset(kept), recipes=recipes)

    def new_rows(self, data: Any) -> tuple[tuple[Column, ...], Frame]:
        """The same columns for new data."""
        names = self.formula.predictor_names
        frame = self._new_frame(data, names)
        if len(frame.missing):
            raise DataError("new_missing", row=int(frame.missing[0]) + 1)
        values: dict[Node, Variable] = {}
        for variable in self.formula.variables:
            if variable not in self.levels:
                values[variable] = number_column(variable, frame)
                continue
            raw = frame.variables.get(getattr(variable, "text", ""))
            values[variable] = factor = as_factor(evaluate(variable, frame) if raw is None else raw)
            if unseen := set(factor[:].levels) - set(self.levels[variable]):
                known = self.levels[variable]
                raise DataError("unseen_level", name=str(variable), level=min(unseen), known=known)
        return _columns(self.recipes, values, len(frame.rows)), frame

    def _new_frame(self, data: Any, names: list[str]) -> Frame:
        if hasattr(data, "items") and not hasattr(
            data, "columns"
        ):  # one row may hold plain numbers
            n = max((len(v) for _, v in data.items() if np.ndim(v)), default=1)
            data = {name: v if np.ndim(v) else [v] * n for name, v in data.items()}
        elif (
            not hasattr(data, "keys") and not isinstance(data, str) and not hasattr(data, "suffix")
        ):
            rows, constant = np.array(data, object, ndmin=1), self.system.constant
            rows = (
                rows.reshape(-1, 1) if rows.ndim == 1 and len(names) == 1 else np.atleast_2d(rows)
            )
            if constant is not None and () not in self.recipes and rows.shape[1] == len(names) - 1:
                rows = np.insert(rows, constant, 1, axis=1)
            if rows.ndim != 2 or rows.shape[1] != len(names):
                raise DataError("new_width", names=names)
            data = dict(zip(names, rows.T, strict=True))
        source = Source(data, names)
        if names:
            return source.frame(names)
        return Frame({}, np.arange(max((len(source[name]) for name in source.keys), default=1)))


def build(formula: Formula, frame: Frame, constant: int | None = None) -> Design:
    """`constant` names a column of the data that serves as the constant."""
    values = {variable: evaluate(variable, frame) for variable in formula.variables}
    values = {v: value[:] if isinstance(value, Factor) else value for v, value in values.items()}
    levels = {v: value.levels for v, value in values.items() if isinstance(value, Factor)}
    for variable, its_levels in levels.items():
        if len(its_levels) < 2:
            raise DataError("one_level", name=str(variable), level=its_levels[0])
    choices, n = list(_codings(formula, levels)), len(frame.rows)
    p = formula.intercept + sum(math.prod(map(len, parts)) for parts in choices)
    if p > limits.COLUMNS or n * p > limits.DESIGN_CELLS:
        raise LimitError("design_too_large", n=n, p=p)
    recipes: list[Recipe] = [()] * formula.intercept
    # In R, the first variable of an interaction changes fastest.
    recipes += [recipe[::-1] for parts in choices for recipe in product(*parts[::-1])]
    columns, response = _columns(tuple(recipes), values, n), number_column(formula.response, frame)
    system = System(columns, response, 0 if formula.intercept else constant)
    design = Design(formula, frame, system, tuple(recipes), levels)
    for j, column in enumerate(system.augmented):
        size = column.largest and math.log10(column.largest) - math.log10(column.denominator)
        if abs(size) > math.log10(limits.MAGNITUDE):
            name = [*design.names, str(formula.response)][j]
            raise LimitError("magnitude", name=name, limit=limits.MAGNITUDE)
    return design


def _codings(
    formula: Formula, levels: Mapping[Node, tuple[str, ...]]
) -> Iterator[list[list[tuple[Node, str | None]]]]:
    """R's rule: a factor loses its first level where the rest of its term is already there."""
    has_constant = formula.intercept
    for position, term in enumerate(formula.terms):
        parts: list[list[tuple[Node, str | None]]] = []
        for variable in term:
            if variable not in levels:
                parts.append([(variable, None)])
                continue
            rest = set(term) - {variable}
            covered = not rest or any(rest <= set(t) for t in formula.terms[:position])
            parts.append(
                [(variable, level) for level in levels[variable][covered and has_constant :]]
            )
            has_constant = True
        yield parts


def _columns(
    recipes: tuple[Recipe, ...], values: Mapping[Node, Variable], n: int
) -> tuple[Column, ...]:
    def part(variable: Variable, level: str | None) -> Column:
        if isinstance(variable, Column):
            return variable
        code = variable.levels.index(level) if level in variable.levels else -1
        return Column((variable.codes == code).astype(float))

    return tuple(
        reduce(mul, (part(values[v], level) for v, level in recipe)) if recipe else ones(n)
        for recipe in recipes
    )
