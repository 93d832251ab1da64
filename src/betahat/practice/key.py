"""The answer key of one problem: each step done right, in each form, and with each mistake."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from betahat.analysis.arguments import checked_level, in_arithmetic_of
from betahat.analysis.comparison import Comparison
from betahat.analysis.prediction import prediction_graph
from betahat.analysis.sums import scalar_graph
from betahat.engine.graph import DEFINITIONS, Graph, Rule, Rules, needs
from betahat.errors import BetahatError
from betahat.model import PER_ROW, Model
from betahat.practice.following import attempted
from betahat.practice.mistakes import MISTAKES, Mistake, coarse_inverses
from betahat.practice.order import (
    COUNTS,
    DECISIONS,
    NEW_ROW_STEPS,
    ORDER,
    PARTIAL_STEPS,
    SCALAR_STEPS,
    TWO_PREDICTOR_STEPS,
    WHOLE_WITH_THE_DATA,
)
from betahat.textbook.forms import (
    FORMS,
    FROM_SUMS,
    LINE_FORMS,
    PLANE_FORMS,
    SHORTCUTS,
    two_predictor_vif,
)

HAND_CELLS, HAND_COLUMNS = 600, 8

Decimals = int | Mapping[str, int] | None


class Key:
    """`decimals` is one number, or one for each step with "" for the rest."""

    def __init__(self, graph: Graph, model: Model | None = None, decimals: Decimals = None) -> None:
        self.graph, self.model, self.decimals = graph, model, decimals
        self._long = model is not None and model.system.n * model.system.p > HAND_CELLS
        self._wide = model is not None and model.system.p > HAND_COLUMNS
        self._worlds: dict[tuple[int, int], World] = {}
        self.mistakes = [*MISTAKES, *coarse_inverses(self.decimals_for("XtX_inv"))]
        self.forms, self._since = cache(self._forms), cache(self._steps_since)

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
            usual = len(model.slopes) == k and model.system.constant == 0
            if set(steps) & set(names) or (
                usual and model.is_exact and not model.solution.dependencies
            ):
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
        if name in ("X", "y", "n", "p", "rank") or (
            name in self.graph.given and name not in NEW_ROW_STEPS
        ):
            return None
        if name == "vif":  # by hand only for two predictors
            return two_predictor_vif if "S12" in self.graph.given else None
        if name in ("R2_reduced", "column_sums"):
            return self.graph.rule(name)
        return (self.model.textbook.get(name) if self.model else None) or DEFINITIONS.get(name)

    @property
    def is_a_line(self) -> bool:
        return "sum_x" in self.graph.given and self.graph.given["slopes"] == [1]

    def _forms(self, name: str) -> list[Rule]:
        if name == "p" and self.model and self.model.system.constant is not None:
            return [lambda k: k + 1]
        if not (definition := self._definition(name)):
            return []
        rules = [definition, *FORMS.get(name, [])]
        rules += LINE_FORMS.get(name, []) if self.is_a_line else []
        rules += PLANE_FORMS.get(name, []) if "S12" in self.graph.given else []
        unavailable = {*(PER_ROW if self._long else ()), *(["det"] if self._wide else ())}
        if self.model and self.model.system.constant is None:
            unavailable |= {"y_bar", "k"} - set(needs(definition))
        return [rule for rule in rules if unavailable.isdisjoint(needs(rule))]

    def ancestors(self, name: str) -> frozenset[str]:
        """The step, and all that its definition rests on."""
        return self._since(name, frozenset())

    def _steps_since(self, name: str, written: frozenset[str]) -> frozenset[str]:
        """The step, and those before it back to the nearest ones that were written down."""
        earlier = set(needs(rule)) - written if (rule := self._definition(name)) else set()
        return frozenset({name}).union(*(self._since(step, written) for step in earlier))

    def mistaken_values(
        self, name: str, own: Mapping[str, Any], among: Collection[str] | None = None
    ) -> Iterator[tuple[str, Any]]:
        """What each mistake makes of this step: from the student's answers, then from the data."""
        for mistake in self._mistakes_behind(name):
            for world in (
                self._worlds_of(mistake, name, own) if among is None or mistake.key in among else ()
            ):
                if (value := attempted(partial(world.__getitem__, name))) is not None:
                    yield mistake.key, value

    def _mistakes_behind(self, name: str) -> list[Mistake]:
        """Those that can reach this step, the nearest first."""
        ancestors = frozenset[str]() if name in DECISIONS else self.ancestors(name)
        # XXᵀ is n × n, and leads nowhere: the next product does not fit.
        can_type_XXt = name == "XtX" and self.truth("n") <= 40
        # Columns in another order show in X itself, and what comes later follows from that.
        only_here = {"XXt": can_type_XXt, "column_order": name == "X"}
        reaching = [
            m for m in self.mistakes if ancestors & m.rules.keys() and only_here.get(m.key, True)
        ]
        return sorted(reaching, key=lambda m: -max(map(ORDER.index, ancestors & m.rules.keys())))

    def _worlds_of(self, mistake: Mistake, name: str, own: Mapping[str, Any]) -> Iterator["World"]:
        untouched = {s: v for s, v in own.items() if self.ancestors(s).isdisjoint(mistake.rules)}
        # The two families of formulas differ only after a wrong β̂.
        differ = (
            "beta" in self.ancestors(name) - {name}
            and self.ancestors("beta") & mistake.rules.keys()
        )
        for base in (FROM_SUMS, SHORTCUTS) if differ else (FROM_SUMS,):
            if untouched and not self._since(name, frozenset(own)).isdisjoint(mistake.rules):
                yield World(self, mistake.rules, untouched, base)
            yield self._worlds.setdefault(
                (id(mistake), id(base)), World(self, mistake.rules, {}, base)
            )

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
