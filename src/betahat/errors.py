"""Errors that a user can cause: each is a message key and its values."""

import difflib
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from betahat import language
from betahat.language.choice import matching


class BetahatError(ValueError):
    """The base of every error that a user can cause. `str(error)` is a sentence for that user."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.key, self.values, self.lang = key, values, language.current()

    def __str__(self) -> str:
        with language.speaking(self.lang):
            return str(self.message)

    @property
    def message(self) -> language.Message:
        return language.Message(f"errors.{self.key}", **self.values)

    def _render_traceback_(self) -> list[str]:
        """IPython shows the sentence alone: the frames above it are not the student's concern."""
        return [f"{type(self).__name__}: {self}"]


class FormulaError(BetahatError):
    """The formula cannot be read."""


class DataError(BetahatError):
    """The data cannot be used as they are."""


class RankError(BetahatError):
    """The columns of X do not determine the coefficients."""


class LimitError(BetahatError):
    """The input is past one of the sizes in `betahat.limits`."""


def one_of(value: object, choices: Iterable[str], argument: str) -> str:
    """The value if it is among the choices; otherwise an error that offers the nearest."""
    choices = list(choices)
    if isinstance(value, str) and value in choices:
        return value
    close = nearest(str(value), choices) if len(choices) > 8 else []
    key = "not_a_choice_near" if close else "not_a_choice"
    raise BetahatError(key, argument=argument, value=str(value)[:60], choices=close or choices)


def nearest(name: str, names: Iterable[str]) -> list[str]:
    by_lower_case = {known.casefold(): known for known in names}
    matches = difflib.get_close_matches(name.casefold()[:100], by_lower_case, n=3)
    return [by_lower_case[match] for match in matches]


def known_language(tag: str) -> str:
    return one_of(matching(str(tag)) or tag, language.available(), "lang")


def in_language(tag: str | None) -> AbstractContextManager[None]:
    """Speak the language of a `lang=` argument, or the current one, inside a `with` block."""
    return language.speaking(language.current() if tag is None else known_language(tag))


def set_language(lang: str) -> None:
    """Choose the language of explanations, tables, tasks and errors."""
    language.set_language(known_language(lang))
