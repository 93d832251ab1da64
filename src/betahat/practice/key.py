"""The answer key of one problem: each step done right, in each form, and with each mistake."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from betahat.analysis.comparison import Comparison
from betahat.analysis.hypotheses import scalar_graph
from betahat.analysis.prediction import prediction_graph
from betahat.analysis.result import checked_level, in_arithmetic_of
from betahat.engine.arithmetic import rounded
from betahat.engine.graph import DEFINITIONS, Graph, Rule, Rules, needs
from betahat.errors import BetahatError
from betahat.model import PER_ROW, Model
from betahat.practice.following import BREAKDOWNS
from betahat.practice.mistakes import MISTAKES, Mistake, coarse_inverses
from betahat.textbook.forms import FORMS, FROM_SUMS, SHORTCUTS

MATRIX_STEPS = ("combination", "At", "AB", "det_M", "M_inv", "unknowns")
SCALAR_STEPS = (
    "sum_x",
    "sum_y",
    "sum_xx",
    "sum_xy",
    "sum_yy",
    "x_bar",
    "Sxx",
    "Sxy",
    "Syy",
    "slope",
    "intercept",
    "r",
    "r_t",
)
TWO_PREDICTOR_STEPS = ("r12", "slope1", "slope2", "plane_intercept")
NEW_ROW_STEPS = ("x0", "prediction", "h0", "se_mean", "se_new", "mean_interval", "new_interval")
PARTIAL_STEPS = (
    "extra_SS",
    "df_extra",
    "partial_F",
    "partial_critical",
    "partial_p",
    "partial_decision",
)
DECISIONS = ("F_decision", "t_decision", "partial_decision")
# The order in which steps are worked, and so in which one can follow from another.
ORDER = (
    *MATRIX_STEPS,
    *("X", "y", "n", "p", "k", "rank", "y_bar", "yty"),
    *SCALAR_STEPS,
    *TWO_PREDICTOR_STEPS,
    *("XtX", "Xty", "det", "XtX_inv", "beta", "H", "fitted", "residuals", "SSTO", "SSE", "SSR"),
    *("df_model", "df_error", "df_total", "MSR", "MSE", "s", "R2", "R2_adj", "F", "p_value"),
    *("F_critical", "F_decision", "cov", "se", "t", "t_p_values", "t_critical", "t_decision"),
    *("conf_int", "leverage", "rstandard", "s_deleted", "rstudent", "cooks_distance", "dffits"),
    *("vif", "PRESS", "loo_error", "log_likelihood", "AIC", "BIC"),
    *NEW_ROW_STEPS,
    *PARTIAL_STEPS,
)
COUNTS = ("n", "p", "k", "rank", "df_model", "df_error", "df_total", "df_extra", *DECISIONS)
WHOLE_WITH_THE_DATA = ("X", "XtX", "Xty", "det", *SCALAR_STEPS[:5], *MATRIX_STEPS[:4])
HAND_CELLS, HAND_COLUMNS = 600, 8

Decimals = int | Mapping[str, int] | None


class Key:
    """`decimals` is one number, or one for each step with "" for the rest."""

    def __init__(self, graph: Graph, model: Model | None = None, decimals: Decimals = None) -> None:
        self.graph, self.model, self.decimals = graph, model, decimals
        self._long = model is not None and model.system.n * model.system.p > HAND_CELLS
        self._wide = model is not None and model.system.p > HAND_COLUMNS
        self._worlds: dict[tuple[int, int], Graph] = {}
        self.mistakes = [*MISTAKES, *coarse_inverses(self.decimals_for("XtX_inv"))]
        self.forms, self.ancestors = cache(self._forms), cache(self._ancestors)

    @classmethod
    def of_fit(
        cls,
        model: Model,
        steps: Any,
        decimals: Decimals = None,
        level: Any = 0.95,
        new: Any = None,
        reduced: Model | None = None,
    ) -> "Key":
        given: dict[str, Any] = {"level": checked_level(level), "slopes": model.slopes}
        rules: dict[str, Rule] = {"column_sums": lambda XtX: XtX[model.system.constant or 0]}
        if set(steps) & set(PARTIAL_STEPS):
            if reduced is None:
                raise BetahatError("needs_argument", argument="reduced")
            comparison = Comparison(reduced, model)
            model, given = comparison.model, given | comparison.graph.given
            rules["R2_reduced"] = comparison.graph.rule("R2_reduced")
        if set(steps) & set(NEW_ROW_STEPS):
            given |= prediction_graph(model, new, level=level).given
        for k, names in enumerate((SCALAR_STEPS, TWO_PREDICTOR_STEPS), 1):
            if set(steps) & set(names):
                sums = scalar_graph(model, k).given
                given |= {name: in_arithmetic_of(model, value) for name, value in sums.items()}
        return cls(model.best.where(rules, **given), model, decimals)

    def truth(self, name: str) -> Any:
        if self._long and name in PER_ROW and self.model:
            return self.model.value(name)
        return self.graph[name]

    def decimals_for(self, name: str) -> int | None:
        decimals = self.decimals
        return decimals.get(name, decimals.get("")) if isinstance(decimals, Mapping) else decimals

    def must_be_exact(self, name: str) -> bool:
        if name not in WHOLE_WITH_THE_DATA:
            return name in COUNTS
        if not self.model:
            return all(
                getattr(entry, "denominator", 0) == 1 for entry in np.ravel(self.truth(name))
            )
        columns = self.model.system.augmented
        return self.model.is_exact and all(column.denominator == 1 for column in columns)

    def _definition(self, name: str) -> Rule | None:
        """How the step is worked by hand; nothing for what is read off the data."""
        if name in ("X", "y", "n", "p", "rank", "vif") or (
            name in self.graph.given and name not in NEW_ROW_STEPS
        ):
            return None
        if name in ("R2_reduced", "column_sums"):
            return self.graph.rule(name)
        return (self.model.textbook.get(name) if self.model else None) or DEFINITIONS.get(name)

    def _forms(self, name: str) -> list[Rule]:
        rules = [rule] if (rule := self._definition(name)) else []
        centred = self.model is None or self.model.system.constant is not None
        for rule in FORMS.get(name, []) if rules else []:
            needs_constant = {"y_bar", "k"} & set(needs(rule))
            if (centred or not needs_constant) and not (self._wide and "det" in needs(rule)):
                rules.append(rule)
        return [rule for rule in rules if not (self._long and set(needs(rule)) & set(PER_ROW))]

    def _ancestors(self, name: str) -> frozenset[str]:
        """The step, and all that its definition rests on."""
        rule = self._definition(name)
        return (
            frozenset({name}.union(*map(self.ancestors, needs(rule))))
            if rule
            else frozenset({name})
        )

    def mistaken_values(
        self, name: str, own: Mapping[str, Any], among: Collection[str] | None = None
    ) -> Iterator[tuple[str, Any]]:
        """What each mistake makes of this step: first from the student's answers, then from the data."""
        for mistake in sorted(
            self._relevant(name),
            key=lambda m: -max(ORDER.index(s) for s in self.ancestors(name) & m.rules.keys()),
        ):
            if among is not None and mistake.key not in among:
                continue
            untouched = {
                s: v for s, v in own.items() if self.ancestors(s).isdisjoint(mistake.rules)
            }
            bases = (
                (FROM_SUMS, SHORTCUTS)
                if "beta" in self.ancestors(name) - {name}
                and self.ancestors("beta") & mistake.rules.keys()
                else (FROM_SUMS,)
            )
            for base in bases:
                index = (id(mistake), id(base))
                if index not in self._worlds:
                    self._worlds[index] = World(self, mistake.rules, {}, base)
                worlds = [World(self, mistake.rules, untouched, base)] if untouched else []
                for world in (*worlds, self._worlds[index]):
                    try:
                        value = world[name]
                        if np.isfinite(rounded(np.array(value, object))).all():
                            yield mistake.key, value
                    except BREAKDOWNS:
                        continue

    def _relevant(self, name: str) -> Iterator[Mistake]:
        for mistake in self.mistakes:
            # XXᵀ is n × n, and leads nowhere: the next product does not fit.
            dead_end = mistake.key == "XXt" and (
                name != "XtX" or self._long or len(self.truth("y")) > 40
            )
            if (
                self.ancestors(name) & mistake.rules.keys()
                and not dead_end
                and name not in DECISIONS
            ):
                yield mistake

    def with_zero_constant(self, name: str, value: Any) -> Any:
        """A β̂ that lacks its constant, as a student would enter it in the form."""
        constant = self.model.system.constant if self.model else None
        if name == "beta" and constant is not None and len(value) == len(self.truth(name)) - 1:
            return np.insert(value, constant, 0)
        return value


class World(Graph):
    """The work of a student who uses these replacements, and has these values so far."""

    def __init__(
        self, key: Key, replacements: Rules, given: Mapping[str, Any], base: Rules
    ) -> None:
        super().__init__(replacements, **given)
        self.key, self.base, self.changed = key, base, {*replacements, *given}

    def rule(self, name: str) -> Rule:
        if name in self.replacements:
            return self.replacements[name]
        if self.changed.isdisjoint(self.key.ancestors(name)):
            return lambda: self.key.truth(name.removeprefix("true_"))
        forms = self.key.forms(name)
        return self.base[name] if self.base.get(name) in forms else forms[0]
