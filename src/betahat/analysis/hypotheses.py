"""The t tests of a coefficient and of a correlation, and what all partial F tests share."""

from typing import Any

from betahat.analysis.arguments import (
    as_written,
    checked_level,
    in_arithmetic_of,
)
from betahat.analysis.result import Columns, Result
from betahat.analysis.sums import scalar_graph
from betahat.data.syntax import Name, normal
from betahat.engine.graph import Step
from betahat.errors import one_of
from betahat.model import Model
from betahat.textbook import anova, inference, scalar


def column_number(model: Model, column: str) -> int:
    name = str(Name(normal(column))) if normal(column) not in model.names else normal(column)
    return model.names.index(one_of(name, model.names, "column"))


class TTest(Result):
    """H₀: βⱼ = value."""

    kind = "t_test"
    t: Step[float] = Step(inference.t_statistic)
    p_value: Step[float] = Step(inference.t_test_p)
    critical: Step[float] = Step(inference.t_critical)
    df: Step[int] = Step(anova.df_error)

    def __init__(self, model: Model, column: str, value: Any, alternative: str, level: Any) -> None:
        j, self.alternative = column_number(model, column), alternative
        self.column, graph = model.names[j], model.best
        rules = inference.ALTERNATIVES[one_of(alternative, inference.ALTERNATIVES, "alternative")]
        given = {
            "estimate": graph["beta"][j],
            "se_estimate": graph["se"][j],
            "hypothesis": in_arithmetic_of(model, as_written(value, "value")),
        }
        super().__init__(model, graph.where(rules, level=checked_level(level), **given))

    def columns(self) -> Columns:
        numbers = {"estimate": [self._value("estimate")], "se": [self._value("se_estimate")]}
        return {"term": [self.column], **numbers, **self._row("t", "df", "critical", "p_value")}


class CorrelationTest(Result):
    """H₀: the correlation in the population is 0."""

    kind = "correlation_test"
    r: Step[float] = Step(scalar.r)
    t: Step[float] = Step(scalar.r_t)
    p_value: Step[float] = Step(inference.t_test_p)
    critical: Step[float] = Step(inference.t_critical)
    df: Step[int] = Step(anova.df_error)

    def __init__(self, model: Model, alternative: str, level: Any) -> None:
        self.alternative = one_of(alternative, inference.ALTERNATIVES, "alternative")
        rules = {**inference.ALTERNATIVES[alternative], "t_statistic": lambda r_t: r_t}
        super().__init__(model, scalar_graph(model, 1).where(rules, level=checked_level(level)))

    def columns(self) -> Columns:
        return self._row("r", "t", "df", "critical", "p_value")


class FTest(Result):
    """A partial F test."""

    F: Step[float] = Step(inference.partial_F)
    p_value: Step[float] = Step(inference.partial_p)
    extra_SS: Step[float] = Step(inference.extra_SS)
    df_extra: Step[int] = Step(inference.df_extra)
    df_error: Step[int] = Step(anova.df_error)

    def columns(self) -> Columns:
        return self._row("extra_SS", "df_extra", "df_error", "F", "p_value")
