"""What a step comes to from a student's own earlier answers, by any textbook form."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from betahat.engine.arithmetic import rounded
from betahat.engine.graph import Rule, apply, needs
from betahat.errors import BetahatError
from betahat.practice.tolerance import rounded_to

# In each of these, any two steps give the third.
FAMILIES = (frozenset({"SSTO", "SSE", "SSR"}), frozenset({"df_model", "df_error", "df_total"}))
MOST_WAYS = 40
FROM_TABLES = ("t_critical", "F_critical", "partial_critical")  # printed to two to four decimals
# What a calculation on wrong numbers can run into.
BREAKDOWNS = (ArithmeticError, ValueError, TypeError, IndexError, KeyError, BetahatError)


def attempted(calculation: Callable[[], Any]) -> Any:
    """Its value, or None where wrong numbers have made it break down."""
    try:
        value = calculation()
        return value if np.isfinite(rounded(np.array(value, object))).all() else None
    except BREAKDOWNS:
        return None


@dataclass(frozen=True, eq=False)
class Way:
    """A value of a step. `slip`: it rests on a wrong answer."""

    value: Any
    slip: bool = False


class Following:
    def __init__(
        self,
        truth: Callable[[str], Any],
        forms: Callable[[str], list[Rule]],
        own: dict[str, Way],
        decimals: Callable[[str], int | None] | None,
    ) -> None:
        """With `decimals`, steps that were not asked for may also have been rounded as told."""
        self.truth, self.forms, self.own, self.decimals = truth, forms, own, decimals
        self._known: dict[tuple[str, frozenset[str]], list[Way]] = {}

    def ways(self, name: str, path: frozenset[str] = frozenset()) -> list[Way]:
        """Values other than the true one that the step can have."""
        # Forms refer to each other only within a family, so the rest of the path cannot matter.
        path &= next((family for family in FAMILIES if name in family), frozenset())
        if (name, path) not in self._known:
            distinct: dict[Any, Way] = {}
            for way in self._computed(name, path | {name}):
                distinct.setdefault((rounded(np.array(way.value, object)).tobytes(), way.slip), way)
            self._known[name, path] = list(distinct.values())[:MOST_WAYS]
        return self._known[name, path]

    def _computed(self, name: str, path: frozenset[str]) -> Iterator[Way]:
        for rule in self.forms(name):
            if path.isdisjoint(needs(rule)):
                options = [[*self._inputs(need, path), None] for need in needs(rule)]
                for chosen in islice(product(*options), MOST_WAYS):
                    if (
                        any(chosen)
                        and (value := attempted(partial(self._applied, rule, chosen))) is not None
                    ):
                        yield Way(value, any(way.slip for way in chosen if way))

    def _applied(self, rule: Rule, chosen: tuple[Way | None, ...]) -> Any:
        """Where no way is chosen, the true value goes in."""
        inputs = zip(chosen, needs(rule), strict=True)
        return apply(rule, [way.value if way else self.truth(need) for way, need in inputs])

    def _inputs(self, name: str, path: frozenset[str]) -> list[Way]:
        """The student's own answer; for a step that was not asked, what it would have come to."""
        if name in self.own:
            return [self.own[name]] if self.own[name].value is not None else []
        ways = self.ways(name, path)
        if name in FROM_TABLES:
            exact = (*ways[:2], Way(self.truth(name)))
            return [Way(rounded_to(w.value, d), w.slip) for w in exact for d in (3, 2, 4)] + ways
        places = self.decimals(name) if self.decimals and self.forms(name) else None
        if places is None:
            return ways
        try:
            exact = [*ways[:2], Way(self.truth(name))]
            shortened = [(way, rounded_to(way.value, places)) for way in exact]
        except BREAKDOWNS:
            return ways
        changed = [Way(value, way.slip) for way, value in shortened if np.any(value != way.value)]
        return changed + ways
