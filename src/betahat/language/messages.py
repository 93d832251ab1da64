"""Messages are plain Unicode text. `errors.no_rows` is the key `no_rows` in `<lang>/errors.toml`.

`{n}` puts a value in. `{n:row|rows}` picks the word that agrees with it: by plural category, or in
Korean by whether the value ends in a consonant.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from numbers import Real
from typing import Any

from betahat.language.choice import FOLDER, current
from betahat.language.numerals import decimal, listed, locale

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
FINGERPRINTS = "\n[translated-from]\n"  # what follows is kept by `betahat translations`
PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


class Message:
    """A key and its values, put into words only when it is shown."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def __str__(self) -> str:
        return say(self.key, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))


@cache
def catalogue(lang: str, topic: str) -> dict[str, str]:
    path = FOLDER / lang / f"{topic}.toml"
    text = path.read_text("utf-8").partition(FINGERPRINTS)[0] if path.exists() else ""
    return dict(_flattened(tomllib.loads(text), topic))


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}.{key}")
        else:
            yield f"{prefix}.{key}", value


def sentences(*parts: str) -> str:
    """One after another. A full-width stop brings its own space."""
    return re.sub("(?<=[。？！]) ", "", " ".join(filter(None, parts)))


def has_message(key: str) -> bool:
    return key in catalogue("en", key.partition(".")[0])


def say(key: str, /, **values: object) -> str:
    topic = key.partition(".")[0]
    lang = current() if key in catalogue(current(), topic) else "en"

    def filled(match: re.Match[str]) -> str:
        value = values[match[1]]
        if match[2] is not None:
            return _agreeing(value, match[2].split("|"), lang)
        text = _worded(value)
        # An abbreviation at the end of a sentence shares the full stop.
        shared = match.string.startswith(".", match.end()) and text[-2:-1].isalpha()
        return text.removesuffix(".") if shared else text

    return PLACEHOLDER.sub(filled, catalogue(lang, topic)[key])


def _worded(value: object) -> str:
    if isinstance(value, list | tuple):
        return listed([_worded(item) for item in value])
    return decimal(value) if isinstance(value, Real) else str(value)


def _agreeing(value: Any, forms: list[str], lang: str) -> str:
    if lang == "ko":
        final = _korean_final(_worded(value))
        takes_short_form = not final or (final == "ᆯ" and forms[0].startswith("으"))
        return forms[takes_short_form]
    rule = locale(lang).plural_form
    categories = [name for name in PLURAL_CATEGORIES if name in rule.tags or name == "other"]
    count = len(value) if isinstance(value, list | tuple) else float(value)
    return forms[min(categories.index(rule(count)), len(forms) - 1)]


def _korean_final(text: str) -> str:
    """The consonant that ends a word as it is read aloud in Korean, or nothing after a vowel."""
    spoken = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text.replace("²", "곱"))))
    if fraction := re.search(r"(\d+)/\d+$", text):  # 3/4 is read "4분의 3"
        spoken = fraction[1]
    if text.endswith("%") or not spoken:
        return ""
    last = spoken[-1].lower()
    if "가" <= last <= "힣":
        return unicodedata.normalize("NFD", last)[2:]
    if last in "178l":
        return "ᆯ"
    if re.search(r"[A-Za-z][a-z]{2}$", spoken):  # an English word, not a spelled-out letter
        return "ᆫ" if re.search(r"([mn]|ng|[mn]e|[aeiouc][kp])$", spoken) else ""
    return "ᆯ" if last == "r" else "ᆫ" if last in "036mn" else ""
