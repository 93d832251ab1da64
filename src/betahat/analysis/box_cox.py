"""Which power of the response suits the model best."""

from typing import Any

import numpy as np

from betahat.analysis.arguments import checked_level
from betahat.analysis.residual_checks import require_constant
from betahat.analysis.result import Columns, Result
from betahat.engine.arithmetic import Floats
from betahat.engine.distributions import normal_quantile
from betahat.errors import BetahatError, DataError
from betahat.model import Model
from betahat.textbook.anova import log_likelihood

POWERS = np.linspace(-3, 3, 13)


class BoxCox(Result):
    """`power` is the best λ in [−3, 3]. A limit of its interval beyond ±10 is nan."""

    kind = "box_cox"

    def __init__(self, model: Model, level: Any) -> None:
        from scipy.optimize import brentq, minimize_scalar

        require_constant(model, "box_cox()")
        super().__init__(model, model.default.where(level=checked_level(level)))
        y = model.value("y")
        if (y <= 0).any():
            raise DataError("not_positive", row=model.design.frame.row_number(int(y.argmin())))
        if not model.value("df_error") or not model.value("SSTO"):
            raise BetahatError("needs_error", what="box_cox()")
        self.geometric_mean = float(np.exp(np.log(y).mean()))
        self._log_ratios = np.log(y / self.geometric_mean)
        self.profile = {float(power): self.log_likelihood(power) for power in POWERS}
        best = max(self.profile, key=self.profile.__getitem__)
        peak = minimize_scalar(
            lambda power: -self.log_likelihood(power),
            bounds=(max(-3, best - 0.5), min(3, best + 0.5)),
            options={"xatol": 1e-8},
        )
        self.power, self.peak = max(
            (float(peak.x), float(-peak.fun)), (best, self.profile[best]), key=lambda at: at[1]
        )
        self.cutoff = self.peak - float(normal_quantile((1 + self.graph["level"]) / 2)) ** 2 / 2

        def above(power: float) -> float:
            return self.log_likelihood(power) - self.cutoff

        def limit(sign: int) -> float:
            end = next((sign * far for far in (3, 5, 10) if above(sign * far) < 0), None)
            return np.nan if end is None else brentq(above, self.power, end, xtol=1e-9)

        self.lower, self.upper = limit(-1), limit(1)

    def transformed(self, power: float) -> Floats:
        """g·((y/g)^λ − 1)/λ. With the geometric mean g, every λ keeps the units of y."""
        logs = self._log_ratios
        return np.asarray(self.geometric_mean * (np.expm1(power * logs) / power if power else logs))

    def SSE(self, power: float) -> float:
        z, Q = self.transformed(power), self.model.default["Q"]
        return max(float(np.sum((z - Q @ (z @ Q)) ** 2)), 1e-30 * float(z @ z))

    def log_likelihood(self, power: float) -> float:
        return float(log_likelihood(self.SSE(power), self.model.system.n))

    def columns(self) -> Columns:
        return self._row("power", "lower", "upper")
