"""What a step comes to from a student's own earlier answers, by any textbook form."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, Any

import numpy as np

from betahat.engine.arithmetic import as_floats, determinant
from betahat.engine.graph import Rule, apply, needs
from betahat.errors import BetahatError
from betahat.practice.tolerance import rounded_to

if TYPE_CHECKING:
    from betahat.practice.key import Key

# In each of these, any step follows from the others.
FAMILIES = (
    frozenset({"k", "p"}),
    frozenset({"SSTO", "SSE", "SSR"}),
    frozenset({"df_model", "df_error", "df_total"}),
)
MOST_WAYS = 40
FROM_TABLES = ("t_critical", "F_critical", "partial_critical")  # printed to two to four decimals
# What a calculation on wrong numbers can run into.
BREAKDOWNS = (ArithmeticError, ValueError, TypeError, IndexError, KeyError, BetahatError)


@cache
def family_of(step: str) -> frozenset[str]:
    return next((family for family in FAMILIES if step in family), frozenset({step}))


def attempted(calculation: Callable[[], Any]) -> Any:
    """Its value, or None where wrong numbers have made it break down."""
    try:
        value = calculation()
        entries = value.flat if isinstance(value, np.ndarray) else [value]
        return value if all(math.isfinite(e) for e in entries if isinstance(e, float)) else None
    except BREAKDOWNS:
        return None


def is_trivial(value: Any) -> bool:
    """Zeros, the identity or a singular matrix: what follows would take no work, or not exist."""
    array = np.array(value, object)
    if not np.isfinite(floats := as_floats(value)).all() or not floats.any():
        return True
    if array.ndim < 2 or array.shape[0] != array.shape[1]:
        return False
    return bool(
        (array == np.eye(len(array))).all() or (len(array) <= 25 and not determinant(array))
    )


@dataclass(frozen=True, eq=False)
class Way:
    """A value of a step. `slip`: it rests on a wrong answer.

    If it was written down rounded, `stands_for` tells which longer values it can have come from.
    """

    value: Any
    slip: bool = False
    stands_for: Callable[[Any], bool] | None = None

    @cached_property
    def signature(self) -> tuple[bytes, bool]:
        return as_floats(self.value).tobytes(), self.slip


class Following:
    """Serves a whole sheet, and does each calculation once however often it is asked for."""

    def __init__(self, key: "Key") -> None:
        self.key = key
        self._applied, self._rounded = cache(self._apply), cache(self._round)
        self._true = cache(lambda name: Way(key.truth(name)))

    def ways(
        self,
        name: str,
        own: Mapping[str, Way],
        unrounded: Collection[str] = (),
        off_sheet: bool = False,
    ) -> list[Way]:
        """Values other than the true one that the step can have.

        The `unrounded` steps were written down rounded, but used with all their digits.
        With `off_sheet`, steps that were not asked for may also have been rounded as told.
        """

        @cache
        def ways_of(step: str, path: frozenset[str]) -> list[Way]:
            found: dict[Any, Way] = {}
            for rule in self.key.forms(step):
                # Forms refer to each other only within a family, so the rest of the path cannot matter.
                if path.isdisjoint(needs(rule)):
                    for chosen in islice(
                        product(*(inputs(need, path & family_of(need)) for need in needs(rule))),
                        MOST_WAYS,
                    ):
                        if any(chosen) and (way := self._applied(rule, chosen)):
                            found.setdefault(way.signature, way)
            return list(found.values())[:MOST_WAYS]

        @cache
        def inputs(step: str, path: frozenset[str]) -> list[Way | None]:
            """The student's answer, or what an unasked step would have been. None is the true value."""
            written = own.get(step)
            if written and step not in unrounded:
                if written.value is None:
                    return [None]
                # A number may have been miscopied, and the right one used; a whole matrix hardly.
                return [written] if written.slip and np.ndim(written.value) else [written, None]
            ways = ways_of(step, path | {step})
            if written and written.stands_for:
                return [*(way for way in ways if written.stands_for(way.value)), None]
            told = self.key.decimals_for(step) if off_sheet and self.key.forms(step) else None
            places = (3, 2, 4) if step in FROM_TABLES else () if told is None else (told,)
            shortened = [
                self._rounded(step, exact, d) for exact in (*ways[:2], None) for d in places
            ]
            return [*filter(None, shortened), *ways, None]

        return ways_of(name, frozenset({name}))

    def _apply(self, rule: Rule, chosen: tuple[Way | None, ...]) -> Way | None:
        inputs = zip(chosen, needs(rule), strict=True)
        value = attempted(
            lambda: apply(rule, [(way or self._true(need)).value for way, need in inputs])
        )
        return None if value is None else Way(value, any(way.slip for way in chosen if way))

    def _round(self, name: str, way: Way | None, places: int) -> Way | None:
        exact = attempted(lambda: (way or self._true(name)).value)
        value: Any = exact if exact is None else rounded_to(exact, places)
        return None if np.array_equal(value, exact) else Way(value, bool(way and way.slip))
