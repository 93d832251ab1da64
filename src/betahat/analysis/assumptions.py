"""What the data say about each of the five assumptions."""

from dataclasses import dataclass

import numpy as np

from betahat.analysis.residual_checks import (
    BreuschPagan,
    DurbinWatson,
    ShapiroWilk,
)
from betahat.analysis.result import Columns, Result
from betahat.engine.graph import Graph
from betahat.language import Message, say
from betahat.model import Model

ALPHA, HIGH_VIF, FEWEST_DF = 0.05, 10, 3


@dataclass(frozen=True)
class Evidence:
    """`finding` is `doubt`, `no_sign` or `cannot_tell`. No assumption is ever found to hold."""

    finding: str
    details: tuple[Message, ...]


def _evidence(doubt: bool, *details: Message) -> Evidence:
    return Evidence("doubt" if doubt else "no_sign", details)


def _cannot_tell(reason: str) -> Evidence:
    return Evidence("cannot_tell", (Message(f"assumptions.{reason}"),))


class Assumptions(Result):
    kind = "assumptions"

    def __init__(self, model: Model) -> None:
        rank = _rank(model)
        super().__init__(model := model.without_dependent_columns(), model.default)
        self.tests: list[Result] = []
        testable = model.value("SSE") and model.value("df_error") >= FEWEST_DF
        untestable = _cannot_tell("too_few")
        self.evidence = {
            "linearity": self._linearity() if testable else untestable,
            "errors": self._errors() if testable else untestable,
            "rank": rank,
            "normality": self._normality() if testable else untestable,
            "measurement": _cannot_tell("unseen"),
        }

    def _linearity(self) -> Evidence:
        """Does ŷ², added as a column, lower SSE by more than chance? (Ramsey's RESET.)"""
        value, Q = self.model.value, self.model.default["Q"]
        fitted, SSE, df = value("fitted"), value("SSE"), value("df_error")
        squares = (
            (fitted - fitted.mean() * (self.model.system.constant is not None)) / value("s")
        ) ** 2
        new = squares - Q @ (squares @ Q)
        if new @ new <= 1e-16 * (squares @ squares) or value("R2") < 1e-16:
            return _cannot_tell("no_curve_possible")
        left = max(0.0, SSE - (new @ value("residuals")) ** 2 / (new @ new))
        p = Graph({}, SSE_reduced=SSE, SSE=np.float64(left), df_reduced=df, df_error=df - 1)[
            "partial_p"
        ]
        return _evidence(p < ALPHA, Message("assumptions.curvature", p=p))

    def _errors(self) -> Evidence:
        self.tests.append(order := DurbinWatson(self.model))
        low, high = order.usual_range
        doubt = not low <= order.statistic <= high
        details = [Message("assumptions.neighbours", d=order.statistic, low=low, high=high)]
        if self.model.system.constant is not None and self.model.slopes:
            self.tests.append(spread := BreuschPagan(self.model))
            doubt |= spread.p_value < ALPHA
            details.insert(0, Message("assumptions.spread", p=spread.p_value))
        return _evidence(doubt, *details)

    def _normality(self) -> Evidence:
        self.tests.append(test := ShapiroWilk(self.model))
        detail = Message("assumptions.shape", W=test.statistic, p=test.p_value)
        return _evidence(test.p_value < ALPHA, detail)

    def columns(self) -> Columns:
        def worded(part: str) -> list[str]:
            return [say(f"assumptions.{name}.{part}") for name in self.evidence]

        return {
            "assumption": worded("name"),
            "meaning": worded("meaning"),
            "finding": [evidence.finding for evidence in self.evidence.values()],
            "evidence": [
                " ".join(map(str, evidence.details)) for evidence in self.evidence.values()
            ],
            "remedy": worded("remedy"),
        }


def _rank(model: Model) -> Evidence:
    if model.dropped_columns:
        return _evidence(True, model.notes[-1])
    if model.solution.dependencies:
        return _evidence(
            True, Message("assumptions.dependent", relations=model.relations(model.solution))
        )
    details = [Message("assumptions.full_rank", p=model.system.p)]
    if model.system.constant is None or len(model.slopes) < 2:
        return _evidence(False, *details)
    vif = model.value("vif")
    worst = model.names[model.slopes[vif.argmax()]]
    return _evidence(
        vif.max() > HIGH_VIF, *details, Message("assumptions.vif", name=worst, vif=vif.max())
    )
