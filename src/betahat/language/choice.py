"""Which language is being spoken. A language is a folder of message files beside this module."""

import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent

_chosen: str | None = None
_for_this_call: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def available() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/errors.toml")))


@cache
def matching(tag: str) -> str | None:
    """Our code for a tag such as `de`, `zh-CN` or `ko_KR.UTF-8`, if we have that language."""
    code = re.split(r"[-_.]", tag.strip().lower())[0]
    return code if code in available() else None


def current() -> str:
    return _for_this_call.get() or _chosen or matching(os.getenv("BETAHAT_LANG", "")) or "en"


def system_language() -> str:
    """BETAHAT_LANG, or else the system's language if we have it, or else English."""
    settings = [
        os.getenv(name) for name in ("BETAHAT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    ]
    if sys.platform == "win32":
        import ctypes

        settings.append(
            locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
        )
    first = next((setting for setting in settings if setting), "")
    return matching(first.partition(":")[0]) or "en"


def set_language(code: str) -> None:
    global _chosen
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _for_this_call.set(code)
    try:
        yield
    finally:
        _for_this_call.reset(token)
