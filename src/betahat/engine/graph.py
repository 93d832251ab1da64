"""A step is a function whose parameter names are the steps that it needs."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Protocol, Self, TypeVar, overload

import numpy as np

from betahat.engine.arithmetic import rounded

Rule = Callable[..., Any]
Rules = Mapping[str, Rule]
R = TypeVar("R", bound=Rule)
T = TypeVar("T")

DEFINITIONS: dict[str, Rule] = {}


def step(definition: R) -> R:
    """Make this function the definition of the quantity that it is named after."""
    DEFINITIONS[definition.__name__] = definition
    return definition


def needs(rule: Rule) -> tuple[str, ...]:
    return rule.__code__.co_varnames[: rule.__code__.co_argcount]


@np.errstate(all="ignore")
def apply(rule: Rule, arguments: list[Any]) -> Any:
    try:
        return rule(*arguments)
    except ZeroDivisionError:
        # Fractions refuse to divide by zero. Floats give what we report: x/0 = ∞, 0/0 = nan.
        return rule(*map(rounded, arguments))


class Graph:
    """Computes each step when it is first asked for, from the values given at the start.

    `replacements` stand in for definitions: a stabler route, another textbook form, a mistake.
    """

    def __init__(self, replacements: Rules, /, **given: Any) -> None:
        self.replacements, self.given = replacements, given
        self._known = dict(given)

    def rule(self, name: str) -> Rule:
        return self.replacements.get(name) or DEFINITIONS[name]

    def __getitem__(self, name: str) -> Any:
        if name not in self._known:
            rule = self.rule(name)
            value = apply(rule, [self[need] for need in needs(rule)])
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
            self._known[name] = value
        return self._known[name]

    def where(self, replacements: Rules | None = None, /, **given: Any) -> "Graph":
        """A fresh graph with further replacements and given values."""
        return Graph({**self.replacements, **(replacements or {})}, **{**self.given, **given})


class HasSteps(Protocol):
    def _value(self, name: str) -> Any: ...


class Step(property, Generic[T]):
    """A step as an attribute. Its getter is the definition, which is what `fit.beta??` prints."""

    def __init__(self, definition: Rule) -> None:
        super().__init__(definition)
        self.name, self.__doc__ = definition.__name__, definition.__doc__

    @overload
    def __get__(self, instance: None, owner: type | None = None, /) -> Self: ...
    @overload
    def __get__(self, instance: HasSteps, owner: type | None = None, /) -> T: ...
    def __get__(self, instance: HasSteps | None, owner: type | None = None, /) -> Any:
        return self if instance is None else instance._value(self.name)
