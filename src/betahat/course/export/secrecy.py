"""Keeping the secret seed of an exam with its key."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from betahat.homework.assignment import Assignment

STAMP = re.compile(rb"betahat-seed/1 '([^']*)'")


def stamp(seed: str) -> str:
    """The text of a comment that keeps the seed in an HTML or XML file."""
    return f" betahat-seed/1 '{quote(seed).replace('-', '%2D')}' "


def seed_for(assignment: Assignment, asked_for: str | None, earlier: Path) -> str:
    """Exporting to the same place again keeps the variants, which may have been printed by now."""
    if asked_for is None and earlier.is_file():
        found = STAMP.search(earlier.read_bytes())
        return unquote(found[1].decode(errors="replace")) if found else ""
    return assignment.secret(asked_for)
